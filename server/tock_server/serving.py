"""`tock-server serve`: putting the parts together, and stopping them cleanly."""

import gc
import json
import logging
import os
import signal
import socket
import sys
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from ipaddress import ip_address
from pathlib import Path

import trio

from tock_protocol.messages import CLUB, DEFAULT_GRACE
from tock_protocol.messages.replies import Refusal
from tock_protocol.network import Address
from tock_protocol.programs.bot_file import BotFile
from tock_server.logs import start_logging
from tock_server.sessions.session import Session, Sessions
from tock_server.store.database import Database
from tock_server.store.folder import open_database
from tock_server.store.store import Store
from tock_server.tables.open_tables import OpenTables
from tock_server.tables.services import Services, dice_for
from tock_server.tables.thinking import Thinker, open_thinker
from tock_server.transport.announcer import Announcer
from tock_server.transport.backlog import Backlogs
from tock_server.transport.connection import Connection
from tock_server.transport.listening import accept, allow_many_connections, listen
from tock_server.transport.tls import Tls, new_certificate
from tock_server.transport.tracing import Trace

_FAREWELL_SECONDS = 1

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ServeFlags:
    bind: str | None
    port: int
    data: Path
    bot_delay: float
    bots: dict[str, BotFile]
    grace: float = DEFAULT_GRACE
    require_tls: bool = False
    seed: int | None = None
    trace: Path | None = None
    # Started by `tock`: answers it in JSON, and stops when standard input closes.
    child: bool = False
    or_any_port: bool = False
    or_without_bots: bool = False


def run(flags: ServeFlags) -> None:
    os.umask(0o077)
    start_logging()
    allow_many_connections()
    with ExitStack() as stack:
        database = stack.enter_context(open_database(flags.data))
        listener = stack.enter_context(
            listen(flags.bind, flags.port, or_any_port=flags.or_any_port)
        )
        trace = None
        if flags.trace:
            trace = Trace(stack.enter_context(flags.trace.open("a", encoding="utf-8")))

        async def serve() -> None:
            async with open_thinker(flags.bots, or_without=flags.or_without_bots) as thinker:
                await _serve(flags, database, listener, trace, thinker)

        trio.run(serve)
    log.info("Stopped. Every game is saved.")


def _take_stdin() -> int:
    """On Windows, a worker that inherited the pipe would hang at start while it is being read."""
    pipe = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return pipe


async def _serve(
    flags: ServeFlags,
    database: Database,
    listener: socket.socket,
    trace: Trace | None,
    thinker: Thinker,
) -> None:
    bound = Address(*listener.getsockname()[:2])
    store, seeded = Store(database), flags.seed is not None
    services = Services(store, thinker, dice_for(flags.seed), seeded, flags.bot_delay, flags.grace)
    traits = {"seeded": seeded, "traced": trace, CLUB: not flags.child}
    features = tuple(name for name, on in traits.items() if on)
    announcer = Announcer(database.server, bound)
    certificate = partial(store.read, lambda database: database.certificate(new_certificate))
    tls = Tls(certificate, flags.data / "certificate.pem", required=flags.require_tls)
    if not flags.child:
        with suppress(Refusal):  # it is logged, and tried again at each handshake
            await tls.prepare()
    unfinished = await store.read(Database.unfinished_tables)
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        async with trio.open_nursery() as nursery:
            open_tables = OpenTables(services, nursery)
            open_tables.load(unfinished)
            gc.freeze()  # the modules and the loaded tables need not be walked at each collection
            sessions = Sessions(
                open_tables,
                store,
                lambda: features + announcer.troubles,
                lambda: announcer.addresses,
            )
            backlogs = Backlogs(nursery)

            async def converse(connection: Connection, address: str | None) -> None:
                await Session(sessions, connection, address).run()

            async def stop() -> None:
                for session in sessions.live:
                    session.connection.end(
                        Refusal("shutdown", "The server is stopping. The game is saved.")
                    )
                with trio.move_on_after(_FAREWELL_SECONDS):
                    await backlogs.emptied()
                nursery.cancel_scope.cancel()

            async def stop_with_parent() -> None:
                await trio.to_thread.run_sync(os.read, _take_stdin(), 1, abandon_on_cancel=True)
                await stop()

            nursery.start_soon(store.run)
            nursery.start_soon(services.reviewer.run)
            nursery.start_soon(accept, listener, converse, backlogs, tls, trace)
            if not ip_address(bound.host).is_loopback:
                nursery.start_soon(announcer.run)
            if flags.child:
                nursery.start_soon(stop_with_parent)
                print(json.dumps({"port": bound.port, "server": database.server}), flush=True)
            else:
                shown = Address("0.0.0.0", bound.port) if flags.bind is None else bound
                print(f"Listening on {shown}", flush=True)
            log.info("Serving %d unfinished tables from %s", len(open_tables.tables), flags.data)
            await anext(signals)
            await stop()
