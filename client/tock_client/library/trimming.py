"""Cutting what a server says down to what an honest one could, so that none can freeze a screen."""

from typing import Any

from tock_protocol.text import MAX_NAME_LENGTH

_LONGEST_TEXT = 1024
_LONGEST_LIST = 512  # above the cards laid down, with the most packs
_NAMES = ("name", "by", "bot")
# What can honestly fill a frame, by the type of the message and the way to it.
_WHOLE = {
    ("update", "prompt", "moves"),
    *(("ok", key) for key in ("text", "tables", "options", "events", "moments")),
    ("ok", "review", "decisions"),
}


def trimmed(message: dict[str, Any]) -> dict[str, Any]:
    return dict(_trim(message, (str(message.get("type")),)))


def _trim(value: Any, way: tuple[str, ...]) -> Any:
    if type(value) is str and len(value) > MAX_NAME_LENGTH and way not in _WHOLE:
        return value[: MAX_NAME_LENGTH if way[-1] in _NAMES else _LONGEST_TEXT]
    if type(value) is list:
        within = ("", *way)
        return [_trim(each, within) for each in value[: None if way in _WHOLE else _LONGEST_LIST]]
    if type(value) is dict:
        fields = list(value.items())[:_LONGEST_LIST]
        return {key[:_LONGEST_TEXT]: _trim(each, (*way, key)) for key, each in fields}
    return value
