"""The server's answers. Each request names the kind of `ok` that it gets."""

import math
from typing import Literal, Self, TypeAlias

from msgspec import Struct

from tock_protocol.errors import TockError
from tock_protocol.messages import LEVELS
from tock_protocol.messages.events import Event
from tock_protocol.messages.fields import Chance, Count, MovePart, Reason, Seconds, TableSettings
from tock_protocol.messages.moments import Moment
from tock_protocol.messages.review import ReviewPage
from tock_protocol.messages.update import SeatInfo
from tock_protocol.rules.model import Rules, RuleSet, Seat

ErrorCode: TypeAlias = Literal[
    "bad_frame",
    "bad_request",
    "unknown_type",
    "unsupported_protocol",
    "wrong_server",
    "bad_token",
    "bad_rules",
    "no_such_table",
    "no_such_game",
    "bad_password",
    "seat_taken",
    "table_full",
    "not_allowed",
    "stale_prompt",
    "illegal_move",
    "limit",
    "storage",
    "internal",
    "replaced",
    "removed",
    "closed",
    "shutdown",
]

# For a limit that lifts only when somebody else goes.
_USUAL_WAIT_SECONDS = 5.0


class Refusal(TockError):
    """What the server raises to answer with an error."""

    def __init__(self, code: ErrorCode, template: str, /, **values: object) -> None:
        super().__init__(template, **values)
        self.code = code
        self.retry_after = _USUAL_WAIT_SECONDS if code == "limit" else None

    def for_now(self, seconds: float) -> Self:
        """Say how long to wait before trying again."""
        self.retry_after = math.ceil(seconds * 100) / 100
        return self


class Error(Struct, frozen=True, tag_field="type", tag="error", omit_defaults=True):
    id: int | None
    code: str
    message: str
    template: str | None = None
    values: dict[str, str] | None = None
    protocols: tuple[int, ...] | None = None
    retry_after: Seconds | None = None


class Ok(Struct, kw_only=True, tag_field="type", tag="ok"):
    id: int


class Welcome(Ok):
    protocol: int
    server: str
    features: tuple[str, ...]
    token: str
    table: str | None
    seat: Seat | None
    damaged: bool = False
    records: tuple[str, ...] = ()
    addresses: tuple[str, ...] = ()
    levels: tuple[str, ...] = LEVELS


class TableInfo(Struct, frozen=True):
    table: str
    name: str
    state: str
    rules: RuleSet
    resolved: Rules
    locked: bool
    seats: tuple[SeatInfo, ...]
    hints: bool = False
    settings: TableSettings = TableSettings()


class TableList(Ok):
    tables: tuple[TableInfo, ...]
    more: Count = 0


class Created(Ok):
    table: str


class Seated(Ok):
    seat: Seat


class NextPart(Struct, frozen=True):
    move: str  # the move so far, with this part
    part: MovePart
    left: Count  # the steps still to spend; at 0 the move is whole


class Previewed(Ok):
    options: tuple[NextPart, ...]
    reason: Reason | None


class OtherHint(Struct, frozen=True):
    move: str
    reason: Reason
    loss: Chance  # of winning, beside the best move


class Hinted(Ok):
    move: str
    reason: Reason
    others: tuple[OtherHint, ...] = ()  # the next best, in order


class Reviewed(Ok):
    review: ReviewPage


class Logged(Ok):
    events: tuple[Event, ...]
    earlier: Count
    seq: Count


class Replayed(Ok):
    moments: tuple[Moment, ...]
    more: bool


class Recorded(Ok):
    text: str
    more: bool
