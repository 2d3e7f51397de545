"""A player who has said hello, and all that their requests can reach."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from tock_protocol.messages.replies import Refusal
from tock_server import limits
from tock_server.sessions.allowance import Allowance
from tock_server.sessions.credentials import Passwords
from tock_server.store.database import Database
from tock_server.store.store import Store
from tock_server.tables.open_tables import OpenTables
from tock_server.tables.presence import Attendee
from tock_server.tables.shares import Share
from tock_server.tables.table import Table

T = TypeVar("T")


@dataclass(slots=True)
class Caller:
    open_tables: OpenTables
    store: Store
    passwords: Passwords
    address: str | None  # None on loopback, which the limits on one address leave alone
    share: Share
    allowance: Allowance
    attendee: Attendee
    player: str
    name: str
    table: Table | None = None

    @property
    def own_table(self) -> Table:
        if self.table is None:
            raise Refusal("not_allowed", "You are at no table.")
        return self.table

    @property
    def seat(self) -> str:
        if seat := self.own_table.state.seat_of(self.player):
            return seat
        raise Refusal("not_allowed", "Only a seated player can do that.")

    def pay_for(self, seconds: float) -> None:
        self.allowance.owe(seconds * limits.POINTS_A_SECOND_OF_WORK)

    async def read(self, query: Callable[[Database], T]) -> T:
        async with self.share.reading:
            return await self.store.read(query)
