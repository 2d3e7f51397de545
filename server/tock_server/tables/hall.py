"""The tables that are in memory. The others wait in the store for a player to come back."""

import logging
import secrets
import traceback

import trio

from tock_protocol.framing import MAX_SERVER_FRAME, frame
from tock_protocol.messages.replies import Refusal, TableInfo
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.resolve import resolve
from tock_server import limits
from tock_server.store.database import DamagedTable, Database
from tock_server.store.model import TableState
from tock_server.tables import views
from tock_server.tables.presence import Link
from tock_server.tables.table import Fittings, Table

log = logging.getLogger(__name__)


class Hall:
    def __init__(self, fittings: Fittings, nursery: trio.Nursery) -> None:
        self.fittings = fittings
        self.tables: dict[str, Table] = {}
        self._nursery = nursery
        self._creators: dict[Table, str] = {}  # their addresses, but for loopback
        self._waking = trio.Lock()

    async def load(self) -> None:
        """Bring back every unfinished table that somebody still belongs to."""

        def unfinished(database: Database) -> list[TableState]:
            states = (_sound_table(database, table) for table in database.table_ids())
            return [
                state for state in states if state and state.stage != "over" and state.members()
            ]

        for state in (await self.fittings.keeper.read(unfinished))[-limits.TABLES :]:
            self._open(Table(state, self.fittings))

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
        if len(self.tables) >= limits.TABLES:
            raise Refusal(
                "limit", "This server has its limit of {limit} tables.", limit=limits.TABLES
            )
        if address and list(self._creators.values()).count(address) >= limits.TABLES_AN_ADDRESS:
            raise Refusal(
                "limit",
                "Your address has its limit of {limit} open tables.",
                limit=limits.TABLES_AN_ADDRESS,
            )
        identity = secrets.token_hex(5)
        state = TableState(
            identity, name, rules, resolve(rules), password, hints, player, {}, {}, {}
        )
        table = Table(state, self.fittings)
        async with table.drafting() as draft:
            draft.watch(player, player_name)
        # Only now, so that the creator's first update is that of their `join` or `watch`.
        table.presence.arrive(player, link)
        self._open(table)
        if address:
            self._creators[table] = address
        log.info("Table %s: opened as %r", identity, name)
        return table

    def find(self, identity: str) -> Table:
        if table := self.tables.get(identity):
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

    def listing(self) -> tuple[list[TableInfo], int]:
        """As many tables as fit a frame, and how many more there are."""
        tables = [table for table in self.tables.values() if not table.gone]
        listed = [views.listing(table.state, table.presence) for table in tables]
        while len(frame(listed)) > MAX_SERVER_FRAME - 1024:
            del listed[len(listed) * 3 // 4 :]
        return listed, len(tables) - len(listed)

    async def _wake(self, identity: str) -> Table | None:
        async with self._waking:
            if (table := self.tables.get(identity)) and not table.gone:
                return table
            state = await self.fittings.keeper.read(lambda store: _sound_table(store, identity))
            return self._open(Table(state, self.fittings)) if state else None

    def _open(self, table: Table) -> Table:
        self.tables[table.state.id] = table
        self._nursery.start_soon(self._run, table)
        return table

    async def _run(self, table: Table) -> None:
        identity = table.state.id
        try:
            await table.run()
        except Exception as error:
            log_fault(f"Table {identity}", error)
            table.gone = True
            for link in table.presence.links.values():
                link.end(Refusal("internal", "The server has met a fault of its own."))
        self._creators.pop(table, None)
        if self.tables.get(identity) is table:
            del self.tables[identity]


def _sound_table(database: Database, identity: str) -> TableState | None:
    try:
        return database.table(identity)
    except DamagedTable:
        log.error("Table %s is damaged. It has been left in the store as it is.", identity)
        return None


def log_fault(where: str, error: Exception) -> None:
    """Where it happened, without its text, which could name a card."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s: %s\n%s", where, type(error).__name__, frames)
