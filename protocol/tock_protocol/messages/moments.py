"""A finished game as a replay shows it: what the table was told, and every hand."""

from msgspec import Struct

from tock_protocol.messages.events import Event
from tock_protocol.messages.fields import Card
from tock_protocol.rules.model import Seat


class Moment(Struct, frozen=True, omit_defaults=True):
    event: Event
    hands: dict[Seat, tuple[Card, ...]]  # after the event, each in order
    card: Card | None = None  # the one given or drawn, which the event keeps secret
    help: tuple[str, ...] = ()  # of a decision: `bot`, `hint`, `take-back`
