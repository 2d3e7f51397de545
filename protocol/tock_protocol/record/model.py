"""What a record holds. The server's store keeps these entries too, so their tags are fixed."""

from datetime import datetime
from typing import TypeAlias

from msgspec import Struct

from tock_protocol.errors import TockError
from tock_protocol.rules.model import Rules, RuleSet


class RecordError(TockError):
    """A record that cannot be read."""


class Shuffle(Struct, frozen=True, tag="shuffle"):
    """The cards laid down go back into the stock."""


class Deal(Struct, frozen=True, tag="deal"):
    dealer: str
    hands: dict[str, tuple[str, ...]]


class Draw(Struct, frozen=True, tag="draw"):
    seat: str
    card: str


class Give(Struct, frozen=True, tag="give"):
    seat: str
    card: str


class Play(Struct, frozen=True, tag="play"):
    seat: str
    move: str
    position: str


class Discard(Struct, frozen=True, tag="discard"):
    seat: str
    card: str


class Fold(Struct, frozen=True, tag="fold"):
    seat: str


Entry: TypeAlias = Shuffle | Deal | Draw | Give | Play | Discard | Fold


class Player(Struct, frozen=True):
    name: str
    bot: str | None = None


class Heading(Struct, frozen=True):
    """Who played what, and how it ended."""

    game: str
    date: datetime
    table: str
    rules: RuleSet
    resolved: Rules
    players: dict[str, Player]
    opening: str
    winners: tuple[str, ...]
    you: str | None = None  # the seat of the player whose copy this is


class Record(Struct, frozen=True):
    heading: Heading
    entries: tuple[Entry, ...]
