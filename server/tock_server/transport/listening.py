"""The listening socket, and the connections that it accepts."""

import errno
import logging
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from ipaddress import IPv6Address, ip_address
from itertools import count
from typing import NoReturn, TypeAlias

import trio

from tock_protocol.errors import TockError
from tock_protocol.network import link_options
from tock_server import limits
from tock_server.transport.backlog import Backlogs
from tock_server.transport.connection import Connection
from tock_server.transport.direct_stream import DirectStream
from tock_server.transport.tls import Tls
from tock_server.transport.tracing import Trace

# Serves a connection to its end, and closes it. It is given the peer's address, None for loopback.
Handler: TypeAlias = Callable[[Connection, str | None], Awaitable[None]]

_QUEUE = 1024
# Windows gives the second for a port that Hyper-V has reserved.
_TAKEN = (errno.EADDRINUSE, errno.EACCES)
_SPARE_FILES = 256

log = logging.getLogger(__name__)


def listen(bind: str | None, port: int, *, or_any_port: bool = False) -> socket.socket:
    everywhere = "::" if socket.has_dualstack_ipv6() else "0.0.0.0"
    try:
        # IPv4 sorts first, so that "localhost" is 127.0.0.1.
        family, *_, address = min(
            socket.getaddrinfo(bind or everywhere, port, type=socket.SOCK_STREAM)
        )
        both = address[0] == "::"
        return socket.create_server(address, family=family, backlog=_QUEUE, dualstack_ipv6=both)
    except (OSError, ValueError) as error:
        code = getattr(error, "errno", None)
        if or_any_port and port and code in _TAKEN:
            return listen(bind, 0)
        if code != errno.EADDRINUSE:
            raise TockError(
                "Cannot listen on {address}, port {port}: {cause}",
                address=bind or everywhere,
                port=port,
                cause=getattr(error, "strerror", error),
            ) from None
    raise TockError(
        "Port {port} is in use. Stop the program that has it, or choose another with --port.",
        port=port,
    )


def allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.CONNECTIONS + _SPARE_FILES
        with suppress(OSError, ValueError):
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


async def accept(
    listener: socket.socket, handle: Handler, backlogs: Backlogs, tls: Tls, trace: Trace | None
) -> NoReturn:
    listener.setblocking(False)
    numbers = count(1)
    while True:
        await trio.lowlevel.wait_readable(listener)
        try:
            sock, (host, *_) = listener.accept()
        except (BlockingIOError, ConnectionError):
            continue
        except OSError as error:
            log.warning("Cannot accept a connection: %s", error)
            await trio.sleep(1)
            continue
        for option in link_options():
            with suppress(OSError):
                sock.setsockopt(*option)
        tracer = partial(trace.write, next(numbers)) if trace else None
        stream = DirectStream(sock)
        connection = Connection(stream, backlogs, tracer, partial(tls.upgrade, stream))
        backlogs.nursery.start_soon(handle, connection, remote_address(host))


def remote_address(host: str) -> str | None:
    """The peer's address, or None for loopback."""
    address = ip_address(host)
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return None if address.is_loopback else str(address)
