"""What a record holds. The server's store keeps these entries too, so their tags are fixed."""

from datetime import datetime
from typing import Literal, TypeAlias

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


class Player(Struct, frozen=True):
    name: str
    bot: str | None = None  # its level
    program: bool = False  # a client that said that it is no person


class Help(Struct, frozen=True, tag="help"):
    """The seat's next decision was made by a bot, or came after a hint or a take-back."""

    seat: str
    kind: Literal["bot", "hint", "take-back"]
    level: str | None = None  # the bot's


class Handover(Struct, frozen=True, tag="handover"):
    """A seat changes hands, with its cards."""

    seat: str
    before: Player
    after: Player


# Notes say who played and how. They change nothing in the game.
Note: TypeAlias = Help | Handover
Entry: TypeAlias = Shuffle | Deal | Draw | Give | Play | Discard | Fold | Note


class Heading(Struct, frozen=True):
    """Who played what, and how it ended."""

    game: str
    date: datetime
    table: str
    rules: RuleSet
    resolved: Rules
    players: dict[str, Player]  # at the end
    opening: str
    winners: tuple[str, ...]
    you: str | None = None  # the seat of the player whose copy this is
    # By seat, the kinds of help that it had, and `handover`. Read from a file: its writer sums
    # them up from the entries.
    notes: dict[str, tuple[str, ...]] = {}


class Record(Struct, frozen=True):
    heading: Heading
    entries: tuple[Entry, ...]
