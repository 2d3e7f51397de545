"""Before a game: who sits where, and under which rules."""

import trio

from tock_client.flows import seat_requests, seats, table_settings
from tock_client.flows.house_rules import shelf
from tock_client.flows.house_rules.fields import change_rules
from tock_client.flows.invitation import Invitation
from tock_client.flows.leaving import ask_before_leaving
from tock_client.flows.menus import Item, Menu
from tock_client.flows.preferences import ask_name, edit_settings
from tock_client.flows.session import Session
from tock_client.flows.tutorial import learn
from tock_client.library.tasks import background
from tock_client.play.live import LiveTable
from tock_client.play.overview import score
from tock_client.words.language import _, listed
from tock_client.words.lines import Line, heading
from tock_client.words.rules import level_name, rules_briefly, rules_in_full
from tock_client.words.seats import request_in_words, seat_lines, settings_in_words


class Lobby:
    def __init__(self, session: Session, table: LiveTable) -> None:
        self._session, self._table = session, table
        self._user, self._console, self._client = session.user, session.user.console, table.client
        self._seats = seats.Seats(session, table)
        self._answering = seat_requests.Answering(self._console, table)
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
            chosen = await self._answering.menu(self._menu, self._cursor)
        if chosen in (None, "leave"):
            return await ask_before_leaving(self._session, table)
        # A table comes back to its lobby to change the teams.
        self._cursor = "seats" if chosen == "start" else chosen
        with self._console.or_notice():
            await self._do(chosen)
        return True

    def _menu(self) -> Menu[str]:
        view = self._table.view
        items = self._for_the_owner() if view.owner else self._for_a_guest()
        items.append(Item(_("Change my name"), "name"))
        if not self._user.profile.home:  # who has no home screen to find these on
            items += [Item(_("Learn to play"), "learn"), Item(_("Settings"), "settings")]
        items.append(Item(_("Leave"), "leave"))
        return Menu(view.name, items, self._aside(), page=self._user.servers.page_address())

    def _for_the_owner(self) -> list[Item[str]]:
        view, level = self._table.view, self._session.ticket.level
        bots = _("Bots take the seats that stay free.")
        if level:
            bots = _("Bots ({level}) take the free seats.", level=level_name(level))
        return [
            Item(_("Start the game"), "start", bots if seats.free_seats(view) else ""),
            Item(_("Read the rules"), "read"),
            Item(_("Seats and teams"), "seats", _("Choose partners, and add or remove bots.")),
            Item(_("Change the rules"), "rules"),
            table_settings.settings_item(table_settings.settings_of(view)),
        ]

    def _for_a_guest(self) -> list[Item[str]]:
        table, read = self._table, Item(_("Read the rules"), "read")
        sit, ask = seats.own_seat_items(table.view), seat_requests.asking_items(table)
        keep = shelf.keeping_items(self._user, table.view)
        if table.view.seat or seat_requests.is_asking(table.view):
            return [read, *ask, *sit, *keep]
        return [*(sit or ask), read, *keep]

    def _aside(self) -> list[Line]:
        """What matters least comes last, where a small window cuts it."""
        table, view = self._table, self._table.view
        lines = [heading(rules_briefly(view.rules)), *seat_lines(view)]
        if view.match and view.match.games:
            lines.append(Line(score(view, table.narrator), "strong"))
        lines += [
            Line(warning, "warning") for warning in (table.trouble, *table.warnings()) if warning
        ]
        lines += [Line(request_in_words(view, s), "strong") for s in view.spectators if s.asks]
        if not view.owner and view.owner_seat and not table.trouble:
            owner = table.narrator.name(view.owner_seat)
            lines.append(Line(_("Waiting for {player} to start.", player=owner), "strong"))
        if self._console.settings.name is None and self._console.interactive:
            lines.append(Line(_("Tell the others who you are with 'Change my name'."), "strong"))
        if watching := listed(each.name for each in view.spectators if not each.asks):
            lines.append(Line(_("Watching: {players}", players=watching)))
        lines.append(Line(settings_in_words(table_settings.settings_of(view)), "faint"))
        return lines if table.trouble else [*lines, *self._invitation.lines()]

    async def _do(self, choice: str | None) -> None:
        console, client, table = self._console, self._client, self._table
        match choice:
            case "start":
                await client.start(dealer=self._seats.dealer, level=self._session.ticket.level)
                await trio.sleep_forever()  # until the table's first deal takes over
            case "read":
                await console.page(_("Rules"), rules_in_full(table.view.rules, table.view.resolved))
            case "seats":
                await self._seats.manage()
            case "sit":
                await seats.take_free_seat(console, table)
            case "ask":
                await seat_requests.ask_or_withdraw(console, table)
            case "rules":
                await change_rules(self._user, table)
            case "keep":
                await shelf.keep(self._user, table.view)
            case "table":
                await table_settings.configure(console, table)
            case "name":
                if name := await ask_name(self._user):
                    await client.rename(name)
            case "learn":
                await learn(self._user)
            case "settings":
                await edit_settings(self._user)
