"""The frame reader, on good streams and bad."""

from contextlib import suppress
from random import Random

import msgpack
import pytest

from tests.support.frames import with_length
from tests.support.mangling import mangled
from tock_protocol.framing import MAX_CLIENT_FRAME, MAX_DEPTH, FrameError, FrameReader, frame

HELLO = {"type": "hello", "id": 1, "name": "Léa", "rules": {"options": ["draw"], "deal": [5, 4]}}


def read_all(*chunks, limit=MAX_CLIENT_FRAME):
    reader, messages = FrameReader(limit), []
    for chunk in chunks:
        reader.feed(chunk)
        messages += iter(reader.read, None)
    return messages


def nested(depth):
    return b"\x81\xa1a" * (depth - 1) + b"\x80"


def test_a_frame_is_a_length_and_a_msgpack_map():
    assert frame(HELLO) == with_length(msgpack.packb(HELLO))


def test_frames_are_read_however_the_stream_is_cut():
    stream = frame(HELLO) + frame({}) + frame(HELLO)
    for size in range(1, len(stream) + 1):
        chunks = [stream[start : start + size] for start in range(0, len(stream), size)]
        assert read_all(*chunks) == [HELLO, {}, HELLO]


def test_the_limit_is_on_the_body_and_is_known_from_the_length_alone():
    sent = frame(HELLO)
    assert read_all(sent, limit=len(sent) - 4) == [HELLO]
    with pytest.raises(FrameError, match="at most"):
        read_all(sent[:4], limit=len(sent) - 5)


@pytest.mark.parametrize("opening", [b"G", b"GET / HTTP/1.1\r\n", b'{"type": "hello"}'])
def test_another_protocol_is_told_so_at_once(opening):
    with pytest.raises(FrameError, match="no HTTP or JSON"):
        read_all(opening)


BAD_BODIES = {
    "nothing": b"",
    "a list": msgpack.packb([1]),
    "two maps": b"\x80\x80",
    "half a map": b"\x81\xa1a",
    "a number as key": msgpack.packb({1: 1}),
    "bytes as key": msgpack.packb({b"type": 1}),
    "a list as key": b"\x81\x90\x01",
    "bad UTF-8": b"\x81\xa1a\xa1\xff",
    "an extension": b"\x81\xa1a\xd4\x01\x00",
    "an empty extension": b"\x81\xa1a\xc7\x00\x01",
    "a timestamp": b"\x81\xa1a\xd6\xff\x00\x00\x00\x00",
    "lengths that lie": b"\x81\xa1a" + b"\xdc\x0f\xff" * 1400,
    "very deep": nested(5000),
}


@pytest.mark.parametrize("body", BAD_BODIES.values(), ids=BAD_BODIES)
def test_what_is_not_one_map_with_string_keys(body):
    with pytest.raises(FrameError, match="not one msgpack map"):
        read_all(with_length(body))


def test_nesting_is_bounded():
    assert read_all(with_length(nested(MAX_DEPTH)))
    with pytest.raises(FrameError, match="deep"):
        read_all(with_length(nested(MAX_DEPTH + 1)))


def test_mangled_frames_give_a_map_or_a_frame_error():
    dice = Random(0)
    for _ in range(4000):
        for stream in (
            mangled(dice, frame(HELLO)),
            with_length(mangled(dice, msgpack.packb(HELLO))),
        ):
            with suppress(FrameError):
                assert all(isinstance(message, dict) for message in read_all(stream))
