"""What the consoles that show a board have in common: all but the drawing."""

import math
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import TypeVar

import trio

from tock_client.flows.console import Console
from tock_client.flows.menus import Menu
from tock_client.play import keys
from tock_client.play.controls import Controls
from tock_client.play.journal import TURNS
from tock_client.play.keys import STEP, Key, dispatch
from tock_client.play.overview import told
from tock_client.play.replay import REVIEW, Replay
from tock_client.play.scene import Scene
from tock_client.play.table import Table
from tock_client.profile.settings import Settings
from tock_client.words.board import cards_on_the_table
from tock_client.words.language import _
from tock_client.words.lines import Line, heading, row
from tock_client.words.rules import cards_in_full
from tock_protocol.messages.events import Ended, Gave, Played
from tock_protocol.messages.update import Update

T = TypeVar("T")

# A second press within this time is a slip of the finger.
_SLIP_SECONDS = 0.35
_SECONDS_A_REPLAYED_MOVE = 0.9


class PicturedConsole(Console):
    spoken = False

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, interactive=True)
        self.said = ""  # a notice, shown until the next key
        self._controls: Controls | None = None  # while a table is in view
        self._settled_at = -math.inf

    @abstractmethod
    def show(self, scene: Callable[[], Scene]) -> None:
        """Draw it now, and anew at each `refresh`, until something else is shown."""

    @abstractmethod
    def show_menu(self, look: Callable[[], tuple[Menu[object], object]]) -> None:
        """The same for a menu, and the value that its cursor is on."""

    @abstractmethod
    async def next_key(self) -> Key: ...

    @abstractmethod
    def forget_keys(self) -> None:
        """Drop those that have been pressed and not yet taken."""

    @abstractmethod
    async def animate(self, scene: Scene, moves: Sequence[Played]) -> None:
        """Walk the pawns of these moves, from that picture."""

    @abstractmethod
    def ring(self) -> None: ...

    @abstractmethod
    def legend(self, table: Table) -> list[Line]:
        """For the help: how to point, and what the signs on the board mean."""

    async def key(self) -> Key:
        key = await self.next_key()
        self.said = ""
        self.refresh()
        return key

    def notice(self, text: str) -> None:
        self.said = text
        self.refresh()

    async def menu(self, build: Callable[[], Menu[T]], start: T | None = None) -> T | None:
        cursor, menu = start, build()  # a value, not a place, so it stays put as the menu changes

        def look() -> tuple[Menu[T], T | None]:
            nonlocal menu  # an answer is to the menu that was drawn
            menu = build()
            return menu, cursor

        self.show_menu(look)
        while (key := await self.key()) != "escape":
            items, chosen = menu.choices, menu.place_of(cursor)
            if isinstance(key, tuple) and key[0] == "item" and key[1] in items:
                return items[int(key[1])].value
            if chosen is not None and key in ("enter", " "):
                return items[chosen].value
            if chosen is not None and (step := (STEP | {"tab": 1}).get(str(key))):
                places = list(items)
                cursor = items[places[(places.index(chosen) + step) % len(places)]].value
        return None

    async def play(self, table: Table) -> None:
        controls = Controls(table)
        self.forget_keys()
        while (wanted := await self._use(table, controls)) != "escape":
            if wanted == "l":
                log = told(table.narrator, table.journal.entries)
                lines = [*log, Line(), *cards_on_the_table(table.narrator, table.view)]
                await self.page(_("The game so far"), lines, from_end=True)
            else:
                await self.page(_("Help"), self._help(table))

    async def _use(self, table: Table, controls: Controls) -> str:
        """Until a key asks for another screen."""
        self._controls, wanted = controls, None
        try:
            while not wanted:
                self.show(lambda: self._with_notice(controls.scene()))
                ticking, key = table.counts_down, None
                with (
                    table.only_while(lambda: table.counts_down == ticking),  # noqa: B023
                    trio.move_on_after(1 if ticking else math.inf),
                ):
                    key = await self.key()
                with self.or_notice():
                    wanted = await controls.press(key) if key else None
            return wanted
        finally:
            self._controls = None

    def _with_notice(self, scene: Scene) -> Scene:
        scene.detail = Line(self.said, "warning") if self.said else scene.detail
        return scene

    def _help(self, table: Table) -> list[Line]:
        return [
            *(row(key.sign, key.help, 9) for key in map(keys.Control.worded, keys.EXPLAINED)),
            Line(),
            *self.legend(table),
            Line(),
            heading(_("The cards at this table")),
            *cards_in_full(table.view.resolved),
        ]

    async def walk(self, table: Table, update: Update) -> None:
        for event in update.events:
            own = isinstance(event, (*TURNS, Gave)) and event.seat == table.view.seat
            if own or isinstance(event, Ended):
                self._settled_at = trio.current_time() + _SLIP_SECONDS
            elif isinstance(event, TURNS):
                self._settled_at = -math.inf
        moves = [event for event in update.events if isinstance(event, Played)]
        if moves and self._controls and self.settings.animate:
            await self.animate(self._controls.scene(), moves)

    async def settle(self) -> None:
        if trio.current_time() < self._settled_at:
            await trio.sleep_until(self._settled_at)
            self.forget_keys()

    def call_to_play(self) -> None:
        if self._controls:
            self.forget_keys()  # so that what was typed before a turn plays nothing
        if self.settings.bell:
            self.ring()

    async def replay(self, replay: Replay) -> bool:
        while True:
            self.show(replay.scene)
            key: Key = "right"
            with trio.move_on_after(_SECONDS_A_REPLAYED_MOVE if replay.running else math.inf):
                key = await self.key()
            if (binding := await dispatch(replay.bindings(), str(key))) and not binding.run:
                return binding.control.keys == REVIEW.keys
