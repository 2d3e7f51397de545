"""Being connected to a server under a ticket, an old one or a new one.

What is written down on the way stops no game: a full disk is told to the player.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from dataclasses import dataclass

import trio

from tock_client.flows.servers import Running
from tock_client.flows.trusting import ask_to_trust
from tock_client.flows.user import User
from tock_client.library.client import Client
from tock_client.library.discovery import ANSWER_SECONDS
from tock_client.library.errors import Refused, Untrusted, lost, no_answer
from tock_client.profile.tickets import Ticket
from tock_client.words.language import _, explain
from tock_protocol.errors import TockError
from tock_protocol.messages.update import Update, View
from tock_protocol.record.model import Record

_RECORD_SECONDS = 5
_RECORD_FORMAT = 2


@dataclass
class Session:
    user: User
    ticket: Ticket
    client: Client
    first: Update | None = None  # the first update of the table, once at one
    on_link_change: Callable[[bool], None] = lambda _connected: None
    _kept_fingerprint: str | None = None

    async def arrive(self) -> Update:
        """Wait for the table to show itself, and note it on the ticket."""
        with trio.move_on_after(ANSWER_SECONDS):
            async for self.first in self.client.updates():  # noqa: B020
                self.stamp(self.first.view)
                return self.first
        raise no_answer(self.ticket.address)

    def stamp(self, view: View | None) -> None:
        """Bring the ticket up to date with where its player is."""
        ticket, client = self.ticket, self.client
        ticket.name, ticket.token, ticket.table = client.name, client.token, client.table
        ticket.host, ticket.port = client.address
        ticket.state, ticket.table_name = (view.state, view.name) if view else (None, "")
        ticket.seated = bool(view and view.seat)
        with self.user.console.or_notice():
            certificates = self.user.servers.certificates
            if certificates and client.fingerprint != self._kept_fingerprint:
                certificates.keep(ticket.server, client.fingerprint)
                self._kept_fingerprint = client.fingerprint
            self.user.profile.keep(ticket)
            if view and view.seat and view.state == "playing":
                self.user.profile.note_rules_played(view.rules)

    async def fetch_record(self, game: str) -> Record | None:
        client = self.client
        try:
            with trio.move_on_after(_RECORD_SECONDS):
                newest = _RECORD_FORMAT if "record-2" in client.features else 1
                text = await client.record(game, format=newest)
                return self.user.profile.save_record(game, client.token, text)
            raise lost(client.address)
        except TockError as error:
            failure = _("The record of the game could not be saved: {cause}", cause=explain(error))
            self.user.console.notice(failure)
            return None

    async def collect_records(self) -> None:
        """Those of games that ended while the player was away. Only a folder keeps them all."""
        profile = self.user.profile
        for game in self.client.records if profile.home else ():
            if not profile.has_record(game, self.client.token):
                await self.fetch_record(game)


@asynccontextmanager
async def connected(user: User, ticket: Ticket) -> AsyncIterator[Session]:
    session = None

    def on_link_change(up: bool) -> None:
        if session:
            session.on_link_change(up)

    async with AsyncExitStack() as stack:
        if not user.profile.take(ticket, stack.enter_context(ExitStack())):
            raise TockError("That game is already open in another window.")
        client = None
        while client is None:
            try:
                connecting = user.servers.connect(ticket, on_link_change)
                client = await stack.enter_async_context(connecting)
            except Untrusted as change:
                await ask_to_trust(user, ticket.server, change)
            except Refused as refusal:
                if refusal.code != "bad_token" or ticket.token is None:
                    raise
                ticket.token = None
        session = Session(user, ticket, client)
        await session.collect_records()
        if client.table:
            await session.arrive()
        elif not client.damaged:
            session.stamp(None)
        try:
            yield session
        except Untrusted as change:
            if user.servers.certificates is None:
                raise
            raise TockError(
                "{change} To choose whether to trust it, run: tock resume", change=explain(change)
            ) from None


@asynccontextmanager
async def connected_afresh(user: User, running: Running) -> AsyncIterator[Session]:
    """At no table. An old ticket is used again if it holds no game, so that records catch up."""
    name, (address, server, own, _fingerprint) = user.profile.name, running

    def is_spare(ticket: Ticket) -> bool:
        if ticket.server != server or (ticket.own is None) != (own is None):
            return False
        if own:
            return not ticket.unfinished or ticket.state == "lobby"
        return not ticket.unfinished and ticket.name == name

    new = Ticket(name=name, server=server, host=address.host, port=address.port)
    for ticket in [*user.profile.free_tickets(is_spare), new]:
        ticket.name, ticket.own, (ticket.host, ticket.port) = name, own, address
        ticket.page_port = ticket.level = None
        async with connected(user, ticket) as session:
            if session.first:
                view, client = session.first.view, session.client
                if view.state == "playing" and view.seat:
                    continue
                await (client.close_table() if own and view.owner else client.leave())
                session.stamp(None)
                session.first = None
            yield session
            return
