import json

import pytest
from jsonschema import Draft202012Validator, validators

from tests.support.schema import PUBLISHED, update, validator
from tock_protocol.messages.schema import schema_text


def test_the_published_schema_is_up_to_date():
    mend = "python -m tock_protocol.messages.schema > protocol/schema.json"
    assert json.loads(PUBLISHED.read_text()) == json.loads(schema_text()), f"Run: {mend}"


def test_it_is_a_valid_schema_of_2020_12():
    schema = json.loads(PUBLISHED.read_text())
    assert validators.validator_for(schema, default=None) is Draft202012Validator
    Draft202012Validator.check_schema(schema)


@pytest.mark.parametrize(
    "message",
    [
        {"type": "ping", "id": 1},
        {"type": "hello", "id": 1, "protocol": 1, "name": "Ada", "token": None},
        {"type": "create", "id": 1, "rules": {"players": 2}},
        {"type": "ok", "id": 1},
        {"type": "ok", "id": 1, "seat": "a"},
        {"type": "ok", "id": 1, "text": "", "more": False},
        {"type": "ok", "id": 1, "tables": [], "more": 0},
        {"type": "error", "id": None, "code": "a_later_code", "message": "No."},
        update(),
        update(view={"later": 1}, events=[{"type": "away", "seat": "a", "later": 1}]),
    ],
)
def test_it_accepts_a_message_with_or_without_unknown_fields(message):
    validator().validate(message)
    validator().validate(message | {"later": [1]})


@pytest.mark.parametrize(
    "message",
    [
        [],
        {},
        {"id": 1},
        {"type": "dance", "id": 1},
        {"type": "ping"},
        {"type": "ping", "id": None},
        {"type": "ping", "id": True},
        {"type": "hello", "id": 1, "protocol": 1},
        {"type": "hello", "id": 1, "protocol": 1, "name": ""},
        {"type": "create", "id": 1, "rules": "simple"},
        {"type": "create", "id": 1, "rules": {"player": 2}},
        {"type": "create", "id": 1, "rules": {"cards": {"1": ["start"]}}},
        {"type": "create", "id": 1, "rules": {"deal": ["5", "4"]}},
        {"type": "ok", "id": 1, "tables": []},
        update(events=[{"type": "discard", "seat": "a", "card": "5S"}]),
        {"type": "join", "id": 1, "table": "t", "seat": "z"},
        {"type": "act", "id": 1, "prompt": "1", "move": "fold"},
        {"type": "pause", "id": 1, "paused": 1},
        {"type": "ok"},
        {"type": "ok", "id": None},
        {"type": "ok", "id": 1, "seat": 3},
        {"type": "ok", "id": 1, "seat": "z"},
        {"type": "ok", "id": 1, "table": 7},
        {"type": "ok", "id": 1, "token": "half a reply to hello"},
        {"type": "ok", "id": 1, "tables": [{"table": "t"}]},
        {"type": "ok", "id": 1, "text": "", "more": 3},
        {"type": "error", "id": 1, "message": "No."},
        {"type": "error", "code": "limit", "message": "No."},
        update(seq=-1),
        update(view={"hand": ["1H"]}),
        update(view={"hand_sizes": {"z": 1}}),
        update(events=[{"type": "away"}]),
        update(events=[{"seat": "a"}]),
        update(prompt={"id": 1, "kind": "play", "moves": []}),
        update(prompt={"id": 1, "kind": "fold", "moves": ["fold"]}),
    ],
)
def test_it_refuses_a_malformed_message(message):
    assert not validator().is_valid(message)
