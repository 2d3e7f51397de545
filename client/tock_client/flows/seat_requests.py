"""A spectator asks for a seat, and the table's owner answers."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import trio

from tock_client.flows.console import Console
from tock_client.flows.menus import Item, Menu
from tock_client.play.live import LiveTable
from tock_client.words.language import _
from tock_client.words.seats import request_in_words, seat_label, seat_lines, teammates
from tock_protocol.messages import events
from tock_protocol.messages.update import SeatInfo, Spectator, Update, View
from tock_protocol.rules.words import plain

T = TypeVar("T")

ASK_SEAT = "ask-seat"  # a server's feature


def is_absent(seat: SeatInfo) -> bool:
    return seat.away or seat.asleep


def seats_to_give(seats: Sequence[SeatInfo]) -> list[SeatInfo]:
    """The free ones, then the bots', then those of people who are not there."""
    open_seats = [seat for seat in seats if not seat.name or seat.bot or is_absent(seat)]
    return sorted(open_seats, key=lambda seat: (is_absent(seat), bool(seat.name)))


def lost_seat(seats: Sequence[SeatInfo], name: str) -> SeatInfo | None:
    """One that waits for somebody of this name, who may have come back on another device."""
    return next((s for s in seats if is_absent(s) and plain(s.name or "") == plain(name)), None)


async def pick_seat_to_give(console: Console, seats: Sequence[SeatInfo]) -> str | None:
    items = [
        Item(seat_label(seat), seat.seat, f"{_absence(seat)} {teammates(seats, seat)}".strip())
        for seat in seats_to_give(seats)
    ]
    return await console.choose(_("Which seat?"), items)


def _absence(seat: SeatInfo) -> str:
    return _("{player} is not here, and would lose it.", player=seat.name) * is_absent(seat)


# The one who asks


def asking_items(table: LiveTable) -> list[Item[str]]:
    view = table.view
    if view.seat or table.trouble or ASK_SEAT not in table.client.features:
        return []
    if is_asking(view):
        return [Item(_("Stop asking for a seat"), "ask")]
    return [ask_item()] if seats_to_give(view.seats) else []


def ask_item() -> Item[str]:
    return Item(_("Ask for a seat"), "ask", _("You watch until the host has answered."))


def is_asking(view: View) -> bool:
    return any(each.asks for each in view.spectators if each.id == view.you)


async def ask_or_withdraw(console: Console, table: LiveTable) -> None:
    if is_asking(table.view):
        await table.client.ask_seat(None)
    elif seat := await pick_seat_to_give(console, table.view.seats):
        await table.client.ask_seat(seat)


def news_for_the_asker(before: View | None, update: Update) -> str:
    asked = before is not None and is_asking(before)
    if is_asking(update.view):
        on_the_board = update.view.state == "playing"
        return (
            "" if asked or on_the_board else _("You have asked for a seat. The host will answer.")
        )
    if asked and update.view.seat:
        return _("The seat is yours.")
    if asked and any(isinstance(event, events.DeclinedSeat) for event in update.events):
        return _("The host has not given you that seat. You can go on watching.")
    return ""


# The one who answers. In a game they have a key for it; between games they are in a menu.


class Answering:
    def __init__(self, console: Console, table: LiveTable) -> None:
        self._console, self._table = console, table
        self._put_off: set[str] = set()  # so that nobody can keep the owner from their menu

    async def menu(self, build: Callable[[], Menu[T]], start: T | None) -> T | None:
        """As `Console.menu`, but that a request for a seat breaks in."""
        table = self._table
        while True:
            with table.only_while(lambda: self._asker() is None):
                if self._asker() is None:
                    return await self._console.menu(build, start)
            if asker := self._asker():
                with self._console.or_notice():
                    await self._answer(asker)

    def _asker(self) -> Spectator | None:
        view = self._table.view
        if not (view.owner and self._console.interactive) or self._table.trouble:
            return None
        return next((s for s in view.spectators if s.asks and s.id not in self._put_off), None)

    async def _answer(self, asker: Spectator) -> None:
        table = self._table
        [seat] = [seat for seat in table.view.seats if seat.seat == asker.asks]
        own = lost_seat([seat], asker.name)
        items = [
            Item(_("Seat {player}", player=asker.name), True, "" if own else _absence(seat)),
            Item(_("Refuse"), False),
        ]
        question = Menu(request_in_words(table.view, asker), items, seat_lines(table.view))
        with table.only_while(lambda: self._asker() == asker):
            if (give := await self._console.menu(lambda: question)) is None:
                self._put_off.add(asker.id)
            elif give:
                await table.client.give_seat(seat.seat, asker.id)
            else:
                await table.client.decline_seat(asker.id)
            if give is not None:
                await trio.sleep_forever()  # until the table shows the answer
