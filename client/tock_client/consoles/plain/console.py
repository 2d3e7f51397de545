"""Menus and questions a line at a time. Nothing here writes an escape sequence."""

import getpass
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from typing import NoReturn, TypeVar

import trio

from tock_client.consoles.plain.playing import help_line, play_by_lines
from tock_client.consoles.plain.replaying import replay_by_lines
from tock_client.consoles.plain.words import command_in
from tock_client.flows.console import Console, EndOfInput, Interrupted, Item, Menu
from tock_client.history.story import Story
from tock_client.library.tasks import background
from tock_client.play.replay import Replay
from tock_client.play.table import Table
from tock_client.profile.settings import Settings
from tock_client.words.language import _
from tock_client.words.lines import Line, say
from tock_client.words.narrator import Narrator
from tock_client.words.results import story_in_words
from tock_protocol.messages.update import Update

T = TypeVar("T")

_LONGEST_LINE = 4096


class PlainConsole(Console):
    spoken = True

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, interactive=sys.stdin is not None and sys.stdin.isatty())
        self._wanted = trio.Event()
        self._secret = False
        self._send, self._receive = trio.open_memory_channel[str | None](0)
        self._on_refresh: Callable[[], None] = lambda: None

    # Lines in and out

    def say(self, text: str) -> None:
        say(text, ascii_only=self.settings.ascii)

    def tell(self, lines: Sequence[Line]) -> None:
        for line in lines:
            self.say(line.text)

    async def read_lines(self) -> NoReturn:
        """A line is read only once it is wanted, and is kept if its question is withdrawn."""
        while True:
            await self._wanted.wait()
            line = await trio.to_thread.run_sync(self._read_line, abandon_on_cancel=True)
            await self._send.send(line)
            self._wanted = trio.Event()

    def _read_line(self) -> str | None:
        if sys.stdin is None:
            return None
        if self._secret and self.interactive:
            try:
                return getpass.getpass("")
            except EOFError:
                return None
        # Unbuffered: a thread that waits inside `sys.stdin` would stop Python from exiting.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as source:
            line = source.readline(_LONGEST_LINE)
        return line.decode("utf-8-sig", "replace").rstrip("\r\n") if line else None

    async def line(self) -> str:
        await trio.lowlevel.checkpoint()
        self._wanted.set()
        with trio.open_signal_receiver(signal.SIGINT) as interrupts:
            async with background() as nursery:

                async def interrupt() -> None:
                    await anext(interrupts)
                    raise Interrupted

                nursery.start_soon(interrupt)
                line = await self._receive.receive()
        if line is None:
            raise EndOfInput
        return line

    def list_choices(self, labels: Sequence[str]) -> None:
        for number, label in enumerate(labels, 1):
            self.say(f"{number}. {label}")

    @staticmethod
    def picked(line: str, count: int) -> int | None:
        word = line.strip().rstrip(".")
        return int(word) - 1 if word.isdecimal() and 1 <= int(word) <= count else None

    # The console

    async def menu(self, build: Callable[[], Menu[T]], start: T | None = None) -> T | None:
        said: list[str] = []
        items: list[Item[T]] = []

        def show() -> None:
            menu = build()
            items[:] = [item for item in menu.items if isinstance(item, Item)]
            lines = _menu_in_words(menu)
            if lines != said:
                said[:] = lines
                self.tell([Line(line) for line in lines])

        self._on_refresh = show
        try:
            show()
            while True:
                if (place := self.picked(line := await self.line(), len(items))) is not None:
                    return items[place].value
                if command_in(line) in ("back", "quit"):
                    return None
                self.say(_("Type a number from 1 to {count}, or 'back'.", count=len(items)))
        finally:
            self._on_refresh = lambda: None

    async def text(self, question: str, default: str = "", *, secret: bool = False) -> str | None:
        self.say(f"{question} [{default}]" if default else question)
        self._secret = secret
        try:
            with _echo_restored() if secret and self.interactive else nullcontext():
                return await self.line() or default
        finally:
            self._secret = False

    async def page(self, title: str, lines: Sequence[Line]) -> None:
        self.tell([Line(title), *lines])
        await trio.lowlevel.checkpoint()

    def notice(self, text: str) -> None:
        self.say(text)

    def busy(self, text: str) -> None:
        self.say(text)

    def refresh(self) -> None:
        self._on_refresh()

    def welcome_to_table(self) -> None:
        self.say(help_line())

    async def play(self, table: Table) -> None:
        await play_by_lines(self, table)

    async def walk(self, table: Table, update: Update) -> None:
        """Moves are told, not shown."""

    def narrate(self, lines: Sequence[Line]) -> None:
        self.tell(lines)

    def call_to_play(self) -> None:
        """The question itself is the call."""

    async def story(self, story: Story, narrator: Narrator) -> None:
        await self.page(_("The story of the game"), story_in_words(story, narrator))

    async def replay(self, replay: Replay) -> None:
        await replay_by_lines(self, replay)


@contextmanager
def _echo_restored() -> Iterator[None]:
    """After Ctrl-C, `getpass` is still waiting in its thread, and never turns the echo back on."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            import termios

            stack.callback(termios.tcsetattr, 0, termios.TCSANOW, termios.tcgetattr(0))
        yield


def _menu_in_words(menu: Menu[object]) -> list[str]:
    lines, number = ["", menu.title, *(line.text for line in menu.aside if line.text)], 0
    for entry in menu.items:
        if isinstance(entry, Item):
            number += 1
            lines.append(f"{number}. {entry.label}" + (f" - {entry.help}" if entry.help else ""))
        elif entry.text:
            lines.append(entry.text)
    return lines
