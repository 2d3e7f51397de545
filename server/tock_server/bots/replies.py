"""The search over the cards that cannot be seen: what the others may do after a move.

A player is taken to play the best card that they hold. With the kinds of card sorted from best to
worst, the chance that a kind is played is the chance of holding it and none before it. That is
exact over every hand they could have, so no hands are drawn at random.
"""

from collections.abc import Iterator

from tock_protocol.board import Position
from tock_server.bots.deck import Hand
from tock_server.bots.planning import Planner

# How much of a reply's effect on one's own plan is believed.
REPLANNING = 0.57
UNLIKELY = 0.01  # a reply that is not worth planning again for


class Replies:
    def __init__(self, planner: Planner, given: str | None) -> None:
        self._planner, self._outlook = planner, planner.outlook
        self._given = given and self._outlook.deck.kind_of[given]
        self._swapping = self._outlook.deck.having("swap", "swap any")

    def expected(self, position: Position, rest: Hand) -> float:
        """The points that the team may expect from everyone else's next turn."""
        outlook, planner = self._outlook, self._planner
        planned = planner.best(position, rest, 1)
        points = 0.0
        for player, cards in outlook.hand_sizes.items():
            if cards and player != outlook.colour:
                for chance, gain, after in self._likely(position, player):
                    points += chance * gain
                    if chance > UNLIKELY and rest and self._upsets(position, after, rest):
                        points += chance * REPLANNING * (planner.best(after, rest, 1) - planned)
        return points

    def _likely(self, position: Position, player: int) -> Iterator[tuple[float, float, Position]]:
        """Each move that the player may make: its chance, the team's gain, and the result."""
        outlook, unseen = self._outlook, self._outlook.unseen
        known = self._given if player == outlook.receiver else None
        friendly = player in outlook.team
        pick = max if friendly else min
        replies = [
            (*pick([(outlook.lead(after), after) for after in moves]), kind)
            for kind in outlook.deck.effects
            if unseen.counts[kind] or kind == known
            if (moves := self._planner.moves(position, player, kind))
        ]
        replies.sort(reverse=friendly)
        now, hidden = outlook.lead(position), outlook.hand_sizes[player] - bool(known)
        better, undecided = 0, 1.0
        for lead, after, kind in replies:
            better += unseen.counts[kind]
            still = 0 if kind == known else unseen.lacks(better, hidden)
            yield undecided - still, lead - now, after
            if not (undecided := still):
                return

    def _upsets(self, before: Position, after: Position, rest: Hand) -> bool:
        """Whether a reply touches one's own pawns, or anything that they could reach."""
        if not self._swapping.isdisjoint(rest):
            return True
        outlook = self._outlook
        changed = outlook.engine.board.pawns(before ^ after)
        for colour in outlook.engine.teams.movable(before, outlook.colour):
            footings = outlook.footings[colour]
            if footings.worth(before) != footings.worth(after):
                return True
            if any(cell in footings.of(before).reach for cell, _ in changed):
                return True
        return False
