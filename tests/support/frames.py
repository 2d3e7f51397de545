"""Frames, made without the code under test."""

import msgpack


def with_length(body):
    return len(body).to_bytes(4, "big") + body


def framed(message):
    return with_length(msgpack.packb(message))
