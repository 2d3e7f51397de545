"""What clients have been sent and have yet to take, which is bounded for each and for all."""

from collections.abc import Callable
from contextlib import suppress

import trio

from tock_server import limits

_PIECE = 16 * 1024  # a TLS stream keeps a buffer as large as the most that it was ever given


class Backlog:
    """The unsent bytes of one stream."""

    def __init__(self, backlogs: "Backlogs", on_failure: Callable[[], None]) -> None:
        self._backlogs = backlogs
        self._on_failure = on_failure
        self.unsent = bytearray()
        self._sending = trio.CancelScope()
        self._emptied = trio.Event()

    def add(self, data: bytes, stream: trio.abc.SendStream) -> None:
        backlogs = self._backlogs
        if not self.unsent:
            self._sending, self._emptied = trio.CancelScope(), trio.Event()
            backlogs.waiting.add(self)
            backlogs.nursery.start_soon(self._send, stream, self._sending)
        self.unsent += data
        backlogs.size += len(data)
        while backlogs.size > limits.ALL_BACKLOGS_BYTES:
            max(backlogs.waiting, key=lambda backlog: len(backlog.unsent)).abandon()

    async def emptied(self) -> None:
        if self.unsent:
            await self._emptied.wait()

    def abandon(self) -> None:
        """Nothing more can be sent after this, since the stream may stop in mid-frame."""
        self._sending.cancel()
        self._remove(len(self.unsent))
        self._on_failure()

    async def _send(self, stream: trio.abc.SendStream, sending: trio.CancelScope) -> None:
        with sending, suppress(trio.BrokenResourceError, trio.ClosedResourceError):
            while piece := self.unsent[:_PIECE]:
                await stream.send_all(piece)
                self._remove(len(piece))
            return
        self.abandon()

    def _remove(self, count: int) -> None:
        self._backlogs.size -= min(count, len(self.unsent))
        del self.unsent[:count]
        if not self.unsent:
            self._backlogs.waiting.discard(self)
            self._emptied.set()


class Backlogs:
    """Those of a whole server. When they are too much together, the longest is abandoned."""

    def __init__(self, nursery: trio.Nursery) -> None:
        self.nursery = nursery
        self.waiting: set[Backlog] = set()
        self.size = 0
        self.parting = 0  # connections that have ended, and wait for their last words to be read

    async def emptied(self) -> None:
        for backlog in list(self.waiting):
            await backlog.emptied()
