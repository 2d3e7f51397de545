"""The pieces that several messages share."""

from typing import Annotated

from msgspec import Meta, Struct

from tock_protocol.rules.model import Seat

Card = Annotated[str, Meta(pattern="^(X|([2-9AJQK]|10)[SHDC])$(?!\\n)", max_length=3)]
Count = Annotated[int, Meta(ge=0, le=2**53)]
Seconds = Annotated[float, Meta(ge=0, le=1e9)]
Chance = Annotated[float, Meta(ge=0, le=1)]
Text = Annotated[str, Meta(max_length=1024)]


class TableSettings(Struct, frozen=True):
    """How a table is run, whatever its rules. `create` and `configure` have the same fields."""

    hints: bool = True
    take_back: bool = False
    best_of: Count = 0  # the games in a match; at 0 they are only counted
    clock: Count = 0  # the seconds for each decision; at 0 there is no limit


class Victim(Struct, frozen=True):
    seat: Seat
    square: str


class MovePart(Struct, frozen=True):
    """One pawn's share of a move, told fully enough to draw it with no rules."""

    kind: str
    seat: Seat  # whose pawn it is, which may not be who plays
    source: str
    target: str
    path: tuple[str, ...]  # the squares stepped on, the target last
    victims: tuple[Victim, ...]
    home: bool  # whether the pawn enters its home
    other: Seat | None  # whose pawn it changes places with
    after: str


class Reason(Struct, frozen=True):
    """Why a card cannot be played, or why a move is hinted."""

    code: str
    message: str
    template: str = ""  # the message, with {player}, {square} and the others left to fill in
    seat: Seat | None = None
    square: str | None = None
    card: Card | None = None
    odds: Count | None = None  # a percentage
    turns: Count | None = None
