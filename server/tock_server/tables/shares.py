"""Each address gets a share of the server, so that what it asks for holds up nobody else."""

import math
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias, TypeVar
from weakref import WeakValueDictionary

import trio

T = TypeVar("T")

OffLoop: TypeAlias = Callable[[Callable[[], Any]], Awaitable[Any]]

_SHORT_TURN_SECONDS = 0.001
# Beside a busy thread, the loop waits this long after each of its system calls: by default, 5 ms.
_SWITCH_SECONDS = 0.00025


class Share:
    """An address does one thing of each kind at a time, however many connections it has."""

    def __init__(self, off_loop: OffLoop, *, on_loopback: bool) -> None:
        self._off_loop = off_loop
        self._turn = trio.StrictFIFOLock()
        self._last_turn = 0.0
        self._thread = trio.StrictFIFOLock()
        self.hashing = trio.StrictFIFOLock()
        self.reading = trio.StrictFIFOLock()  # of the store
        # For its hints, and for the bots at its tables.
        self.workers = trio.CapacityLimiter(math.inf if on_loopback else 1)
        self.reviews = trio.CapacityLimiter(math.inf if on_loopback else 1)

    async def take_turn(self) -> None:
        """Between two turns of an address, the others get as long as its last one took."""
        queued = self._turn.locked()
        async with self._turn:
            took = trio.current_time() - self._last_turn
            await trio.sleep(took if queued and took > _SHORT_TURN_SECONDS else 0)
            self._last_turn = trio.current_time()

    async def aside(self, work: Callable[[], T], pay: Callable[[float], None] | None = None) -> T:
        """For the engine's work on rules that a client chose, which can take a long time.

        `pay` is told how many seconds it took.
        """
        async with self._thread:
            began = trio.current_time()
            try:
                done: T = await self._off_loop(work)
                return done
            finally:
                if pay:
                    pay(trio.current_time() - began)


class Shares:
    def __init__(self, off_loop: OffLoop | None = None) -> None:
        self._off_loop = off_loop or self._in_thread
        self._in_use: WeakValueDictionary[str | None, Share] = WeakValueDictionary()
        self._threads = 0
        self._usual_switch = sys.getswitchinterval()

    def of(self, address: str | None) -> Share:
        return self._in_use.setdefault(address, Share(self._off_loop, on_loopback=not address))

    async def _in_thread(self, work: Callable[[], T]) -> T:
        """Threads switch often only meanwhile, since that makes the store's writes dearer."""
        self._threads += 1
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            return await trio.to_thread.run_sync(work)
        finally:
            self._threads -= 1
            if not self._threads:
                sys.setswitchinterval(self._usual_switch)
