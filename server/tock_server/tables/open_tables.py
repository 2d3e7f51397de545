"""The tables that are in memory. The others wait in the store for a player to come back."""

import logging
from collections.abc import Sequence
from typing import Any

import trio

from tock_protocol.framing import MAX_SERVER_FRAME
from tock_protocol.messages.replies import Refusal
from tock_server import limits
from tock_server.tables import seating, turns
from tock_server.tables.faults import own_fault
from tock_server.tables.presence import Attendee
from tock_server.tables.services import Services
from tock_server.tables.state import TableState
from tock_server.tables.table import Table

_ROOM_FOR_LISTINGS = MAX_SERVER_FRAME - 1024

log = logging.getLogger(__name__)


class OpenTables:
    def __init__(self, services: Services, nursery: trio.Nursery) -> None:
        self.services = services
        self.tables: dict[str, Table] = {}
        self._nursery = nursery
        # The tables that count against the limits, with any address that they were created from.
        self._counted: dict[Table, str | None] = {}
        self._waking = trio.Lock()

    def load(self, unfinished: Sequence[TableState]) -> None:
        """One that has long been quiet waits in the store, as it would have without a restart."""
        since = self.services.unix_time() - limits.EMPTY_TABLE_SECONDS
        lately = [one for one in unfinished if one.changed_at is None or one.changed_at > since]
        for state in lately[-limits.TABLES :]:
            self._restore(state, None)

    async def create(
        self, state: TableState, creator_name: str, attendee: Attendee, address: str | None
    ) -> Table:
        creator = state.owner or ""
        if spare := self.room_for(address):
            del self._counted[spare]
            spare.stop_waiting()
        table = Table(state, self.services, self.services.shares.of(address))
        self._counted[table] = address  # at once, or tables created together would all find room
        try:
            await table.change(lambda draft: seating.watch(draft, creator, creator_name))
        except BaseException:
            del self._counted[table]
            raise
        # Only now, so that the creator's first update is that of their `join` or `watch`.
        table.presence.arrive(creator, attendee)
        log.info("Table %s: opened as %r", state.id, state.name)
        return self._open(table)

    def find(self, identity: str) -> Table:
        if (table := self.tables.get(identity)) and not table.gone:
            return table
        raise Refusal("no_such_table", "There is no table '{table}' here.", table=identity)

    async def bring_back(
        self, player: str, attendee: Attendee, identity: str, address: str | None
    ) -> Table | None:
        """Return a player to their table, fetching it from the store if need be."""
        while table := await self._wake(identity, address):
            if await table.reconnect(player, attendee):
                return table
            if not table.gone:
                break
        return None

    def listing(self) -> tuple[list[Any], int]:
        """As many tables as fit a frame, and how many more there are."""
        listed = [table.listing() for table in self.tables.values() if not table.gone]
        size, more = sum(map(len, listed)), 0
        while size > _ROOM_FOR_LISTINGS:
            size, more = size - len(listed.pop()), more + 1
        return listed, more

    def room_for(self, address: str | None) -> Table | None:
        """Refuses, or names any table that must give way. The store keeps it for its players."""
        if address and list(self._counted.values()).count(address) >= limits.TABLES_AN_ADDRESS:
            raise Refusal(
                "limit",
                "Your address has its limit of {limit} open tables.",
                limit=limits.TABLES_AN_ADDRESS,
            )
        if len(self._counted) < limits.TABLES:
            return None
        for table in self.tables.values():
            if table in self._counted and not table.presence.attendees:
                return table
        raise Refusal("limit", "This server has its limit of {limit} tables.", limit=limits.TABLES)

    async def _wake(self, identity: str, address: str | None) -> Table | None:
        async with self._waking:
            if (table := self.tables.get(identity)) and not table.gone:
                return table
            state = await self.services.storage.table(identity)
            return self._restore(state, address) if state else None

    def _restore(self, state: TableState, address: str | None) -> Table | None:
        try:
            return self._open(Table(state, self.services, self.services.shares.of(address)))
        except Exception as error:
            own_fault(f"Table {state.id}", error)
            return None

    def _open(self, table: Table) -> Table:
        self.tables[table.state.id] = table
        self._counted.setdefault(table, None)
        self._nursery.start_soon(self._run, table)
        return table

    async def _run(self, table: Table) -> None:
        identity = table.state.id
        try:
            await turns.keep_playing(table)
        except Exception as error:
            await table.abandon(own_fault(f"Table {identity}", error))
        self._counted.pop(table, None)
        if self.tables.get(identity) is table:
            del self.tables[identity]
