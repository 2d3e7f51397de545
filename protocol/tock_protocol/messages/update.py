"""The one push: what happened, the table as its receiver may see it, and what they must decide."""

from typing import Annotated

from msgspec import Meta, Struct

from tock_protocol.messages.events import Event
from tock_protocol.messages.fields import Card, Count
from tock_protocol.rules.model import Rules, RuleSet, Seat


class SeatInfo(Struct, frozen=True):
    seat: Seat
    team: Count
    name: str | None
    bot: str | None
    connected: bool
    away: bool = False  # a person's seat, while they are disconnected
    stand_in_after: Annotated[float, Meta(ge=0, le=1e9)] | None = None


class Spectator(Struct, frozen=True):
    id: str
    name: str


class View(Struct, frozen=True):
    state: str
    seat: Seat | None
    seats: tuple[SeatInfo, ...]
    rules: RuleSet
    resolved: Rules
    owner: bool
    paused: bool
    position: str | None
    hand: tuple[Card, ...]
    discards: tuple[Card, ...]
    hand_sizes: dict[Seat, Count]
    dealer: Seat | None
    turn: Seat | None
    winners: tuple[Seat, ...] | None
    name: str = ""
    owner_seat: Seat | None = None
    spectators: tuple[Spectator, ...] = ()
    hints: bool = False
    seeded: bool = False
    game: str | None = None
    deal: Count = 0
    givers: tuple[Seat, ...] = ()
    received: Card | None = None
    skipped: bool = False


class ListedMove(Struct, frozen=True, gc=False):
    move: Annotated[str, Meta(pattern=r"\S")]
    after: str


class Prompt(Struct, frozen=True):
    id: int
    kind: str
    moves: Annotated[tuple[ListedMove, ...], Meta(min_length=1)]


class Update(Struct, frozen=True, tag_field="type", tag="update"):
    table: str
    seq: Count
    events: tuple[Event, ...]
    view: View
    prompt: Prompt | None
