"""A table as it is stored. Later versions must read these, so fields may only be added."""

from collections.abc import Set
from datetime import datetime
from typing import Literal, TypeAlias

from msgspec import Struct

from tock_protocol.messages.events import Event
from tock_protocol.messages.fields import TableSettings
from tock_protocol.record.model import Entry, Heading, Note, Player
from tock_protocol.rules.model import Rules, RuleSet
from tock_server.game.course import Snapshot

Stage: TypeAlias = Literal["lobby", "playing", "over"]


class Occupant(Struct, frozen=True, omit_defaults=True):
    """A person, known by the hash of their token, or a bot."""

    name: str
    player: str | None = None
    bot: str | None = None
    last_act: tuple[int, str] | None = None
    program: bool = False
    knows_wider_rules: bool = False  # as their client last said

    def as_recorded(self) -> Player:
        return Player(self.name, self.bot, self.program)


class GameInfo(Struct, frozen=True):
    id: str
    date: datetime
    opening: str


class Tally(Struct, frozen=True):
    """The games that some teams have finished."""

    teams: tuple[tuple[Player, ...], ...]
    wins: tuple[int, ...]
    games: int


class UndoPoint(Struct, frozen=True):
    """The game as it was just before a person's move."""

    seat: str
    prompt: int
    seq: int
    moves: int
    snapshot: Snapshot
    notes: tuple[Note, ...]


class TableState(Struct, omit_defaults=True):
    """Changed only as a draft, before it is stored."""

    id: str
    name: str
    rules: RuleSet
    resolved: Rules
    password: str | None
    owner: str | None
    seats: dict[str, Occupant]  # the taken ones
    spectators: dict[str, str]  # names by player; the creator is one until seated
    prompts: dict[str, int]  # the open ones, by seat
    settings: TableSettings = TableSettings()
    last_prompt: int = 0
    seq: int = 0
    moves: int = 0  # that stand at this table, in all its games
    paused: bool = False
    game: GameInfo | None = None
    snapshot: Snapshot | None = None
    level: str | None = None  # of the bots that the table adds by itself
    tally: Tally | None = None
    asks: tuple[tuple[str, str], ...] = ()  # a spectator, and the seat that they ask for
    undo: tuple[UndoPoint, ...] = ()  # all of one seat, oldest first
    notes: tuple[Note, ...] = ()  # for the record, which they enter with the next move
    changed_at: int | None = None  # in Unix seconds

    @property
    def stage(self) -> Stage:
        if self.snapshot is None:
            return "lobby"
        return "playing" if self.snapshot.winners is None else "over"

    def seat_of(self, player: str | None) -> str | None:
        for seat, taken in self.seats.items():
            if player and taken.player == player:
                return seat
        return None

    def seat_by_player(self) -> dict[str, str]:
        return {taken.player: seat for seat, taken in self.seats.items() if taken.player}

    def members(self) -> set[str]:
        return {*self.seat_by_player(), *self.spectators}

    def names(self) -> dict[str, str]:
        return {seat: taken.name for seat, taken in self.seats.items()}


class Change(Struct):
    """All that one step at a table writes, in one transaction."""

    state: TableState
    entries: list[Entry]
    events: list[Event]
    arrived: Set[str] = frozenset()
    departed: Set[str] = frozenset()
    finished: Heading | None = None
    erased: bool = False
    rewound_to: int | None = None  # the game's history is cut after this `seq`
