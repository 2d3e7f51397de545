"""A table as it is stored. Later versions must read these, so fields may only be added."""

from collections.abc import Set
from datetime import datetime
from typing import Literal

from msgspec import Struct

from tock_protocol.messages.events import Event
from tock_protocol.record.model import Entry, Heading
from tock_protocol.rules.model import Rules, RuleSet
from tock_server.game.course import Snapshot


class Occupant(Struct, frozen=True, omit_defaults=True):
    """A person, known by the hash of their token, or a bot."""

    name: str
    player: str | None = None
    bot: str | None = None
    last_act: tuple[int, str] | None = None


class GameInfo(Struct, frozen=True):
    id: str
    date: datetime
    opening: str


class TableState(Struct):
    """Changed only as a draft, before it is stored."""

    id: str
    name: str
    rules: RuleSet
    resolved: Rules
    password: str | None
    hints: bool
    owner: str | None
    seats: dict[str, Occupant]  # the taken ones
    spectators: dict[str, str]  # names by player; the creator is one until seated
    prompts: dict[str, int]  # the open ones, by seat
    last_prompt: int = 0
    seq: int = 0
    moves: int = 0  # made at this table, in all its games
    paused: bool = False
    game: GameInfo | None = None
    snapshot: Snapshot | None = None

    @property
    def stage(self) -> Literal["lobby", "playing", "over"]:
        if self.snapshot is None:
            return "lobby"
        return "playing" if self.snapshot.winners is None else "over"

    def seat_by_player(self) -> dict[str, str]:
        return {taken.player: seat for seat, taken in self.seats.items() if taken.player}

    def members(self) -> set[str]:
        return {*self.seat_by_player(), *self.spectators}


class Change(Struct):
    """All that one step at a table writes, in one transaction."""

    state: TableState
    entries: list[Entry]
    events: list[Event]
    arrived: Set[str] = frozenset()
    departed: Set[str] = frozenset()
    finished: Heading | None = None
    erased: bool = False
