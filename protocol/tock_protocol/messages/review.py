"""A finished game, as the coach judges it. It comes in pages, so that progress can be shown."""

from typing import Annotated

from msgspec import Meta, Struct

from tock_protocol.messages.fields import Card, Chance, Count, MovePart, Reason, Text
from tock_protocol.rules.model import Seat


class Detail(Struct, frozen=True):
    """All that it takes to show a decision again, as its seat saw it."""

    kind: str  # as a prompt has it
    reason: Reason  # what the best move has, that the one played has not
    position: str
    hand: tuple[Card, ...]
    hand_sizes: dict[Seat, Count]
    discards: tuple[Card, ...]
    given: Card | None  # to the teammate, who still holds it
    parts: tuple[MovePart, ...]
    best_parts: tuple[MovePart, ...]


class Decision(Struct, frozen=True):
    number: Count  # among the decisions of the game, from 0
    deal: Count
    seat: Seat
    move: str
    best: str
    chance: Chance  # that the seat's team wins, after `move`
    loss: Chance  # the chance after `best`, less that
    forced: bool
    stand_in: bool  # made by a bot for a person, or by someone who held the seat earlier
    hinted: bool
    mistake: bool
    blunder: bool  # a grave mistake
    detail: Detail | None  # of a mistake, or of a move tried again


class Luck(Struct, frozen=True):
    """What the cards dealt or drawn added to each team's chance."""

    deal: Count
    teams: tuple[Annotated[float, Meta(ge=-1, le=1)], ...]


class ReviewPage(Struct, frozen=True, tag="page"):
    pages: Count  # in the whole review
    decisions: tuple[Decision, ...]
    luck: tuple[Luck, ...]


class Retry(Struct, frozen=True):
    """A move to be judged in place of the one that was played."""

    number: Count
    move: Text
