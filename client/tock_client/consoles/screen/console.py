"""Menus, pages and questions on the full screen."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from tock_client.consoles.screen.drawing.canvas import Canvas
from tock_client.consoles.screen.drawing.chart import draw_story
from tock_client.consoles.screen.drawing.pages import (
    draw_menu,
    draw_message,
    draw_page,
    draw_row_of_items,
    framed,
)
from tock_client.consoles.screen.drawing.table import draw_table
from tock_client.consoles.screen.playing import TableScreen
from tock_client.consoles.screen.replaying import show_replay
from tock_client.consoles.screen.scenes import resting_scene
from tock_client.consoles.screen.terminal import Key, Terminal
from tock_client.flows.console import Console, Item, Menu
from tock_client.history.story import Story
from tock_client.play.replay import Replay
from tock_client.play.table import Table
from tock_client.profile.settings import Settings
from tock_client.words.language import _
from tock_client.words.lines import Line
from tock_client.words.narrator import Narrator
from tock_protocol.messages.update import Update

T = TypeVar("T")

_BACKWARD, _FORWARD = ("up", "left"), ("down", "right", "tab")
_SCROLL = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15, " ": 15}
_SCROLL |= {"home": -sys.maxsize, "end": sys.maxsize}


class ScreenConsole(Console):
    spoken = False

    def __init__(self, settings: Settings, terminal: Terminal) -> None:
        super().__init__(settings, interactive=True)
        self.terminal = terminal
        self.said = ""  # a notice, shown until the next key
        self._table_screen: TableScreen | None = None

    async def key(self) -> Key:
        key = await self.terminal.key()
        self.said = ""
        return key

    async def menu(self, build: Callable[[], Menu[T]], start: T | None = None) -> T | None:
        cursor = start  # a value, not a place, so that it stays put while the menu changes

        def look() -> tuple[Menu[T], dict[int, Item[T]], int | None]:
            menu = build()
            items = {place: item for place, item in enumerate(menu.items) if isinstance(item, Item)}
            places = [place for place, item in items.items() if item.value == cursor]
            return menu, items, next(iter(places or items), None)

        def picture(columns: int, rows: int) -> Canvas:
            menu, items, chosen = look()
            tip = "" if chosen is None else items[chosen].help
            said = Line(self.said, "warning") if self.said else Line(tip)
            if menu.board is None:
                return draw_menu(menu, chosen, said, columns, rows)
            scene = resting_scene(menu.board)
            last = said if said.text else Line(_("←→ choose   Enter confirm"), "faint")
            scene.footer = [Line(menu.title, "heading"), Line(), last]
            draw_row_of_items(canvas := draw_table(scene, columns, rows), menu, chosen)
            return canvas

        self.terminal.show(picture)
        while (key := await self.key()) != "escape":
            _menu, items, chosen = look()
            if isinstance(key, tuple) and key[0] == "item" and key[1] in items:
                return items[int(key[1])].value
            if chosen is not None and key in ("enter", " "):
                return items[chosen].value
            if chosen is not None and key in (*_BACKWARD, *_FORWARD):
                places = list(items)
                place = places.index(chosen) + (1 if key in _FORWARD else -1)
                cursor = items[places[place % len(places)]].value
        return None

    async def text(self, question: str, default: str = "", *, secret: bool = False) -> str | None:
        asked, self.said = f"{self.said} {question}".strip(), ""
        picture = partial(draw_message, asked, _("Enter confirm   Esc back"))
        return await self.terminal.read_line(picture, default, secret)

    async def page(self, title: str, lines: Sequence[Line], *, from_end: bool = False) -> None:
        first = sys.maxsize if from_end else 0

        def picture(columns: int, rows: int) -> Canvas:
            nonlocal first
            canvas, first = draw_page(title, lines, first, columns, rows)
            return canvas

        self.terminal.show(picture)
        while (key := await self.key()) not in ("enter", "escape", "?", "l", "L"):
            first = max(0, first + _SCROLL.get(str(key), 0))

    def notice(self, text: str) -> None:
        self.said = text
        self.refresh()

    def busy(self, text: str) -> None:
        self.terminal.show(lambda columns, rows: draw_message(text, "", columns, rows)[0])

    def refresh(self) -> None:
        self.terminal.refresh()

    def welcome_to_table(self) -> None:
        """The footer shows the keys."""

    async def play(self, table: Table) -> None:
        self.terminal.forget_keys()
        self._table_screen = TableScreen(self, table)
        try:
            await self._table_screen.run()
        finally:
            self._table_screen = None
            self.terminal.set_title("Tock")

    async def walk(self, table: Table, update: Update) -> None:
        if self._table_screen and self.settings.animate:
            await self._table_screen.walk(update)

    def narrate(self, lines: Sequence[Line]) -> None:
        """The table's screen draws its log."""

    def call_to_play(self) -> None:
        if self._table_screen:
            self.terminal.forget_keys()
        if self.settings.bell:
            self.terminal.ring()

    async def story(self, story: Story, narrator: Narrator) -> None:
        def picture(columns: int, rows: int) -> Canvas:
            footer = [Line(_("Enter or Esc back"), "faint")]
            canvas, box = framed(_("The story of the game"), footer, columns, rows)
            draw_story(canvas, box, story, narrator.names)
            return canvas

        self.terminal.show(picture)
        while await self.key() not in ("enter", "escape"):
            pass

    async def replay(self, replay: Replay) -> None:
        await show_replay(self.terminal, replay)
