"""Putting the page together: each browser gets a console, a profile and a link to one server."""

import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import NoReturn

import trio

from tock_client.consoles.page import limits
from tock_client.consoles.page.console import PageConsole
from tock_client.consoles.page.guests import Guest, Guests
from tock_client.consoles.page.limits import Allowance
from tock_client.consoles.page.shared import SharedConsole
from tock_client.consoles.page.web.app import page_app
from tock_client.consoles.page.web.listening import serve
from tock_client.consoles.page.welcome import welcome
from tock_client.flows.guest import Lounge
from tock_client.flows.servers import OneServer, Running, address_for_phones
from tock_client.flows.user import User
from tock_client.library.client import Client
from tock_client.library.tasks import background
from tock_client.profile.tickets import Ticket
from tock_client.words.language import _
from tock_protocol.errors import TockError
from tock_protocol.network import Address


class _GuestServer(OneServer):
    is_relayed = True

    def __init__(self, server: Running, guest: Guest, bound: Address) -> None:
        super().__init__(server.address, server.server, server.fingerprint)
        self._guest, self._bound = guest, bound

    @asynccontextmanager
    async def connect(
        self, ticket: Ticket, on_link_change: Callable[[bool], None] | None = None
    ) -> AsyncIterator[Client]:
        async with super().connect(ticket, on_link_change) as client, background() as nursery:
            if "sleep" in client.features:
                nursery.start_soon(self._tell_of_sleep, client)
            yield client

    async def _tell_of_sleep(self, client: Client) -> NoReturn:
        told = False
        while True:
            while self._guest.asleep == told:
                await self._guest.stirred.wait()
            with suppress(TockError):  # the library says it again when the link is back
                await client.sleep(told := self._guest.asleep)

    def page_address(self) -> str:
        """The one by which this guest came, unless that works only on this machine."""
        visitor = self._guest.visitor
        local = visitor.host.startswith(("localhost", "127.", "[::1]"))
        return address_for_phones(self._bound) if local else f"http://{visitor.host}"


async def serve_page(
    listener: socket.socket, server: Running, names: Sequence[str], guests_open_tables: bool
) -> NoReturn:
    bound = Address(*listener.getsockname()[:2])
    passwords, tables = Allowance(*limits.WRONG_PASSWORDS), Allowance(*limits.TABLES_AN_ADDRESS)

    def count_table(address: str) -> None:
        if not tables.spend(address):
            raise TockError("Too many tables have been opened from this device. Wait a minute.")

    async def evening(guest: Guest) -> NoReturn:
        _cookie, shared, address, *_rest = guest.visitor
        settings = guest.profile.settings
        kind = SharedConsole if shared else PageConsole
        console = kind(settings, guest.display, passwords, address)
        user = User(console, guest.profile, _GuestServer(server, guest, bound))
        opening = partial(count_table, address) if guests_open_tables else None
        lounge = Lounge(user, server, watch=shared, opening=opening)
        if shared:
            settings.name = _("Shared screen")
        if await lounge.come_back():
            await lounge.stay(eager=False)
        while True:
            if not shared:
                await welcome(user, console)
            await lounge.stay(eager=True)

    async with trio.open_nursery() as nursery:
        await serve(page_app(Guests(server.address, evening, nursery), names), listener)
