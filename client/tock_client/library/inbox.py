"""The updates that have come, kept until the program reads them."""

from collections import deque
from collections.abc import AsyncIterator, Callable

import trio

from tock_protocol.errors import TockError
from tock_protocol.messages.events import Ended
from tock_protocol.messages.update import Prompt, Update

# Each view is whole, so a program that reads no updates loses only old events.
_MOST_UNREAD = 5000


class Inbox:
    def __init__(self, failure: Callable[[], TockError | None]) -> None:
        """`failure` says why no more will come, once that is so."""
        self.latest: Update | None = None
        self._failure = failure
        self._unread: deque[Update] = deque(maxlen=_MOST_UNREAD)
        self._news = trio.Event()

    def add(self, update: Update) -> None:
        self.latest = update
        self._unread.append(update)
        self.wake()

    def clear(self) -> None:
        self.latest = None
        self._unread.clear()

    def wake(self) -> None:
        self._news.set()
        self._news = trio.Event()

    async def next(self) -> Update:
        await trio.lowlevel.checkpoint()
        while not self._unread:
            if failure := self._failure():
                raise failure
            await self._news.wait()
        return self._unread.popleft()

    async def prompts(self) -> AsyncIterator[Prompt]:
        offered = None
        # The update with the open prompt may have been read already, and no other will come.
        if self.latest and self.latest.prompt:
            self._unread.clear()
            self._unread.append(self.latest)
        while not self._ends_game(update := await self.next()):
            prompt = update.prompt if update is self.latest else None
            if prompt and offered != (update.table, prompt.id):
                offered = update.table, prompt.id
                yield prompt

    def _ends_game(self, update: Update) -> bool:
        """The next game may have begun since, or this one have ended during a drop."""
        if update is self.latest:
            return update.view.state == "over"
        return any(isinstance(event, Ended) for event in update.events)
