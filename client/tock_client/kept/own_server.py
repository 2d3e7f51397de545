"""A server of one's own, as a child process that stops when its standard input closes.

Each unfinished game keeps a data folder to itself, so that a new table never meets an old one.
"""

import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from itertools import count
from typing import Any, NamedTuple

import msgspec
import trio

from tock_client.kept.files import folder, hold
from tock_client.kept.tickets import OwnServer, all_tickets
from tock_client.tasks import background
from tock_protocol.errors import TockError
from tock_protocol.messages import DEFAULT_PORT
from tock_protocol.network import Address

_STOP_SECONDS = 5
_RESTART_SECONDS = 1

# So that Ctrl-C reaches only the player's program.
_APART: dict[str, Any]
if sys.platform == "win32":
    _APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _APART = {"start_new_session": True}


class Started(NamedTuple):
    address: Address
    server: str


class _Report(msgspec.Struct):
    """The child's one line: where it listens, or why it does not."""

    port: int = 0
    server: str = ""
    template: str = ""
    values: dict[str, str] = msgspec.field(default_factory=dict)


def take_spare_folder(kind: str, holding: ExitStack) -> str:
    busy = {
        ticket.own.folder for ticket in all_tickets() if ticket.own and ticket.state == "playing"
    }
    names = (f"{kind}-{number}" for number in count(1))
    return next(name for name in names if name not in busy and take_folder(name, holding))


def take_folder(name: str, holding: ExitStack) -> bool:
    return hold(folder("servers") / name, holding)


@asynccontextmanager
async def running(
    own: OwnServer, port: int | None = None, *, or_any_port: bool = False
) -> AsyncIterator[Started]:
    """With no port, an announced server takes the usual one if it is free."""
    if port is None:
        port, or_any_port = DEFAULT_PORT if own.announced else 0, True

    async def keep_up(port: int, task_status: trio.TaskStatus[Started]) -> None:
        async with _child(own, port, or_any_port) as (child, started):
            task_status.started(started)
            await child.wait()
        while True:  # it was killed, and the table's clients are looking for it
            await trio.sleep(_RESTART_SECONDS)
            async with _child(own, started.address.port, False) as (child, _started):
                await child.wait()

    async with background() as nursery:
        yield await nursery.start(keep_up, port)


@asynccontextmanager
async def _child(
    own: OwnServer, port: int, or_any_port: bool
) -> AsyncIterator[tuple[trio.Process, Started]]:
    data = folder("servers", own.folder)
    command = [
        *(sys.executable, "-P", "-m", "tock_server", "serve", "--child", "--data", str(data)),
        *("--port", str(port), "--bot-delay", str(own.bot_delay)),
        *(["--or-any-port"] if or_any_port else []),
        *([] if own.announced else ["--bind", "127.0.0.1"]),
    ]
    log = data / "server.log"
    log.touch(0o600)
    with log.open("wb") as errors:
        child = await trio.lowlevel.open_process(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            **_APART,
        )
    assert child.stdin is not None
    assert child.stdout is not None
    try:
        line = b""
        while not line.endswith(b"\n") and (more := await child.stdout.receive_some()):
            line += more
        if not line:
            raise TockError("The server could not start. Its log is {path}.", path=log)
        report = msgspec.json.decode(line, type=_Report)
        if report.template:
            raise TockError(report.template, **report.values)
        yield child, Started(Address("127.0.0.1", report.port), report.server)
    finally:
        with trio.CancelScope(shield=True):
            await child.stdin.aclose()
            with trio.move_on_after(_STOP_SECONDS):
                await child.wait()
            child.kill()
            await child.wait()
            await child.stdout.aclose()
