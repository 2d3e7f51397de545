"""What the flows ask of a console: a full screen, a line at a time, or a page."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from tock_client.flows.menus import Item, Menu
from tock_client.history.story import Story
from tock_client.play.replay import Replay
from tock_client.play.table import Table
from tock_client.profile.settings import Settings
from tock_client.words.language import _, explain
from tock_client.words.lines import Line
from tock_client.words.narrator import Narrator
from tock_protocol.errors import TockError
from tock_protocol.messages.update import Update

T = TypeVar("T")


class Console(ABC):
    spoken: bool  # whether cards and moves are told in whole words
    adjustable: tuple[str, ...]  # the settings that mean something here, but name and language

    def __init__(self, settings: Settings, *, interactive: bool) -> None:
        self.settings = settings
        self.interactive = interactive  # false for piped input: one game, and no idle questions
        self.hosting = False  # whether others play on a server of this program

    @abstractmethod
    async def menu(self, build: Callable[[], Menu[T]], start: T | None = None) -> T | None:
        """The value chosen, or None to go back. The menu is built anew at each `refresh`."""

    async def choose(
        self, title: str, items: Sequence[Item[T] | Line], start: T | None = None
    ) -> T | None:
        return await self.menu(lambda: Menu(title, items, usual=start))

    async def confirm(self, question: str) -> bool:
        return bool(await self.choose(question, [Item(_("No"), False), Item(_("Yes"), True)]))

    @abstractmethod
    async def text(self, question: str, default: str = "", *, secret: bool = False) -> str | None:
        """None to go back."""

    @abstractmethod
    async def page(self, title: str, lines: Sequence[Line], *, from_end: bool = False) -> None: ...

    @abstractmethod
    def notice(self, text: str) -> None:
        """Say something in passing, such as why a request was refused."""

    @contextmanager
    def or_notice(self) -> Iterator[None]:
        """A refusal, a lost link or a full disk ends the block and is told. The player stays."""
        try:
            yield
        except TockError as error:
            self.notice(explain(error))

    @abstractmethod
    def busy(self, text: str) -> None:
        """Say what is being waited for."""

    @abstractmethod
    def refresh(self) -> None:
        """Something that is shown has changed."""

    @abstractmethod
    async def play(self, table: Table) -> None:
        """Show the table and take moves, until cancelled or until the player wants its menu."""

    @abstractmethod
    async def story(self, story: Story, narrator: Narrator) -> None: ...

    @abstractmethod
    async def replay(self, replay: Replay) -> bool:
        """True if the player leaves it for the review."""

    # What goes on at a table, for a console that has something to do about it

    def welcome_to_table(self) -> None:  # noqa: B027
        """Say how moves are given here, unless that is always in view."""

    async def walk(self, table: Table, update: Update) -> None:  # noqa: B027
        """Show an update's moves being made, before the table takes it."""

    def narrate(self, lines: Sequence[Line]) -> None:  # noqa: B027
        """Tell what a picture would show."""

    async def settle(self) -> None:  # noqa: B027
        """Wait until a key pressed twice for the player's last move can answer nothing new."""

    def call_to_play(self) -> None:  # noqa: B027
        """It has become the player's turn, or they are nudged."""
