"""A table as one player sees it: its state, and where their moves go.

A real table and a lesson are both one of these.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import trio

from tock_client.history.story import Story
from tock_client.play.chooser import Chooser
from tock_client.play.journal import Journal
from tock_client.play.keys import Binding
from tock_client.profile.settings import Settings
from tock_client.words.language import _
from tock_client.words.lines import Line
from tock_client.words.narrator import Narrator, told_apart
from tock_protocol.messages.fields import Reason
from tock_protocol.messages.update import View


class Reader(NamedTuple):
    """Whom a table is told to."""

    settings: Settings
    spoken: bool
    on_change: Callable[[], None]


class Hint(NamedTuple):
    move: str
    reason: Reason
    loss: float = 0  # of the chance of winning, beside the best move


class Table(ABC):
    names_squares = False  # whether its coaching does

    def __init__(self, reader: Reader, view: View) -> None:
        self.reader = reader
        self.view = view
        self.seen_at = trio.current_time()
        self.names: dict[str, str] = {}
        self.journal = Journal()
        self.chooser: Chooser | None = None
        self.trouble: str | None = None  # why play cannot go on; the board is dimmed meanwhile
        self.coaching: list[Line] = []  # a lesson's text
        self.story: Story | None = None
        self._watches: dict[trio.CancelScope, Callable[[], bool]] = {}
        self.show(view)

    @abstractmethod
    async def play(self, move: str) -> None: ...

    @abstractmethod
    async def hints(self) -> list[Hint]:
        """The best moves, the best first."""

    def offers(self) -> list[Binding]:
        """What the player can do now, besides choosing a move."""
        return []

    @property
    def narrator(self) -> Narrator:
        view, (settings, spoken, _on_change) = self.view, self.reader
        return Narrator(view.resolved, told_apart(self.names), view.seat, spoken, settings.notation)

    def show(self, view: View) -> None:
        self.view, self.seen_at = view, trio.current_time()
        # The end screen goes on naming those who have left it.
        kept = self.names if view.state == "over" else {}
        self.names = {seat.seat: seat.name for seat in view.seats if seat.name} | kept

    def changed(self) -> None:
        for scope, holds in self._watches.items():
            if not holds():
                scope.cancel()
        self.reader.on_change()

    @contextmanager
    def only_while(self, holds: Callable[[], bool]) -> Iterator[trio.CancelScope]:
        """Cancel the block when a change at the table makes this false."""
        with trio.CancelScope() as scope:
            self._watches[scope] = holds
            if not holds():
                scope.cancel()
            try:
                yield scope
            finally:
                del self._watches[scope]

    @property
    def counts_down(self) -> bool:
        return bool(self.view.time_left) or any(seat.stand_in_after for seat in self.view.seats)

    def left_of(self, seconds: float) -> int:
        """Of a time that the view gave."""
        return max(0, round(seconds - (trio.current_time() - self.seen_at)))

    def waiting_for(self) -> str:
        """What a player with nothing to decide is waiting for."""
        view, narrator = self.view, self.narrator
        if view.paused:
            return _("The game is paused. Any player can resume it from the menu.")
        if givers := [seat for seat in view.givers if seat != view.seat]:
            return _("Waiting for {players} to give a card.", players=narrator.people(givers))
        if view.turn in (None, view.seat):
            return ""
        return _("Waiting for {player}.", player=narrator.name(view.turn))

    def absences(self) -> str:
        told, narrator = [], self.narrator
        for seat in self.view.seats:
            name = narrator.name(seat.seat)
            if seat.stand_in_after is not None:
                left = self.left_of(seat.stand_in_after)
                told.append(
                    _("{player} is away. A bot stands in after {left} s.", player=name, left=left)
                )
            elif seat.away and not seat.bot:
                told.append(_("{player} is not back yet.", player=name))
        return " ".join(told)
