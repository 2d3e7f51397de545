"""What just happened at a table. Events are public: everyone there gets the same ones."""

from typing import TypeAlias

from msgspec import Struct

from tock_protocol.messages.fields import Card, Count, MovePart
from tock_protocol.rules.model import Seat


class _Event(Struct, frozen=True, tag_field="type"):
    pass


class Joined(_Event, tag="join"):
    seat: Seat
    name: str


class Watching(_Event, tag="watch"):
    name: str


class Left(_Event, tag="leave"):
    seat: Seat | None
    name: str


class Away(_Event, tag="away"):
    seat: Seat


class Back(_Event, tag="back"):
    seat: Seat


class StoodIn(_Event, tag="stand_in"):
    seat: Seat


class Configured(_Event, tag="configure"):
    pass


class Paused(_Event, tag="pause"):
    seat: Seat
    paused: bool


class Started(_Event, tag="start"):
    position: str


class Shuffled(_Event, tag="shuffle"):
    pass


class Dealt(_Event, tag="deal"):
    dealer: Seat
    count: Count
    number: Count


class Gave(_Event, tag="give"):
    seat: Seat
    to: Seat


class Played(_Event, tag="play"):
    seat: Seat
    card: Card
    move: str
    parts: tuple[MovePart, ...]
    position: str
    bot: bool = False


class Discarded(_Event, tag="discard"):
    seat: Seat
    card: Card
    skipped: bool = False
    bot: bool = False


class Folded(_Event, tag="fold"):
    seat: Seat
    cards: tuple[Card, ...]
    bot: bool = False


class Drew(_Event, tag="draw"):
    seat: Seat


class Ended(_Event, tag="over"):
    winners: tuple[Seat, ...]


class Reopened(_Event, tag="reopen"):
    pass


class Stalled(_Event, tag="stall"):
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
    | Stalled
)
