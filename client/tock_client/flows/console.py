"""What the flows ask of a console, whether it is a full screen or a line at a time."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec import Struct

from tock_client.profile.settings import Settings
from tock_client.words.language import _
from tock_client.words.lines import Line

if TYPE_CHECKING:
    from tock_client.history.story import Story
    from tock_client.play.replay import Replay
    from tock_client.play.table import Table
    from tock_client.words.narrator import Narrator
    from tock_protocol.messages.update import Update

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")


class Interrupted(Exception):
    """Ctrl-C. At a table it leads to a question; anywhere else it quits."""


class EndOfInput(Exception):
    """Nobody is there to answer any more."""


class Item(Struct, Generic[T_co], frozen=True):
    label: str
    value: T_co
    help: str = ""


class Menu(Struct, Generic[T_co], frozen=True):
    title: str
    items: Sequence[Item[T_co] | Line]  # lines stand between the items
    aside: Sequence[Line] = ()
    board: "Table | None" = None  # kept in view behind a short menu


class Console(ABC):
    # Whether cards and moves are told in whole words.
    spoken: bool

    def __init__(self, settings: Settings, *, interactive: bool) -> None:
        self.settings = settings
        self.interactive = interactive  # false for piped input: one game, and no idle questions

    @abstractmethod
    async def menu(self, build: Callable[[], Menu[T]], start: T | None = None) -> T | None:
        """The value chosen, or None to go back. The menu is built anew at each `refresh`."""

    async def choose(
        self, title: str, items: Sequence[Item[T] | Line], start: T | None = None
    ) -> T | None:
        return await self.menu(lambda: Menu(title, items), start)

    async def confirm(self, question: str) -> bool:
        return bool(await self.choose(question, [Item(_("No"), False), Item(_("Yes"), True)]))

    @abstractmethod
    async def text(self, question: str, default: str = "", *, secret: bool = False) -> str | None:
        """None to go back."""

    @abstractmethod
    async def page(self, title: str, lines: Sequence[Line]) -> None: ...

    @abstractmethod
    def notice(self, text: str) -> None:
        """Say something in passing, such as why a request was refused."""

    @abstractmethod
    def busy(self, text: str) -> None:
        """Say what is being waited for."""

    @abstractmethod
    def refresh(self) -> None:
        """Something that is shown has changed."""

    @abstractmethod
    def welcome_to_table(self) -> None:
        """Say how moves are given here, unless that is always in view."""

    @abstractmethod
    async def play(self, table: "Table") -> None:
        """Show the table and take moves, until cancelled or until the player wants its menu."""

    @abstractmethod
    async def walk(self, table: "Table", update: "Update") -> None:
        """Show an update's moves being made, before the table takes it."""

    @abstractmethod
    def narrate(self, lines: Sequence[Line]) -> None:
        """These lines have just been added to the table's log."""

    @abstractmethod
    def call_to_play(self) -> None:
        """It has become the player's turn."""

    @abstractmethod
    async def story(self, story: "Story", narrator: "Narrator") -> None: ...

    @abstractmethod
    async def replay(self, replay: "Replay") -> None: ...
