"""The JSON Schema of every message. To bring the published copy up to date:

python -m tock_protocol.messages.schema > protocol/schema.json
"""

import json
from typing import Any, get_args

import msgspec

from tock_protocol.cards import JOKER, RANKS
from tock_protocol.messages import PROTOCOL, events, fields, replies, review, update
from tock_protocol.messages.replies import Error, Ok
from tock_protocol.messages.requests import REQUESTS, Configure, Create, Supposed
from tock_protocol.messages.update import Update

# These check nothing, and vary with the versions of Python and msgspec.
_ANNOTATIONS = ("title", "description", "default", "discriminator")


def schema() -> dict[str, Any]:
    oks = list(dict.fromkeys(request.reply for request in REQUESTS.values()))
    _, made = msgspec.json.schema_components([*REQUESTS.values(), *oks, Error, Update])
    for name, definition in made.items():
        if _is_sent_whole(name):
            definition["required"] = list(definition["properties"])
        if "events" in (properties := definition["properties"]):
            properties["events"]["items"] = _reference("Event")
        if "event" in properties:
            properties["event"] = _reference("Event")
    for asking in (Create, Configure, Supposed):
        asked = {"anyOf": [_reference("RulesAsked"), {"type": "null"}]}
        made[asking.__name__]["properties"]["rules"] = asked
    definitions = made | {
        "Request": _any_of(*REQUESTS.values()),
        "Reply": _any_of(*oks) | {"dependentSchemas": _replies_by_field(oks)},
        "ServerMessage": _any_of(Update, "Reply", Error),
        "Event": _any_of(*get_args(events.Event)),
        "ReplyTo": {
            "type": "object",
            "properties": {kind: _reference(request.reply) for kind, request in REQUESTS.items()},
            "required": list(REQUESTS),
        },
        "RulesAsked": _rules_asked(made["RuleSet"]["properties"]),
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Message",
        "description": f"Any one message of Tock protocol {PROTOCOL}. See docs/protocol.md.",
        "type": "object",
        "required": ["type"],
        "properties": {"type": {"enum": [*REQUESTS, "ok", "error", "update"]}},
        **_any_of("ServerMessage", "Request"),
        "$defs": {name: _plain(definitions[name]) for name in sorted(definitions)},
    }


def _is_sent_whole(name: str) -> bool:
    """A field has a default only so that a client can read an earlier server, which lacks it."""
    found = (getattr(module, name, None) for module in (events, fields, replies, review, update))
    struct = next(filter(None, found), None)
    return struct is not None and not struct.__struct_config__.omit_defaults


def _rules_asked(keys: dict[str, Any]) -> dict[str, Any]:
    """Any of a rule set's keys, and no other."""
    effects = {"type": "array", "items": {"type": "string"}}
    cards = _only(dict.fromkeys((*RANKS, JOKER), effects))
    return _only(
        {
            key: rule if "anyOf" in rule else {"anyOf": [rule, {"type": "null"}]}
            for key, rule in (keys | {"cards": cards}).items()
        }
    )


def _only(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _any_of(*messages: type | str) -> dict[str, Any]:
    return {"anyOf": [_reference(message) for message in messages]}


def _replies_by_field(oks: list[type[Ok]]) -> dict[str, Any]:
    """An `ok` does not say what it answers, and any would pass for a bare one.

    So one that has a field of some reply must be the whole of a reply with that field.
    """
    names = {name for reply in oks for name in reply.__struct_fields__} - {"id"}
    return {
        name: _any_of(*(reply for reply in oks if name in reply.__struct_fields__))
        for name in sorted(names)
    }


def _reference(message: type | str) -> dict[str, Any]:
    return {"$ref": f"#/$defs/{getattr(message, '__name__', message)}"}


def _plain(rule: Any) -> Any:
    """One spelling of a rule, whichever msgspec wrote it."""
    if not isinstance(rule, dict):
        return [_plain(inner) for inner in rule] if isinstance(rule, list) else rule
    plain: dict[str, Any] = {
        keyword: {name: _plain(inner) for name, inner in value.items()}
        if keyword == "properties"
        else _plain(value)
        for keyword, value in sorted(rule.items())
        if keyword not in _ANNOTATIONS
    }
    if {"type": "null"} in plain.get("anyOf", ()):
        plain["anyOf"].sort(key=json.dumps)
    if "prefixItems" in plain:  # ours are all of one type, and few tools read this keyword
        plain["items"] = plain.pop("prefixItems")[0]
    return plain


def schema_text() -> str:
    return json.dumps(schema(), indent=2)


if __name__ == "__main__":
    print(schema_text())
