"""Menus and questions a line at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import trio

from tock_client.consoles.plain.commands import Commands, help_line
from tock_client.consoles.plain.lines import StandardLines
from tock_client.consoles.plain.playing import play_by_lines
from tock_client.consoles.plain.replaying import replay_by_lines
from tock_client.consoles.plain.words import command_in, how_to_pick, picked
from tock_client.consoles.qr import page_in_words
from tock_client.flows.console import Console
from tock_client.flows.menus import Item, Menu
from tock_client.history.story import Story
from tock_client.play.replay import Replay
from tock_client.play.table import Table
from tock_client.profile.settings import Settings
from tock_client.words.language import _
from tock_client.words.lines import Line
from tock_client.words.narrator import Narrator
from tock_client.words.results import story_in_words

T = TypeVar("T")


class PlainConsole(Console):
    spoken = True
    adjustable = ("play_forced", "ascii")

    def __init__(self, settings: Settings, lines: StandardLines) -> None:
        super().__init__(settings, interactive=lines.interactive)
        self._lines = lines
        self._on_refresh: Callable[[], None] = lambda: None

    async def menu(self, build: Callable[[], Menu[T]], start: T | None = None) -> T | None:
        said: list[str] = []
        items: list[Item[T]] = []

        def show() -> None:
            menu = build()
            items[:] = menu.choices.values()
            lines = _menu_in_words(menu)
            if lines != said:
                said[:] = lines
                self._lines.tell([Line(line) for line in lines])

        self._on_refresh = show
        try:
            show()
            while True:
                if (place := picked(line := await self._lines.line(), len(items))) is not None:
                    return items[place].value
                if command_in(line) in ("back", "quit"):
                    return None
                if not line.strip() or command_in(line) == "help":
                    self._lines.tell(map(Line, said))
                else:
                    self._lines.say(how_to_pick(len(items)) + " " + _("'back' leaves this menu."))
        finally:
            self._on_refresh = lambda: None

    async def text(self, question: str, default: str = "", *, secret: bool = False) -> str | None:
        self._lines.say(f"{question} [{default}]" if default else question)
        return await (self._lines.secret_line() if secret else self._lines.line()) or default

    async def page(self, title: str, lines: Sequence[Line], *, from_end: bool = False) -> None:
        self._lines.tell([Line(title), *lines])
        await trio.lowlevel.checkpoint()

    def notice(self, text: str) -> None:
        self._lines.say(text)

    def busy(self, text: str) -> None:
        self._lines.say(text)

    def refresh(self) -> None:
        self._on_refresh()

    def welcome_to_table(self) -> None:
        self._lines.say(help_line())

    async def play(self, table: Table) -> None:
        commands = Commands(self._lines, table)
        if self.interactive:
            self._on_refresh = commands.announce_offers
            self.refresh()
        try:
            await play_by_lines(self._lines, table, commands)
        finally:
            self._on_refresh = lambda: None

    def narrate(self, lines: Sequence[Line]) -> None:
        self._lines.tell(lines)

    async def story(self, story: Story, narrator: Narrator) -> None:
        await self.page(_("The story of the game"), story_in_words(story, narrator))

    async def replay(self, replay: Replay) -> bool:
        return await replay_by_lines(self._lines, replay)


def _menu_in_words(menu: Menu[object]) -> list[str]:
    lines, number = ["", menu.title, *(line.text for line in menu.aside if line.text)], 0
    lines += [page_in_words(menu.page)] if menu.page else []
    for entry in menu.items:
        if isinstance(entry, Item):
            number += 1
            lines.append(f"{number}. {entry.label}" + (f" - {entry.help}" if entry.help else ""))
        elif entry.text:
            lines.append(entry.text)
    return lines
