"""One client's frames, over any stream. Sending never waits, so no client can hold up a table."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

import trio

from tock_protocol.errors import TockError
from tock_protocol.framing import (
    MAX_CLIENT_CONTAINERS,
    MAX_CLIENT_FRAME,
    FrameError,
    FrameReader,
    frame,
)
from tock_protocol.messages.replies import Error, Refusal
from tock_server import limits
from tock_server.transport.backlog import Backlog, Backlogs
from tock_server.transport.direct_stream import DirectStream, TakeTurn

# Is told each message, with "in" or "out".
Tracer: TypeAlias = Callable[[str, object], None]
# Gives the stream that the frames are to be spoken on, such as TLS over the first; or refuses.
Upgrade: TypeAlias = Callable[[TakeTurn], Awaitable[trio.abc.Stream]]

_PARTING_SECONDS = 2
# These count against no other limit, so a flood of refused connections could use up all files.
_MOST_PARTING = 128


def error_message(request: int | None, code: str, error: TockError) -> Error:
    wait = error.retry_after if isinstance(error, Refusal) else None
    return Error(request, code, str(error), error.template, error.values, retry_after=wait)


class Connection:
    def __init__(
        self,
        stream: trio.abc.Stream,
        backlogs: Backlogs,
        trace: Tracer | None = None,
        upgrade: Upgrade | None = None,
    ) -> None:
        """`upgrade` waits for the first `receive`, so that it falls within a session's limits."""
        self._use(stream)
        self._upgrade = upgrade
        self._trace = trace
        self._frames = FrameReader(MAX_CLIENT_FRAME, MAX_CLIENT_CONTAINERS)
        self._backlogs = backlogs
        self._backlog = Backlog(backlogs, self._fall_silent)
        self._held: list[bytes] | None = None
        self._listening = trio.CancelScope()
        self.take_turn: TakeTurn = None
        self.ended = False
        self.ended_by: str | None = None

    async def receive(self) -> dict[str, Any] | None:
        """The next message, or None once the connection has ended."""
        message = None
        with trio.CancelScope() as self._listening:
            try:
                message = None if self.ended else await self._next_message()
            except FrameError as error:
                self._end(error_message(None, "bad_frame", error))
            except Refusal as refusal:
                self.end(refusal)
            except (trio.BrokenResourceError, trio.ClosedResourceError):
                pass
        self.ended |= message is None
        if self._trace and not self.ended:
            self._trace("in", message)
        return None if self.ended else message

    def send(self, message: object) -> None:
        if self.ended:
            return
        if len(self._backlog.unsent) > limits.BACKLOG_BYTES:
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
        patience = _PARTING_SECONDS if self._backlogs.parting < _MOST_PARTING else 0
        self._backlogs.parting += 1
        try:
            with trio.move_on_after(patience):
                try:
                    await self._backlog.emptied()
                finally:
                    self._backlog.abandon()
                    await self._stream.aclose()
        finally:
            self._backlogs.parting -= 1

    def _use(self, stream: trio.abc.Stream) -> None:
        self._stream = stream
        self._send_now = stream.send_now if isinstance(stream, DirectStream) else None

    async def _next_message(self) -> dict[str, Any] | None:
        if upgrade := self._upgrade:
            self._upgrade = None
            self._use(await upgrade(self.take_turn))
        if len(self._backlog.unsent) > limits.BACKLOG_BYTES_TO_BE_HEARD:
            await self._backlog.emptied()
        if (message := self._frames.read()) is not None:
            await (self.take_turn or trio.lowlevel.checkpoint)()  # between pipelined requests
        while message is None and (data := await self._stream.receive_some()):
            if self.take_turn:
                await self.take_turn()
            self._frames.feed(data)
            message = self._frames.read()
        return message

    def _end(self, farewell: Error) -> None:
        if not self.ended:
            self._write(farewell)
            self._release()
            self.ended_by = farewell.code
            self._fall_silent()

    def _fall_silent(self) -> None:
        self.ended, self._held = True, None
        self._listening.cancel()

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
        if self._send_now and not self._backlog.unsent:
            data = data[self._send_now(data) :]
        if data:
            self._backlog.add(data, self._stream)
