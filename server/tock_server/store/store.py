"""The store as the loop sees it. Changes that wait together share one commit."""

import logging
import sqlite3
from collections.abc import Awaitable, Callable
from typing import Any, NoReturn, TypeVar

import msgspec
import trio

from tock_protocol.messages.replies import Refusal
from tock_server.store.database import Database
from tock_server.tables.state import Change, TableState

T = TypeVar("T")

log = logging.getLogger(__name__)


class _Batch:
    def __init__(self) -> None:
        self.changes: list[Change] = []
        self.wanted = trio.Event()
        self.done = trio.Event()
        self.failure: str | None = None


class Store:
    def __init__(
        self, database: Database, off_loop: Callable[..., Awaitable[Any]] = trio.to_thread.run_sync
    ) -> None:
        self.server = database.server
        self._database = database
        self._off_loop = off_loop
        self._batch = _Batch()
        self._reading = trio.Lock()

    async def save(self, change: Change) -> None:
        """Returns once the change is on disk."""
        batch = self._batch
        batch.changes.append(change)
        batch.wanted.set()
        await batch.done.wait()
        if batch.failure:
            raise Refusal(
                "storage",
                "The host cannot save the game ({cause}). Nothing has changed. Once its disk is "
                "mended, try again.",
                cause=batch.failure,
            )

    async def table(self, identity: str) -> TableState | None:
        return await self.read(lambda database: database.table(identity))

    async def read(self, query: Callable[[Database], T]) -> T:
        try:
            async with self._reading:
                result: T = await self._off_loop(query, self._database)
                return result
        except (sqlite3.Error, msgspec.DecodeError) as error:
            log.error("The store cannot be read: %s. Run `tock-server check`.", error)
            raise Refusal(
                "storage", "The host cannot read its store ({cause}).", cause=error
            ) from None

    async def run(self) -> NoReturn:
        failing = False
        while True:
            await self._batch.wanted.wait()
            batch, self._batch = self._batch, _Batch()
            try:
                await self._off_loop(self._database.save, batch.changes)
            except sqlite3.Error as error:
                batch.failure = str(error)
            except Exception as error:  # no memory or no thread, say; its text could name a card
                batch.failure = type(error).__name__
            if batch.failure and not failing:
                log.error("The store cannot be written, so moves are refused: %s", batch.failure)
            elif failing and not batch.failure:
                log.info("The store can be written again.")
            failing = bool(batch.failure)
            batch.done.set()
