"""What passes between the page's script and its server, as JSON. Both ends ship together."""

from typing import NamedTuple, TypeAlias

from msgspec import Struct


class Drawn(NamedTuple):
    html: str
    title: str = "Tock"


class Picture(Struct):
    number: int
    html: str
    title: str
    language: str
    theme: str
    lost: str  # what to say if the link is lost


class Walk(Struct):
    """A pawn of the picture, and the way by which it has come to where it is."""

    pawn: str
    points: list[tuple[float, float]]
    delay: int  # in milliseconds
    duration: int


class Told(Struct, omit_defaults=True):
    picture: Picture | None = None
    walks: list[Walk] = []
    say: list[str] = []  # to a screen reader
    ring: bool = False
    keep: bool = False  # the cookie is out of date
    beat: bool = False  # to be answered with a `Visibility`
    last: bool = False  # the script is not to come back by itself


class Visibility(Struct, tag="visibility"):
    hidden: bool


class Pressed(Struct, tag="key"):
    value: str
    picture: int


class Tapped(Struct, tag="tap"):
    value: str
    picture: int


class Typed(Struct, tag="text"):
    value: str
    picture: int


Answer: TypeAlias = Pressed | Tapped | Typed
