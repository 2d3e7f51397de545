"""Accepting connections for Hypercorn.

Its own `serve` counts no connections by address, and stops when one of them raises.
"""

import logging
import socket
from collections import Counter
from contextlib import suppress
from typing import Any, NoReturn

import trio
from hypercorn.app_wrappers import ASGIWrapper
from hypercorn.config import Config
from hypercorn.events import Event, RawData
from hypercorn.trio.tcp_server import TCPServer
from hypercorn.trio.worker_context import WorkerContext

from tock_client.consoles.page import limits
from tock_protocol.network import link_options

_CLOSING_FRAME = b"\x88"
_CROWDED = (
    b"HTTP/1.1 429 Too Many Requests\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"Too many connections from this address.\n"
)

log = logging.getLogger(__name__)


class _Connection(TCPServer):
    async def protocol_send(self, event: Event) -> None:
        await super().protocol_send(event)
        # Hypercorn would go on gathering a message that it has refused as too long.
        if isinstance(event, RawData) and event.data.startswith(_CLOSING_FRAME):
            await self.stream.aclose()


async def serve(app: Any, listener: socket.socket) -> NoReturn:
    config = Config()
    config.errorlog = log
    config.include_server_header = False
    config.read_timeout = limits.SILENCE_SECONDS
    config.websocket_max_message_size = limits.MESSAGE_BYTES
    config.h2_max_concurrent_streams = 1
    wrapped, context = ASGIWrapper(app), WorkerContext(None)
    connections: Counter[str] = Counter()

    async def attend(stream: Any) -> None:
        with suppress(OSError, trio.BrokenResourceError):
            address = stream.socket.getpeername()[0]
            if connections[address] >= limits.CONNECTIONS_AN_ADDRESS:
                return await stream.send_all(_CROWDED)  # type: ignore[no-any-return]
            for option in link_options():
                with suppress(OSError):
                    stream.setsockopt(*option)
            connections[address] += 1
            try:
                await _Connection(wrapped, config, context, {}, stream).run()
            except Exception as error:
                log.debug("A connection from %s ended on %r", address, error)
            finally:
                connections[address] -= 1
                if not connections[address]:
                    del connections[address]

    await trio.serve_listeners(
        attend, [trio.SocketListener(trio.socket.from_stdlib_socket(listener))]
    )
