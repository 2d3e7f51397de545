"""Being connected to a server under a ticket, an old one or a new one."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, ExitStack, asynccontextmanager
from dataclasses import dataclass

import trio

from tock_client.flows.console import Console
from tock_client.flows.saving import collect_records, stamp
from tock_client.library.client import Client, connect
from tock_client.library.discovery import ANSWER_SECONDS
from tock_client.library.errors import Refused, no_answer
from tock_client.play.live import LiveTable
from tock_client.profile.settings import account_name
from tock_client.profile.tickets import OwnServer, Ticket, free_tickets
from tock_protocol.errors import TockError
from tock_protocol.messages.update import Update
from tock_protocol.network import Address


@dataclass
class Visit:
    console: Console
    ticket: Ticket
    client: Client
    first: Update | None = None  # the first update of the table, once at one
    table: LiveTable | None = None

    @property
    def table_is_damaged(self) -> bool:
        return self.client.damaged

    async def arrive(self) -> Update:
        """Wait for the table to show itself, and note it on the ticket."""
        with trio.move_on_after(ANSWER_SECONDS):
            async for self.first in self.client.updates():  # noqa: B020
                stamp(self.console, self.ticket, self.client, self.first.view)
                return self.first
        raise no_answer(self.ticket.address)


def player_name(console: Console) -> str:
    return console.settings.name or account_name()


@asynccontextmanager
async def visiting(console: Console, ticket: Ticket) -> AsyncIterator[Visit]:
    visit = None

    def on_connection_change(connected: bool) -> None:
        if visit and visit.table:
            visit.table.link_changed(connected)

    def connection(token: str | None) -> AbstractAsyncContextManager[Client]:
        return connect(
            *ticket.address,
            name=ticket.name,
            token=token,
            server_id=ticket.server,
            on_connection_change=on_connection_change,
        )

    async with AsyncExitStack() as stack:
        if not ticket.take(stack.enter_context(ExitStack())):
            raise TockError("That game is already open in another window.")
        try:
            client = await stack.enter_async_context(connection(ticket.token))
        except Refused as refusal:
            if refusal.code != "bad_token":
                raise
            client = await stack.enter_async_context(connection(None))
        visit = Visit(console, ticket, client)
        await collect_records(console, client)
        if client.table:
            await visit.arrive()
        elif not visit.table_is_damaged:
            stamp(console, ticket, client, None)
        yield visit


@asynccontextmanager
async def visiting_afresh(
    console: Console, address: Address, server: str, own: OwnServer | None = None
) -> AsyncIterator[Visit]:
    """At no table. An old ticket is used again if it holds no game, so that records catch up."""
    name = player_name(console)
    spare = [
        ticket
        for ticket in free_tickets(None if own else name)
        if ticket.server == server and (ticket.own is None) == (own is None)
        if not ticket.unfinished or (own and ticket.state == "lobby")
    ]
    for ticket in [*spare, Ticket(name=name, server=server, host=address.host, port=address.port)]:
        ticket.name, ticket.own, (ticket.host, ticket.port) = name, own, address
        async with visiting(console, ticket) as visit:
            if visit.first:
                view = visit.first.view
                if view.state == "playing" and view.seat:
                    continue
                await (visit.client.close_table() if own and view.owner else visit.client.leave())
                stamp(console, ticket, visit.client, None)
                visit.first = None
            yield visit
            return
