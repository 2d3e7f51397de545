"""`--trace`: every message as a JSON line, for the authors of clients."""

import json
import time
from contextlib import suppress
from typing import TextIO

import msgspec

_SECRETS = ("token", "password")


class Trace:
    def __init__(self, file: TextIO) -> None:
        self._file = file

    def write(self, connection: int, direction: str, message: object) -> None:
        # What is not JSON, such as a key that is bytes, is for the refusal to explain.
        with suppress(TypeError, OSError):
            plain = msgspec.msgpack.decode(msgspec.msgpack.encode(message))
            fields = msgspec.json.decode(msgspec.json.encode(plain))
            fields |= {secret: "(hidden)" for secret in _SECRETS if fields.get(secret)}
            line = {"time": time.time(), "connection": connection, "direction": direction}
            print(json.dumps(line | {"message": fields}), file=self._file, flush=True)
