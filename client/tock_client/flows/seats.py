"""What a table's owner can do about its seats, in the lobby and during a game."""

from collections.abc import Sequence

from tock_client.flows.console import Console
from tock_client.flows.menus import Item, Menu
from tock_client.flows.plan import choose_level
from tock_client.flows.seat_requests import is_absent, pick_seat_to_give, seats_to_give
from tock_client.flows.session import Session
from tock_client.play.live import LiveTable
from tock_client.words.language import _
from tock_client.words.rules import level_name
from tock_client.words.seats import seat_label, seat_lines, teammates
from tock_protocol.messages import DEFAULT_LEVEL
from tock_protocol.messages.update import SeatInfo, View

_SEATING = "seating"  # a server's feature


def free_seats(view: View) -> list[SeatInfo]:
    return [seat for seat in view.seats if seat.name is None]


async def pick_seat(
    console: Console,
    table: LiveTable,
    title: str,
    seats: Sequence[SeatInfo],
    but: str | None = None,
) -> str | None:
    """`but` is the seat of whoever is to move there."""
    everyone = table.view.seats
    items = [Item(seat_label(seat), seat.seat, teammates(everyone, seat, but)) for seat in seats]
    return await console.menu(lambda: Menu(title, items, seat_lines(table.view)))


def own_seat_items(view: View) -> list[Item[str]]:
    label = _("Change my seat") if view.seat else _("Take a seat")
    item = Item(label, "sit", _("Your seat decides who your partners are."))
    return [item] if free_seats(view) else []


async def take_free_seat(console: Console, table: LiveTable) -> None:
    view, client = table.view, table.client
    if seat := await pick_seat(console, table, _("Which seat?"), free_seats(view), view.seat):
        await client.join(client.table or "", seat=seat)


class Seats:
    def __init__(self, session: Session, table: LiveTable) -> None:
        self._session, self._table = session, table
        self._console, self._client = session.user.console, table.client
        self._youngest: str | None = None  # a name, since people change seats

    @property
    def dealer(self) -> str | None:
        names = self._table.names
        return next((seat for seat, name in names.items() if name == self._youngest), None)

    async def manage(self) -> None:
        """In a game, one change and back to the board."""
        chosen = None
        while chosen := await self._console.menu(self._menu, chosen):
            with self._console.or_notice():
                await self._do(*chosen.split(" ", 1))
            if self._table.view.state == "playing":
                return

    def _menu(self) -> Menu[str]:
        view = self._table.view
        if view.state == "playing":
            how = _("A newcomer first joins this table to watch, and can then be given a seat.")
            title, items = _("Seats"), [Item(_("Back"), "", how), *self._stand_ins()]
        else:
            title, items = _("Seats and teams"), [Item(_("Done"), ""), *self._between_games()]
        if seats_to_give(view.seats):
            items += [
                Item(_("Give a seat to {player}", player=each.name), f"give {each.id}")
                for each in view.spectators
            ]
        if self._removable():
            in_a_game = view.state == "playing"
            items.append(Item(_("Remove a player") if in_a_game else _("Free a seat"), "remove"))
        return Menu(title, items, seat_lines(view))

    def _stand_ins(self) -> list[Item[str]]:
        until = _("Only until they are back.")
        return [
            Item(_("Let a bot play for {player}", player=seat.name), f"stand-in {seat.seat}", until)
            for seat in self._table.view.seats
            if seat.away and not seat.bot
        ]

    def _between_games(self) -> list[Item[str]]:
        view, level = self._table.view, self._session.ticket.level
        items = own_seat_items(view)
        if _SEATING in self._client.features:
            lot = _("Draw the teams by lot") if view.rules.team_size > 1 else _("Draw seats by lot")
            items = [Item(_("Swap two seats"), "swap"), Item(lot, "draw"), *items]
        if free_seats(view):
            bots = _("Bots: {level}", level=level_name(level)) if level else _("The bots' level")
            items += [
                Item(_("Add a bot"), "bot", _("At the seat and of the level that you choose.")),
                Item(bots, "level", _("Bots take the seats that stay free.")),
            ]
        youngest = self._youngest if self.dealer else _("drawn by lot")
        label = _("Youngest: {player}", player=youngest)
        return [*items, Item(label, "youngest", _("The youngest deals first."))]

    def _removable(self) -> list[SeatInfo]:
        view = self._table.view
        others = [seat for seat in view.seats if seat.name and seat.seat != view.seat]
        return [seat for seat in others if view.state != "playing" or _is_a_person(seat)]

    async def _do(self, choice: str, whom: str = "") -> None:
        console, client, view = self._console, self._client, self._table.view
        match choice:
            case "swap":
                await self._swap()
            case "draw":
                await client.draw_teams()
                if not console.spoken:  # where it is told with the other events
                    console.notice(_("The teams have been drawn by lot."))
            case "sit":
                await take_free_seat(console, self._table)
            case "bot":
                seat = await self._pick(_("Which seat?"), free_seats(view))
                if seat and (level := await self._choose_level()):
                    await client.add_bot(level, seat=seat)
            case "level":
                if level := await self._choose_level():
                    self._session.ticket.level = level
            case "youngest":
                seated = [seat for seat in view.seats if seat.name]
                if seat := await self._pick(_("Who is the youngest?"), seated):
                    self._youngest = self._table.names.get(seat)
            case "stand-in":
                await client.add_bot(seat=whom)
            case "give":
                if seat := await pick_seat_to_give(console, view.seats):
                    await client.give_seat(seat, whom)
            case "remove":
                await self._remove()

    async def _pick(
        self, title: str, seats: Sequence[SeatInfo], but: str | None = None
    ) -> str | None:
        return await pick_seat(self._console, self._table, title, seats, but)

    async def _choose_level(self) -> str | None:
        usual = self._session.ticket.level or DEFAULT_LEVEL
        return await choose_level(self._console, usual, self._client.levels)

    async def _swap(self) -> None:
        table = self._table
        seated = [seat for seat in table.view.seats if seat.name]
        if one := await self._pick(_("Who changes seats?"), seated):
            title = _("Which seat does {player} take?", player=table.narrator.name(one))
            others = [seat for seat in table.view.seats if seat.seat != one]
            if other := await self._pick(title, others, one):
                await self._client.swap_seats(one, other)

    async def _remove(self) -> None:
        table, seats = self._table, self._removable()
        letter = await self._pick(_("Who leaves the table?"), seats)
        for seat in (seat for seat in seats if seat.seat == letter):
            question = (
                _("Remove {player}? A bot takes the seat for good.", player=seat.name)
                if table.view.state == "playing"
                else _("Remove {player} from the table?", player=seat.name)
            )
            agreed = not _is_a_person(seat) or await self._console.confirm(question)
            # Someone else may have sat down there meanwhile.
            if agreed and table.names.get(seat.seat) == seat.name:
                await self._client.remove(seat.seat)


def _is_a_person(seat: SeatInfo) -> bool:
    """A bot may be standing in for them."""
    return not seat.bot or is_absent(seat)
