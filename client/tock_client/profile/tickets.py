"""The way back to a seat: one small file for each.

A running client holds its ticket's lock, so a second person on the same account never takes it.
"""

import secrets
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from operator import itemgetter
from pathlib import Path

import msgspec

from tock_client.profile.files import (
    FORMAT,
    folder,
    hold,
    naming_failures,
    read_numbered,
    write_whole,
)
from tock_protocol.errors import TockError
from tock_protocol.network import Address


class OwnServer(msgspec.Struct, frozen=True):
    """How to start one's own server again."""

    folder: str
    announced: bool
    bot_delay: float


class Ticket(msgspec.Struct, kw_only=True, dict=True):
    format: int = FORMAT
    id: str = msgspec.field(default_factory=lambda: secrets.token_hex(6))
    name: str
    server: str
    host: str
    port: int
    token: str | None = None
    own: OwnServer | None = None
    table: str | None = None
    table_name: str = ""
    state: str | None = None  # the table's, when last seen
    seated: bool = False

    @property
    def address(self) -> Address:
        return Address(self.host, self.port)

    @property
    def unfinished(self) -> bool:
        return self.state in ("lobby", "playing") and (self.seated or self.own is not None)

    @property
    def path(self) -> Path:
        return folder("seats") / f"{self.id}.json"

    def save(self) -> None:
        """Only if it has changed, since this is asked at every move."""
        if (content := msgspec.json.encode(self)) != getattr(self, "_saved", None):
            write_whole(self.path, content)
            self._saved = content

    def forget(self) -> None:
        self.path.unlink(missing_ok=True)

    def take(self, holding: ExitStack) -> bool:
        return hold(self.path, holding)


def read_tickets() -> tuple[list[Ticket], list[TockError]]:
    """The latest first, and what is wrong with each file passed over, which is left as it is."""
    found, damaged = [], []
    for path in folder("seats").glob("*.json"):
        try:
            # Another `tock` may have just forgotten it.
            with naming_failures(path), suppress(FileNotFoundError):
                found.append((path.stat().st_mtime, read_numbered(path, Ticket)))
        except TockError as error:
            damaged.append(error)
    return [ticket for _, ticket in sorted(found, key=itemgetter(0), reverse=True)], damaged


def all_tickets() -> list[Ticket]:
    return read_tickets()[0]


def free_tickets(name: str | None) -> list[Ticket]:
    """Those that no running client holds; with a name, only that person's."""
    return _free(all_tickets(), name)


def _free(tickets: Iterable[Ticket], name: str | None) -> list[Ticket]:
    with ExitStack() as holding:
        return [t for t in tickets if name in (None, t.name) and t.take(holding)]


def unfinished_games(name: str | None) -> list[Ticket]:
    return _free((ticket for ticket in all_tickets() if ticket.unfinished), name)
