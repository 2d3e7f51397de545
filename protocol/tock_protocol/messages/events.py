"""What just happened at a table. Events are public: everyone there gets the same ones."""

from typing import TypeAlias

from msgspec import Struct

from tock_protocol.messages.fields import Card, Count, MovePart
from tock_protocol.rules.model import Seat


class _Event(Struct, frozen=True, tag_field="type"):
    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class Joined(_Event, frozen=True, tag="join"):
    seat: Seat
    name: str


class Watching(_Event, frozen=True, tag="watch"):
    name: str


class Left(_Event, frozen=True, tag="leave"):
    seat: Seat | None
    name: str


class Away(_Event, frozen=True, tag="away"):
    seat: Seat


class Back(_Event, frozen=True, tag="back"):
    seat: Seat


class StoodIn(_Event, frozen=True, tag="stand_in"):
    seat: Seat


class Configured(_Event, frozen=True, tag="configure"):
    pass


class Paused(_Event, frozen=True, tag="pause"):
    seat: Seat
    paused: bool


class Started(_Event, frozen=True, tag="start"):
    position: str


class Shuffled(_Event, frozen=True, tag="shuffle"):
    pass


class Dealt(_Event, frozen=True, tag="deal"):
    dealer: Seat
    count: Count
    number: Count


class Gave(_Event, frozen=True, tag="give"):
    seat: Seat
    to: Seat


class Played(_Event, frozen=True, tag="play"):
    seat: Seat
    card: Card
    move: str
    parts: tuple[MovePart, ...]
    position: str
    bot: bool = False


class Discarded(_Event, frozen=True, tag="discard"):
    seat: Seat
    card: Card
    skipped: bool = False
    bot: bool = False


class Folded(_Event, frozen=True, tag="fold"):
    seat: Seat
    cards: tuple[Card, ...]
    bot: bool = False


class Drew(_Event, frozen=True, tag="draw"):
    seat: Seat


class Ended(_Event, frozen=True, tag="over"):
    winners: tuple[Seat, ...]


class Reopened(_Event, frozen=True, tag="reopen"):
    pass


class TookBack(_Event, frozen=True, tag="take_back"):
    seat: Seat
    moves: Count  # the player's own, and the bots' since
    position: str


class Nudged(_Event, frozen=True, tag="nudge"):
    seat: Seat
    by: str  # a name


class MovedFor(_Event, frozen=True, tag="move_for"):
    """A bot makes the move that follows for a person who is slow."""

    seat: Seat
    cause: str  # "clock" or "owner"


class AskedSeat(_Event, frozen=True, tag="ask_seat"):
    seat: Seat
    name: str


class DeclinedSeat(_Event, frozen=True, tag="decline_seat"):
    seat: Seat
    name: str


class DrewTeams(_Event, frozen=True, tag="draw_teams"):
    pass


class Stalled(_Event, frozen=True, tag="stall"):
    """A bot's move could not be stored. It is tried again."""

    message: str


Event: TypeAlias = (
    Joined
    | Watching
    | Left
    | Away
    | Back
    | StoodIn
    | Configured
    | Paused
    | Started
    | Shuffled
    | Dealt
    | Gave
    | Played
    | Discarded
    | Folded
    | Drew
    | Ended
    | Reopened
    | TookBack
    | Nudged
    | MovedFor
    | AskedSeat
    | DeclinedSeat
    | DrewTeams
    | Stalled
)
