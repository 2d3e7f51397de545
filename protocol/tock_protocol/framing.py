"""Frames: a 4-byte big-endian length, then one msgpack map. No I/O, so both ends share it."""

from collections.abc import Callable
from itertools import count
from typing import Any, NoReturn

import msgpack
import msgspec

from tock_protocol.errors import TockError

MAX_CLIENT_FRAME = 64 * 1024
MAX_SERVER_FRAME = 4 * 1024 * 1024
MAX_DEPTH = 32
# Each takes one byte to send, and far more time and memory to build.
MAX_CLIENT_CONTAINERS = 1000

_PREFIX = 4
_TOO_SHORT_TO_COST = 128  # no array can claim more items than its frame has bytes

_pack = msgspec.msgpack.Encoder().encode


class FrameError(TockError):
    """The stream cannot be read any further."""


def frame(message: object) -> bytes:
    body = _pack(message)
    return len(body).to_bytes(_PREFIX, "big") + body


class FrameReader:
    def __init__(self, limit: int, most_containers: int = MAX_SERVER_FRAME) -> None:
        self._limit = limit
        self._most_containers = most_containers
        self._buffer = bytearray()

    def feed(self, data: bytes | bytearray) -> None:
        self._buffer += data

    def read(self) -> dict[str, Any] | None:
        """The next message, or None until all of it has been fed."""
        buffer = self._buffer
        # A frame within any limit opens with a zero byte, so a wrong one need not be waited for.
        length = int.from_bytes(buffer[:_PREFIX].ljust(_PREFIX, b"\0"), "big")
        if length > self._limit:
            raise FrameError(
                "That is not a frame of at most {limit} bytes. This port speaks the Tock protocol: "
                "a 4-byte big-endian length, then one msgpack map. It speaks no HTTP or JSON.",
                limit=self._limit,
            )
        if len(buffer) < _PREFIX + length:
            return None
        body = buffer[_PREFIX : _PREFIX + length]
        del buffer[: _PREFIX + length]
        return _decode(body, self._most_containers)


def _decode(body: bytearray, most_containers: int) -> dict[str, Any]:
    counter = _counter(most_containers) if len(body) > most_containers else None
    try:
        # msgpack makes room for a whole array as soon as it reads its length, so nested
        # lengths that lie could cost gigabytes. Skipping builds nothing, and finds the lie.
        if len(body) > _TOO_SHORT_TO_COST:
            skimmer = msgpack.Unpacker(max_buffer_size=len(body) + 1)
            skimmer.feed(body)
            skimmer.skip()
        message = msgpack.unpackb(
            body,
            max_ext_len=0,
            ext_hook=_no_extension,
            strict_map_key=True,
            list_hook=counter,
            object_hook=counter,
        )
    except (ValueError, msgpack.UnpackException):
        message = None
    if not isinstance(message, dict) or not all(isinstance(key, str) for key in message):
        raise FrameError(
            "That frame is not one msgpack map with string keys. This port speaks the Tock "
            "protocol: a 4-byte big-endian length, then one msgpack map. It speaks no HTTP or JSON."
        )
    if _too_deep(message):
        raise FrameError("That frame nests more than {limit} deep.", limit=MAX_DEPTH)
    return message


def _counter(most: int) -> Callable[[Any], Any]:
    numbers = count(1)

    def counted(container: object) -> object:
        if next(numbers) > most:
            raise FrameError("That frame holds more than {limit} maps and lists.", limit=most)
        return container

    return counted


def _no_extension(code: int, data: bytes) -> NoReturn:
    raise ValueError


def _too_deep(message: dict[str, Any]) -> bool:
    level: list[Any] = [message]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) is dict or type(inner) is list
        ]
        if not level:
            return False
    return True
