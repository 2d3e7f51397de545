"""A menu, as a flow describes it to any console."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec import Struct

from tock_client.words.lines import Line

if TYPE_CHECKING:
    from tock_client.play.scene import Scene

T_co = TypeVar("T_co", covariant=True)


class Item(Struct, Generic[T_co], frozen=True):
    label: str
    value: T_co
    help: str = ""


class Chart(Struct, frozen=True):
    """A team's chance of winning through a game."""

    seat: str  # whose colour it has
    chances: Sequence[float]  # from 0 to 1, evenly spaced
    marks: Mapping[int, str]  # a digit at some of their places: that of an item of the menu
    caption: str


class Menu(Struct, Generic[T_co], frozen=True):
    title: str
    items: Sequence[Item[T_co] | Line]  # lines stand between the items
    aside: Sequence[Line] = ()
    board: "Scene | None" = None  # kept in view behind a short menu
    page: str = ""  # the address by which phones join, to be shown with its QR code
    usual: T_co | None = None  # where the cursor rests until it is moved, if not on the first
    chart: Chart | None = None  # above the rest, which says the same in words
    progress: float | None = None  # of what is being waited for, from 0 to 1

    @property
    def choices(self) -> dict[int, Item[T_co]]:
        """By their place among the items."""
        return {place: item for place, item in enumerate(self.items) if isinstance(item, Item)}

    def place_of(self, value: object) -> int | None:
        """Or else that of the usual choice."""
        choices, wanted = self.choices, (value, self.usual)
        places = [place for each in wanted for place in choices if choices[place].value == each]
        return next(iter(places or choices), None)
