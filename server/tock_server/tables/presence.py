"""Who is at a table right now, and for whom a bot stands in. None of it outlives a restart."""

from typing import Protocol

from tock_protocol.messages.replies import Refusal
from tock_server.tables.state import TableState


class Link(Protocol):
    """A connection, as a table uses it. Neither call waits."""

    def send(self, message: object) -> None: ...

    def end(self, reason: Refusal) -> None: ...


class Presence:
    def __init__(self, grace: float) -> None:
        self._grace = grace
        self.links: dict[str, Link] = {}
        self.stand_ins: dict[str, str] = {}  # the level of the bot, by absent player
        # Only those who have been here since the table was loaded can be missed.
        self._seen: set[str] = set()
        self.stand_in_at: dict[str, float] = {}

    def arrive(self, player: str, link: Link) -> None:
        self.links[player] = link
        self._seen.add(player)
        self.stand_ins.pop(player, None)

    def stand_in(self, player: str, level: str) -> None:
        self._seen.add(player)
        self.stand_ins[player] = level

    def review(self, state: TableState, now: float) -> None:
        """The grace time runs only while somebody is being kept waiting."""
        seated = state.seat_by_player().keys()
        self._seen &= seated | self.links.keys()
        absent = self._seen - self.links.keys() if state.stage == "playing" else set()
        missed = set() if seated.isdisjoint(self.links) else absent
        # An owner who only watches can ask for a stand-in too.
        wanted = absent if state.owner in self.links else missed
        self.stand_ins = {player: self.stand_ins[player] for player in wanted & {*self.stand_ins}}
        self.stand_in_at = {
            player: self.stand_in_at.get(player, now + self._grace)
            for player in missed - self.stand_ins.keys()
        }

    def acting_owner(self, state: TableState) -> str | None:
        """While the owner is away, the first seated player who is here."""
        if state.owner in self.links:
            return state.owner
        return next((player for player in state.seat_by_player() if player in self.links), None)
