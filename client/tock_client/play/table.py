"""A table as one player sees it: what a console shows, and where it sends their moves.

A real table and a lesson are both one of these.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import trio
from msgspec.structs import replace

from tock_client.flows.console import Console
from tock_client.history.story import Story
from tock_client.play.chooser import Chooser, Previewer
from tock_client.words.language import _
from tock_client.words.lines import Line
from tock_client.words.narrator import Narrator, told_apart
from tock_protocol.messages.events import Played
from tock_protocol.messages.update import Prompt, View


class Table(ABC):
    def __init__(self, console: Console, view: View) -> None:
        self.console = console
        self.view = view
        self.seen_at = trio.current_time()
        self.names: dict[str, str] = {}
        self.log: list[Line] = []
        self.last_move: Played | None = None
        self.chooser: Chooser | None = None
        self.trouble: str | None = None  # why play cannot go on; the board is dimmed meanwhile
        self.coaching: list[Line] = []  # a lesson's text
        self.story: Story | None = None
        self._watches: dict[trio.CancelScope, Callable[[], bool]] = {}
        self.show(view)

    @abstractmethod
    async def play(self, move: str) -> None: ...

    @abstractmethod
    async def hint(self) -> tuple[str, str] | None:
        """A good move and its reason. If there is none, the console has been told why."""

    @property
    def narrator(self) -> Narrator:
        view = self.view
        return Narrator(view.resolved, told_apart(self.names), view.seat, self.console.spoken)

    def show(self, view: View) -> None:
        self.view, self.seen_at = view, trio.current_time()
        # The end screen goes on naming those who have left it.
        kept = self.names if view.state == "over" else {}
        self.names = {seat.seat: seat.name for seat in view.seats if seat.name} | kept

    async def prepare(self, view: View, prompt: Prompt, preview: Previewer) -> Chooser:
        previews = {card: await preview(card) for card in dict.fromkeys(view.hand)}
        if prompt.kind == "play" and not any(found.options for found in previews.values()):
            prompt = replace(prompt, kind="listed")  # with no previews, its moves are only listed
        return Chooser(view, prompt, previews, preview)

    def changed(self) -> None:
        for scope, holds in self._watches.items():
            if not holds():
                scope.cancel()
        self.console.refresh()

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

    def waiting_for(self) -> str:
        """What a player with nothing to decide is waiting for."""
        view, narrator = self.view, self.narrator
        if view.paused:
            return _("The game is paused. Any player can resume it from the menu.")
        if view.givers:
            return _("Waiting for {players} to give a card.", players=narrator.people(view.givers))
        return _("Waiting for {player}.", player=narrator.name(view.turn)) if view.turn else ""

    def absences(self) -> str:
        told, narrator = [], self.narrator
        for seat in self.view.seats:
            name = narrator.name(seat.seat)
            if seat.stand_in_after is not None:
                left = max(0, round(seat.stand_in_after - (trio.current_time() - self.seen_at)))
                told.append(
                    _("{player} is away. A bot stands in after {left} s.", player=name, left=left)
                )
            elif seat.away and not seat.bot:
                told.append(_("{player} is not back yet.", player=name))
        return " ".join(told)
