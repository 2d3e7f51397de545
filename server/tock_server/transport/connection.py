"""One client's socket. Sending never waits, so a slow client cannot hold up a table."""

import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

import trio

from tock_protocol.errors import TockError
from tock_protocol.framing import MAX_CLIENT_FRAME, FrameError, FrameReader, frame
from tock_protocol.messages.replies import Error, Refusal
from tock_server import limits

# Is told each message, with "in" or "out".
Tracer: TypeAlias = Callable[[str, object], None]

_PARTING_SECONDS = 2


def error_message(request: int | None, code: str, error: TockError) -> Error:
    return Error(request, code, str(error), error.template, error.values)


class Connection:
    def __init__(self, sock: socket.socket, nursery: trio.Nursery, trace: Tracer | None) -> None:
        sock.setblocking(False)
        self._socket = sock
        self._nursery = nursery
        self._trace = trace
        self._frames = FrameReader(MAX_CLIENT_FRAME)
        self._backlog = bytearray()
        self._held: list[bytes] | None = None
        self._caught_up = trio.Event()
        self._listening = trio.CancelScope()
        self.ended = False
        self.ended_by: str | None = None

    async def receive(self) -> dict[str, Any] | None:
        """The next message, or None once the connection has ended."""
        waited = False
        while not self.ended:
            try:
                message = self._frames.read()
            except FrameError as error:
                self._end(error_message(None, "bad_frame", error))
                break
            if message is not None:
                if not waited:
                    await trio.lowlevel.checkpoint()  # others go between pipelined requests
                if self._trace:
                    self._trace("in", message)
                return None if self.ended else message
            with trio.CancelScope() as self._listening:
                data = await self._read()
                self._frames.feed(data)
                self.ended |= not data
            waited = True
        return None

    def send(self, message: object) -> None:
        if self.ended:
            return
        if len(self._backlog) > limits.BACKLOG_BYTES:
            self.end(Refusal("limit", "This client has stopped reading what it is sent."))
        else:
            self._write(message)

    def hold(self) -> None:
        """Keep what is sent until the `reply`, so that it all goes in one packet."""
        self._held = []

    def reply(self, message: object, *, first: bool = False) -> None:
        """With `first`, it goes ahead of what has been held."""
        self.send(message)
        if first and self._held:
            self._held.insert(0, self._held.pop())
        self._release()

    def end(self, reason: Refusal) -> None:
        self._end(error_message(None, reason.code, reason))

    async def aclose(self) -> None:
        """Closing on unread bytes would reset the connection, and lose the last words sent."""
        try:
            with trio.move_on_after(_PARTING_SECONDS), suppress(OSError):
                if self._backlog:
                    await self._caught_up.wait()
                self._socket.shutdown(socket.SHUT_WR)
                while await self._read():
                    pass
        finally:
            trio.lowlevel.notify_closing(self._socket)
            self._socket.close()

    def _end(self, farewell: Error) -> None:
        if not self.ended:
            self._write(farewell)
            self._release()
            self.ended, self.ended_by = True, farewell.code
            self._listening.cancel()

    async def _read(self) -> bytes:
        while True:
            await trio.lowlevel.wait_readable(self._socket)
            try:
                return self._socket.recv(MAX_CLIENT_FRAME)
            except BlockingIOError:
                continue
            except OSError:
                return b""

    def _write(self, message: object) -> None:
        if self._trace:
            self._trace("out", message)
        if self._held is None:
            self._transmit(frame(message))
        else:
            self._held.append(frame(message))

    def _release(self) -> None:
        held, self._held = self._held, None
        if held:
            self._transmit(b"".join(held))

    def _transmit(self, data: bytes) -> None:
        if self._backlog:
            self._backlog += data
        elif (sent := self._send_now(data)) < len(data):
            self._backlog += data[sent:]
            self._caught_up = trio.Event()
            self._nursery.start_soon(self._catch_up)

    def _send_now(self, data: bytes | bytearray) -> int:
        try:
            return self._socket.send(data)
        except BlockingIOError:
            return 0
        except OSError:
            return len(data)  # the peer has gone, as the reader is about to find

    async def _catch_up(self) -> None:
        with suppress(trio.ClosedResourceError):
            while self._backlog and self._socket.fileno() >= 0:
                await trio.lowlevel.wait_writable(self._socket)
                del self._backlog[: self._send_now(self._backlog)]
        self._caught_up.set()
