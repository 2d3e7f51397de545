"""Before a game: who sits where, and under which rules."""

import trio

from tock_client.flows import plan
from tock_client.flows.invitation import Invitation
from tock_client.flows.leaving import ask_before_leaving
from tock_client.flows.menus import Item, Menu
from tock_client.flows.preferences import ask_name
from tock_client.flows.session import Session
from tock_client.library.tasks import background
from tock_client.play.live import LiveTable
from tock_client.words.language import _, listed, yes_or_no
from tock_client.words.lines import Line, heading, shorten
from tock_client.words.rules import level_name, rules_briefly, rules_in_full
from tock_protocol.messages import DEFAULT_LEVEL
from tock_protocol.messages.update import SeatInfo


class Lobby:
    def __init__(self, session: Session, table: LiveTable, level: str | None) -> None:
        self._session = session
        self._table = table
        self._console = session.user.console
        self._client = table.client
        self._level = level or DEFAULT_LEVEL
        self._dealer: str | None = None
        self._cursor: str | None = None
        self._invitation = Invitation(session)

    async def step(self) -> bool:
        """One choice. Whether the player stays."""
        table = self._table
        if not self._console.interactive and not table.view.owner:
            self._console.narrate(self._aside())
            with table.only_while(lambda: not table.view.owner):
                await trio.sleep_forever()
        async with background() as nursery:
            nursery.start_soon(self._invitation.follow)
            self._cursor = await self._console.menu(self._menu, self._cursor)
        if self._cursor in (None, "leave"):
            return await ask_before_leaving(self._session, table)
        with self._console.or_notice():
            await self._do(self._cursor)
        return True

    def _menu(self) -> Menu[str]:
        view = self._table.view
        free = any(seat.name is None for seat in view.seats)
        items = []
        if view.owner:
            bots = _("Bots ({level}) take the free seats.", level=level_name(self._level))
            items.append(Item(_("Start the game"), "start", bots if free else ""))
        items.append(Item(_("Read the rules"), "read"))
        if free:
            label = _("Change my seat") if view.seat else _("Take a seat")
            items.append(Item(label, "seat", _("Your seat decides who your partners are.")))
        if view.owner:
            youngest = self._table.names.get(self._dealer or "") or _("drawn by lot")
            if free:
                items.append(Item(_("Add a bot"), "bot"))
            if self._others():
                items.append(Item(_("Free a seat"), "remove"))
            items += [
                Item(_("Change the rules"), "rules"),
                Item(
                    _("Youngest: {player}", player=youngest),
                    "dealer",
                    _("The youngest deals first."),
                ),
                Item(_("Hints: {allowed}", allowed=yes_or_no(view.hints)), "hints"),
            ]
        items += [Item(_("Change my name"), "name"), Item(_("Leave"), "leave")]
        return Menu(view.name, items, self._aside(), page=self._session.user.servers.page_address())

    def _aside(self) -> list[Line]:
        table, view = self._table, self._table.view
        lines = [heading(rules_briefly(view.rules)), *map(self._seat_line, view.seats)]
        if view.spectators:
            lines.append(
                Line(_("Watching: {players}", players=listed(s.name for s in view.spectators)))
            )
        lines.append(Line(_("Hints: {allowed}", allowed=yes_or_no(view.hints)), "faint"))
        if self._console.settings.name is None and self._console.interactive:
            lines.append(Line(_("Tell the others who you are with 'Change my name'."), "strong"))
        lines += [Line(warning, "warning") for warning in table.warnings()]
        if table.trouble:
            return [*lines, Line(), Line(table.trouble, "warning")]
        if not view.owner and view.owner_seat:
            waiting = _(
                "Waiting for {player} to start.", player=table.narrator.name(view.owner_seat)
            )
            lines += [Line(), Line(waiting, "strong")]
        return [*lines, Line(), *self._invitation.lines()]

    def _seat_line(self, seat: SeatInfo) -> Line:
        view = self._table.view
        name = shorten(seat.name, 20) if seat.name else _("free")
        notes = [
            _("you") if seat.seat == view.seat else "",
            _("host") if seat.seat == view.owner_seat else "",
            level_name(seat.bot) if seat.bot else "",
            _("away") if seat.away else "",
        ]
        team = _("team {number}", number=seat.team + 1) if view.rules.team_size > 1 else ""
        if said := ", ".join(filter(None, notes)):
            name += f" ({said})"
        text = "  ".join(filter(None, [seat.seat.upper(), team, name]))
        return Line(text, "" if seat.name else "faint", 1, f"strong side-{seat.seat}", hang=3)

    def _others(self) -> list[SeatInfo]:
        view = self._table.view
        return [seat for seat in view.seats if seat.name and seat.seat != view.seat]

    async def _pick_seat(self, title: str, seats: list[SeatInfo]) -> str | None:
        items = [
            Item(self._seat_line(seat).text, seat.seat, self._partners(seat)) for seat in seats
        ]
        return await self._console.menu(lambda: Menu(title, items, self._aside()))

    def _partners(self, seat: SeatInfo) -> str:
        view = self._table.view
        mates = [
            s for s in view.seats if s.team == seat.team and s.seat not in (seat.seat, view.seat)
        ]
        names = [mate.name for mate in mates if mate.name]
        return _("In a team with {players}.", players=listed(names)) if names else ""

    async def _do(self, choice: str | None) -> None:
        console, client, view = self._console, self._client, self._table.view
        free = [seat for seat in view.seats if seat.name is None]
        match choice:
            case "start":
                dealer = self._dealer if self._dealer in self._table.names else None
                await client.start(dealer=dealer, level=self._level)
                await trio.sleep_forever()  # until the table's first deal takes over
            case "read":
                await console.page(_("Rules"), rules_in_full(view.rules, view.resolved))
            case "seat":
                if seat := await self._pick_seat(_("Which seat?"), free):
                    await client.join(client.table or "", seat=seat)
            case "bot":
                if (seat := await self._pick_seat(_("Which seat?"), free)) and (
                    level := await plan.choose_level(console, self._level)
                ):
                    await client.add_bot(level, seat=seat)
            case "remove":
                if seat := await self._pick_seat(_("Which seat?"), self._others()):
                    await client.remove(seat)
            case "rules":
                wanted = plan.Plan(view.rules)
                if await plan.fill_in(
                    self._session.user,
                    wanted,
                    _("Change the rules"),
                    _("Use these rules"),
                    plan.RULES,
                ):
                    await client.configure(wanted.rules)
            case "dealer":
                seated = [seat for seat in view.seats if seat.name]
                youngest = await self._pick_seat(_("Who is the youngest?"), seated)
                self._dealer = youngest or self._dealer
            case "hints":
                await client.configure(hints=not view.hints)
            case "name":
                if name := await ask_name(self._session.user):
                    await client.rename(name)
