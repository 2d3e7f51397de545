"""The server's process, which stops when its standard input closes.

It needs no loop, so it can be started before the player's program has loaded one. Each unfinished
game keeps a data folder to itself, so that a new table never meets an old one.
"""

import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec

from tock_client.launch.processes import idle_server
from tock_client.profile.files import hold, subfolder
from tock_client.profile.folder import FolderProfile
from tock_client.profile.tickets import OwnServer, Ticket
from tock_protocol.errors import TockError
from tock_protocol.messages import DEFAULT_PORT
from tock_protocol.network import Address
from tock_protocol.programs.bot_file import MOVED_FOR_BOT, BotFile
from tock_protocol.programs.orders import Orders

_STOP_SECONDS = 5
_LOG = "server.log"  # kept until its folder takes a new table


class Listening(NamedTuple):
    address: Address
    server: str


class _Report(msgspec.Struct):
    """The child's one line: where it listens, or why it does not."""

    port: int = 0
    server: str = ""
    template: str = ""
    values: dict[str, str] = msgspec.field(default_factory=dict)


def checked_report(line: bytes) -> _Report:
    report = msgspec.json.decode(line, type=_Report)
    if report.template:
        raise TockError(report.template, **report.values)
    return report


class Child:
    """Its methods block."""

    def __init__(
        self,
        home: Path,
        own: OwnServer,
        port: int,
        *,
        or_any_port: bool = False,
        resumed: bool = False,
    ) -> None:
        self.own = own
        self._data = subfolder(home, "servers", own.folder)
        self.log = self._data / _LOG
        self._has_served = resumed
        self.launch(port, or_any_port=or_any_port)

    def launch(self, port: int, *, or_any_port: bool = False) -> None:
        orders = Orders(
            str(self._data),
            str(self.log),
            None if self.own.announced else "127.0.0.1",
            port,
            or_any_port,
            self.own.bot_delay,
            self.own.bot,
            # A game that has begun goes on, whatever has become of that file.
            or_without_bot=self._has_served,
        )
        self.log.touch(0o600)
        self._process = idle_server()
        assert self._process.stdin is not None
        with suppress(OSError):  # it has ended, which the wait for it will tell
            os.write(self._process.stdin.fileno(), orders.as_line())

    def wait_until_listening(self) -> Listening:
        assert self._process.stdout is not None
        with self._process.stdout as said:
            line = said.readline()
        if not line:
            raise TockError("The server could not start. Its log is {path}.", path=self.log)
        report, self._has_served = checked_report(line), True
        return Listening(Address("127.0.0.1", report.port), report.server)

    def wait_until_ended(self) -> None:
        self._process.wait()

    def faults_of_bot(self) -> int:
        return self.log.read_bytes().count(MOVED_FOR_BOT.encode()) if self.own.bot else 0

    def close(self) -> None:
        assert self._process.stdin is not None
        self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_STOP_SECONDS)
        self._process.kill()
        self._process.wait()


@contextmanager
def for_new_table(
    profile: FolderProfile,
    *,
    announced: bool,
    bot_delay: float,
    port: int | None = None,
    bot: BotFile | None = None,
) -> Iterator[Child]:
    """With no port, an announced server takes the usual one if it is free."""
    home, (tickets, damaged) = profile.home, profile.tickets()
    busy = {t.own.folder for t in tickets if t.own and t.state == "playing"}
    if damaged:  # any folder could be theirs
        busy = {path.stem for path in subfolder(home, "servers").iterdir()}
    names = (f"{'hosted' if announced else 'solo'}-{number}" for number in count(1))
    usual = DEFAULT_PORT if announced else 0
    with ExitStack() as holding:
        name = next(
            name for name in names if name not in busy and _take_folder(home, name, holding)
        )
        with suppress(OSError):  # on Windows, the last server may not have let go of it
            (subfolder(home, "servers", name) / _LOG).unlink()
        own = OwnServer(name, announced, bot_delay, bot)
        child = (
            Child(home, own, usual, or_any_port=True) if port is None else Child(home, own, port)
        )
        yield holding.enter_context(closing(child))


@contextmanager
def for_old_table(profile: FolderProfile, ticket: Ticket, own: OwnServer) -> Iterator[Child]:
    home = profile.home
    with ExitStack() as holding:
        if not _take_folder(home, own.folder, holding):
            raise TockError("That game is already open in another window.")
        yield holding.enter_context(
            closing(Child(home, own, ticket.port, or_any_port=True, resumed=True))
        )


def _take_folder(home: Path, name: str, holding: ExitStack) -> bool:
    return hold(subfolder(home, "servers") / name, holding)
