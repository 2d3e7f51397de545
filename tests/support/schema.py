"""The published schema, and a small update that meets it."""

import json
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator, validators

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
    seat = {"team": 0, "name": "Ada", "bot": None, "connected": True, "away": False}
    seat |= {"stand_in_after": None, "asleep": False, "program": False}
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
        "name": "",
        "owner_seat": None,
        "spectators": [],
        "hints": False,
        "seeded": False,
        "game": None,
        "deal": 0,
        "givers": [],
        "received": None,
        "skipped": False,
        "settings": {"hints": False, "take_back": False, "best_of": 0, "clock": 0},
        "match": {"games": 0, "wins": [0, 0], "winners": None},
        "you": None,
        "take_back": None,
        "time_left": {},
        "overdue": [],
    }
    whole = {"type": "update", "table": "t", "seq": 1, "events": [], "prompt": None}
    return whole | {"view": whole_view | dict(view)} | fields
