"""The tables that are in memory. The others wait in the store for a player to come back."""

import logging
import secrets
from collections.abc import Sequence
from typing import Any

import trio

from tock_protocol.framing import MAX_SERVER_FRAME
from tock_protocol.messages.replies import Refusal
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.resolve import resolve
from tock_server import limits
from tock_server.tables.faults import own_fault
from tock_server.tables.presence import Link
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
        for state in unfinished[-limits.TABLES :]:
            self._restore(state)

    async def create(
        self,
        player: str,
        player_name: str,
        link: Link,
        address: str | None,
        *,
        rules: RuleSet,
        name: str,
        password: str | None,
        hints: bool,
    ) -> Table:
        identity = secrets.token_hex(5)
        state = TableState(
            identity, name, rules, resolve(rules), password, hints, player, {}, {}, {}
        )
        self._make_room(address)
        table = Table(state, self.services)
        self._counted[table] = address  # at once, or tables created together would all find room
        try:
            async with table.drafting() as draft:
                draft.watch(player, player_name)
        except BaseException:
            del self._counted[table]
            raise
        # Only now, so that the creator's first update is that of their `join` or `watch`.
        table.presence.arrive(player, link)
        log.info("Table %s: opened as %r", identity, name)
        return self._open(table)

    def find(self, identity: str) -> Table:
        if (table := self.tables.get(identity)) and not table.gone:
            return table
        raise Refusal("no_such_table", "There is no table '{table}' here.", table=identity)

    async def bring_back(self, player: str, link: Link, identity: str) -> Table | None:
        """Return a player to their table, fetching it from the store if need be."""
        while table := await self._wake(identity):
            if await table.reconnect(player, link):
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

    def _make_room(self, address: str | None) -> None:
        """A table with nobody there gives way: the store keeps it for its players."""
        if address and list(self._counted.values()).count(address) >= limits.TABLES_AN_ADDRESS:
            raise Refusal(
                "limit",
                "Your address has its limit of {limit} open tables.",
                limit=limits.TABLES_AN_ADDRESS,
            )
        if len(self._counted) < limits.TABLES:
            return
        for table in self.tables.values():
            if table in self._counted and not table.presence.links:
                del self._counted[table]
                table.stop_waiting()
                return
        raise Refusal("limit", "This server has its limit of {limit} tables.", limit=limits.TABLES)

    async def _wake(self, identity: str) -> Table | None:
        async with self._waking:
            if (table := self.tables.get(identity)) and not table.gone:
                return table
            state = await self.services.store.read(lambda database: database.table(identity))
            return self._restore(state) if state else None

    def _restore(self, state: TableState) -> Table | None:
        try:
            return self._open(Table(state, self.services))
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
            await table.run()
        except Exception as error:
            await table.abandon(own_fault(f"Table {identity}", error))
        self._counted.pop(table, None)
        if self.tables.get(identity) is table:
            del self.tables[identity]
