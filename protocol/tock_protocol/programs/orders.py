"""What `tock` asks of the server that it starts: one line on that server's standard input."""

import json
from typing import Self

import msgspec

from tock_protocol.programs.bot_file import BotFile


class Orders(msgspec.Struct, frozen=True):
    data: str
    log: str
    bind: str | None
    port: int
    or_any_port: bool = False
    bot_delay: float = 0
    bot: BotFile | None = None
    or_without_bot: bool = False

    def as_line(self) -> bytes:
        # Unlike msgspec's, this JSON can hold a path that is not UTF-8.
        return json.dumps(msgspec.to_builtins(self)).encode() + b"\n"

    @classmethod
    def of_line(cls, line: bytes) -> Self:
        return msgspec.convert(json.loads(line), cls)
