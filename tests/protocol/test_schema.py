import json
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator, validators

from tock_protocol.messages.schema import schema_text

PUBLISHED = Path(__file__).parents[2] / "protocol" / "schema.json"


@cache
def validator():
    """Most of an update is as it was in the last one, so what has passed is not checked again."""
    passed = set()

    def reference(checker, name, instance, schema):
        if (key := (name, repr(instance))) not in passed:
            errors = list(Draft202012Validator.VALIDATORS["$ref"](checker, name, instance, schema))
            if not errors:
                passed.add(key)
            yield from errors

    remembering = validators.extend(Draft202012Validator, {"$ref": reference})
    return remembering(json.loads(PUBLISHED.read_text()))


def checked_trace(path):
    """The messages of a `--trace` file, each held against the schema."""
    messages = [json.loads(line)["message"] for line in path.read_text().splitlines()]
    for message in messages:
        validator().validate(message)
    return messages


def update(view=(), **fields):
    seat = {"team": 0, "name": "Ada", "bot": None, "connected": True}
    whole_view = {
        "state": "playing",
        "seat": "a",
        "seats": [seat | {"seat": "a"}, seat | {"seat": "c", "team": 1}],
        "rules": {"preset": "simple", "options": [], "players": 2, "team_size": 1},
        "resolved": {
            "sides": 4,
            "seats": ["a", "c"],
            "teams": [["a"], ["c"]],
            "packs": 1,
            "deal": [5, 4],
            "cards": {"K": ["start"]},
            "settings": [],
        },
        "owner": True,
        "paused": False,
        "position": "-/x/-/x",
        "hand": ["KH"],
        "discards": [],
        "hand_sizes": {"a": 1, "c": 1},
        "dealer": "c",
        "turn": "a",
        "winners": None,
    }
    whole = {"type": "update", "table": "t", "seq": 1, "events": [], "prompt": None}
    return whole | {"view": whole_view | dict(view)} | fields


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
