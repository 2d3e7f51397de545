"""All that a flow is handed. It reaches for nothing else, so one process can serve many."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TypeAlias

from tock_client.flows.console import Console
from tock_client.flows.servers import Servers
from tock_client.library.client import Client
from tock_client.play.table import Reader
from tock_client.profile.profile import Profile
from tock_client.profile.tickets import Ticket


@dataclass(frozen=True)
class User:
    console: Console
    profile: Profile
    servers: Servers

    @property
    def reader(self) -> Reader:
        return Reader(self.profile.settings, self.console.spoken, self.console.refresh)

    @asynccontextmanager
    async def at_no_table(self) -> AsyncIterator[Client]:
        """A client that can ask what the rules allow in any position."""
        async with self.servers.for_new_table(announced=False, bot_delay=0) as running:
            host, port = running.address
            ticket = Ticket(name=self.profile.name, server=running.server, host=host, port=port)
            async with self.servers.connect(ticket) as client:
                yield client

    def change_setting(self, setting: str, value: object) -> None:
        with self.console.or_notice():
            self.profile.remember(**{setting: value})


# Returns the last thing to tell the player, once they have left the console.
Flow: TypeAlias = Callable[[User], Awaitable[str | None]]
