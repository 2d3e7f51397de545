"""The evening of a guest of one server, who has no home screen: a phone, or a shared screen."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

import trio

from tock_client.flows import hosting, joining, plan
from tock_client.flows.at_table import sit
from tock_client.flows.joining import TableOffer
from tock_client.flows.menus import Item, Menu
from tock_client.flows.preferences import edit_settings
from tock_client.flows.servers import Running
from tock_client.flows.session import connected
from tock_client.flows.tutorial import learn
from tock_client.flows.user import User
from tock_client.library.discovery import Host
from tock_client.library.tasks import background
from tock_client.profile.tickets import Ticket
from tock_client.words.language import _, explain
from tock_client.words.lines import Line
from tock_protocol.errors import TockError
from tock_protocol.messages.update import View

_Choice: TypeAlias = str | TableOffer | Ticket

_LOOK_EVERY_SECONDS = 2


class Lounge:
    """Where a guest is while at no table."""

    def __init__(
        self, user: User, server: Running, *, watch: bool, opening: Callable[[], None] | None
    ) -> None:
        """`opening` is None if a guest may open no table here, and raises if they may not now."""
        self._user, self._console = user, user.console
        self._server = server
        self._watch = watch
        self._opening = opening
        self._plan = plan.Plan()
        self._host: Host | None = None

    async def come_back(self) -> bool:
        """To the table that the guest was at, with no question. Whether there was one."""
        for ticket in self._tickets():
            host = await self._wait_for_host()
            with self._console.or_notice():
                async with connected(self._user, ticket) as session:
                    if session.first is None:
                        return False
                    if _is_deserted(session.first.view) and host.tables:
                        await session.client.leave()
                        session.stamp(None)
                        return False
                    await sit(session)
            return True
        return False

    async def stay(self, *, eager: bool) -> None:
        """Until the guest goes back. If `eager`, they go unasked to the one open table."""
        while (chosen := await self._choose(eager)) is not None:
            eager = eager and chosen in ("learn", "settings")
            with self._console.or_notice():
                await self._do(chosen)
            # Whoever finds no table left will want the next one.
            eager = eager or not (await self._wait_for_host()).tables

    async def _wait_for_host(self) -> Host:
        while True:
            try:
                self._host = await self._user.servers.ask(self._server.address)
            except TockError as error:
                self._console.busy(explain(error))
                await trio.sleep(_LOOK_EVERY_SECONDS)
            else:
                return self._host

    async def _choose(self, eager: bool) -> _Choice | None:
        await self._wait_for_host()

        async def look_again() -> None:
            while not (eager and self._only_table()):
                await trio.sleep(_LOOK_EVERY_SECONDS)
                with suppress(TockError):
                    self._host = await self._user.servers.ask(self._server.address)
                self._console.refresh()
            nursery.cancel_scope.cancel()

        if not (eager and self._only_table()):
            async with background() as nursery:
                nursery.start_soon(look_again)
                return await self._console.menu(self._menu)
        return self._only_table()

    def _tickets(self) -> list[Ticket]:
        return self._user.profile.free_tickets(lambda t: t.server == self._server.server)[:1]

    def _ways_in(self) -> list[Item[_Choice]]:
        host = self._host
        seats = {ticket.table: ticket for ticket in self._tickets() if ticket.seated}
        return [
            joining.seat_item(seats[info.table])
            if info.table in seats
            else joining.table_item(host, info, self._user.profile.name, watch=self._watch)
            for info in (host.tables if host else ())
            if host
        ]

    def _only_table(self) -> _Choice | None:
        """Nobody lands unasked among the spectators."""
        ways = [item.value for item in self._ways_in()]
        fit = [way for way in ways if not isinstance(way, TableOffer) or way.watch == self._watch]
        fit = [way for way in fit if not isinstance(way, TableOffer) or way.awaited] or fit
        return fit[0] if len(fit) == 1 else None

    def _menu(self) -> Menu[_Choice]:
        items = self._ways_in()
        title = _("Which table?") if items else _("No table is open yet")
        aside = [] if items else [Line(_("This page goes to the next table that opens."))]
        if self._watch:
            return Menu(
                title, items, aside, page="" if items else self._user.servers.page_address()
            )
        if self._opening:
            items.append(Item(_("Open a table here"), "open"))
        items += [Item(_("Learn to play"), "learn"), Item(_("Settings"), "settings")]
        return Menu(title, items, aside)

    async def _do(self, chosen: _Choice) -> None:
        user = self._user
        self._plan.features = self._host.features if self._host else ()
        if not isinstance(chosen, str):
            await joining.take(user, chosen)
        elif chosen == "learn":
            await learn(user)
        elif chosen == "settings":
            await edit_settings(user)
        elif self._opening and await plan.fill_in(
            user, self._plan, _("Host a table"), _("Open the table"), plan.AT_A_CLUB
        ):
            self._opening()
            await hosting.host_on(user, self._plan, self._server.address)


def _is_deserted(view: View) -> bool:
    """As the table of an earlier evening is."""
    others = (seat for seat in view.seats if seat.seat != view.seat and not seat.bot)
    return view.state == "over" and not any(seat.connected for seat in others)
