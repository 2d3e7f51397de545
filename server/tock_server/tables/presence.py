"""Who is at a table right now, and for whom a bot stands in. None of it outlives a restart."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import trio

from tock_protocol.messages.replies import Refusal
from tock_server.tables.state import TableState


@dataclass(slots=True)
class Attendee:
    """A player's connection, as a table uses it. Neither call waits."""

    send: Callable[[object], None]
    end: Callable[[Refusal], None]
    knows_wider_rules: bool
    knows_clock: bool
    program: bool
    asleep: bool


class Presence:
    """A player with no connection is absent. One who sleeps is not, until it is their turn."""

    def __init__(self, grace: float) -> None:
        self._grace = grace
        self.attendees: dict[str, Attendee] = {}
        self.stand_ins: dict[str, str] = {}  # the level of the bot, by player
        self.stand_in_at: dict[str, float] = {}
        # Only those who have been here since the table was loaded can be missed.
        self.seen: set[str] = set()
        self.somebody_sits_awake = False
        self.follows_the_turn = False  # whether a move calls for a `refresh`
        # When an owner who is absent or asleep has been so for the grace time.
        self.owner_missed_at = trio.current_time() + grace
        self._grace_ends: dict[str, float] = {}

    def arrive(self, player: str, attendee: Attendee) -> None:
        self.attendees[player] = attendee
        self.seen.add(player)
        if not attendee.asleep:
            self.stand_ins.pop(player, None)

    def stand_in(self, player: str, level: str) -> None:
        self.seen.add(player)
        self.stand_ins[player] = level

    def is_awake(self, player: str | None) -> bool:
        return player in self.attendees and not self.attendees[player].asleep

    def refresh(self, state: TableState, now: float) -> None:
        """A bot stands in only while somebody is being kept waiting."""
        seat_by_player, here = state.seat_by_player(), self.attendees.keys()
        seated = seat_by_player.keys()
        self.seen &= seated | here
        sleepers = {player for player in seated & here if not self.is_awake(player)}
        self.somebody_sits_awake = bool((seated & here) - sleepers)
        absent = self.seen - here
        inactive = absent | sleepers if state.stage == "playing" else set()
        waiting = (seated & here) - self.stand_ins.keys()
        # An owner who only watches can ask for a stand-in too.
        wanted = inactive if waiting or self.is_awake(state.owner) else set()
        self.stand_ins = {player: self.stand_ins[player] for player in wanted & {*self.stand_ins}}

        awaited = {player for player in sleepers if seat_by_player[player] in state.prompts}
        missed = (inactive & absent if waiting else set()) | awaited
        # A sleeper's time runs on while those who wait doze off in their turn.
        self._grace_ends = {
            player: self._grace_ends.get(player, now + self._grace)
            for player in missed - self.stand_ins.keys()
        }
        self.stand_in_at = {
            player: due
            for player, due in self._grace_ends.items()
            if player in absent or self.somebody_sits_awake
        }
        self.follows_the_turn = bool(sleepers or self.stand_in_at)
        self.owner_missed_at = (
            math.inf if self.is_awake(state.owner) else min(self.owner_missed_at, now + self._grace)
        )

    def acting_owner(self, state: TableState) -> str | None:
        """A seated player, while the owner is absent or has slept for the grace time."""
        owner_is_here = state.owner in self.attendees
        if owner_is_here and (
            self.is_awake(state.owner) or trio.current_time() < self.owner_missed_at
        ):
            return state.owner
        here = [player for player in state.seat_by_player() if player in self.attendees]
        candidates = [*filter(self.is_awake, here), *([state.owner] if owner_is_here else here)]
        return next(iter(candidates), None)
