"""The JSON Schema of every message. To bring the published copy up to date:

python -m tock_protocol.messages.schema > protocol/schema.json
"""

import json
from typing import Any

import msgspec

from tock_protocol.messages import PROTOCOL
from tock_protocol.messages.replies import Error, Ok
from tock_protocol.messages.requests import REQUESTS
from tock_protocol.messages.update import Update

# These check nothing, and vary with the versions of Python and msgspec.
_ANNOTATIONS = ("title", "description", "default", "discriminator")


def schema() -> dict[str, Any]:
    replies = list(dict.fromkeys(request.reply for request in REQUESTS.values()))
    by_type: dict[str, type] = {**REQUESTS, "ok": Ok, "error": Error, "update": Update}
    _, definitions = msgspec.json.schema_components([*by_type.values(), *replies])
    rules = {kind: _reference(message) for kind, message in by_type.items()}
    rules["ok"] |= {"dependentSchemas": _replies_by_field(replies)}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A message of Tock protocol {PROTOCOL}",
        "description": "Any one message, of either direction. See docs/protocol.md.",
        "type": "object",
        "required": ["type"],
        "properties": {"type": {"enum": list(rules)}},
        "allOf": [
            {"if": {"properties": {"type": {"const": kind}}}, "then": rule}
            for kind, rule in rules.items()
        ],
        "$defs": {name: _plain(definitions[name]) for name in sorted(definitions)},
    }


def _replies_by_field(replies: list[type[Ok]]) -> dict[str, Any]:
    """An `ok` does not say what it answers, and any would pass for a bare one.

    So one that has a field of some reply must be the whole of a reply with that field.
    """
    fields = {field for reply in replies for field in reply.__struct_fields__} - {"id"}
    return {
        field: {
            "anyOf": [_reference(reply) for reply in replies if field in reply.__struct_fields__]
        }
        for field in sorted(fields)
    }


def _reference(message: type) -> dict[str, Any]:
    return {"$ref": f"#/$defs/{message.__name__}"}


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
    if "anyOf" in plain:
        plain["anyOf"].sort(key=json.dumps)
    return plain


def schema_text() -> str:
    return json.dumps(schema(), indent=2)


if __name__ == "__main__":
    print(schema_text())
