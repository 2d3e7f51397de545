"""An accepted socket as a trio stream that can also be written to without waiting."""

import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeAlias

import trio

from tock_protocol.framing import MAX_CLIENT_FRAME

# Awaited before each piece of work on what a peer has sent, if that peer must take turns.
TakeTurn: TypeAlias = Callable[[], Awaitable[None]] | None


class DirectStream(trio.abc.Stream):
    """`send_now` spares a task and a turn of the loop for each message, which trio's own can't."""

    def __init__(self, sock: socket.socket) -> None:
        sock.setblocking(False)
        self._socket = sock
        self.take_turn: TakeTurn = None

    def send_now(self, data: bytes | bytearray | memoryview) -> int:
        """How much of it the system has taken."""
        try:
            return self._socket.send(data)
        except BlockingIOError:
            return 0
        except OSError:
            return len(data)  # the peer has gone, as the reader is about to find

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await trio.lowlevel.checkpoint_if_cancelled()
        while data := data[self.send_now(data) :]:
            await self.wait_send_all_might_not_block()
        await trio.lowlevel.cancel_shielded_checkpoint()

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.wait_writable(self._socket)

    async def receive_some(self, max_bytes: int | None = None, flags: int = 0) -> bytes:
        while self._socket.fileno() >= 0:
            await trio.lowlevel.wait_readable(self._socket)
            if self.take_turn:
                await self.take_turn()
            try:
                return self._socket.recv(max_bytes or MAX_CLIENT_FRAME, flags)
            except BlockingIOError:
                continue
            except OSError:
                break
        return b""

    async def peek(self) -> bytes:
        """The next byte, which is left to be received."""
        return await self.receive_some(1, socket.MSG_PEEK)

    async def aclose(self) -> None:
        """Closing on unread bytes would reset the connection, and lose the last words sent."""
        try:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_WR)
            while await self.receive_some():
                pass
        finally:
            if self._socket.fileno() >= 0:
                trio.lowlevel.notify_closing(self._socket)
                self._socket.close()
