"""The one push: what happened, the table as its receiver may see it, and what they must decide."""

from typing import Annotated

from msgspec import Meta, Struct

from tock_protocol.messages.events import Event
from tock_protocol.messages.fields import Card, Count, Seconds, TableSettings
from tock_protocol.rules.model import Rules, RuleSet, Seat


class SeatInfo(Struct, frozen=True):
    seat: Seat
    team: Count
    name: str | None
    bot: str | None
    connected: bool
    away: bool = False  # a person's seat, while they are disconnected
    stand_in_after: Seconds | None = None
    asleep: bool = False
    program: bool = False


class Spectator(Struct, frozen=True):
    id: str
    name: str
    asks: Seat | None = None  # the seat that they have asked the owner for


class Match(Struct, frozen=True):
    """The games that today's teams have finished at this table."""

    games: Count
    wins: tuple[Count, ...]  # by team
    winners: tuple[Seat, ...] | None  # the team that has won a best of 3 or 5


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
    settings: TableSettings = TableSettings()
    match: Match | None = None  # None only from a server that counts no games
    you: str | None = None  # a spectator's own id
    take_back: int | None = None  # the prompt whose answer the receiver can take back
    time_left: dict[Seat, Seconds] = {}
    overdue: tuple[Seat, ...] = ()  # those for whom the owner can have a bot move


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
