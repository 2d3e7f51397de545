"""The best order in which to play out a hand, if nobody else moved meanwhile.

Others do move, so each later turn counts for less, and a capture planned for later less again.
"""

from operator import itemgetter

from tock_protocol.board import Position
from tock_server.bots.deck import Hand, without
from tock_server.bots.outlook import Outlook
from tock_server.game.card import Moves

LATER = 0.72  # what a point is worth one turn later
LATER_CAPTURE = 0.76
# The coming round's captures are counted again among the replies.
CAUTION_NOW = 0.45
CAUTION_LATER = 0.82
BLOCKING = 7.0
# For each turn that a card is held, since the others' moves may give it a better use.
PATIENCE = {"swap": 7.0, "swap any": 7.0, "start": 3.0, "sweep": 3.0, "split sweep": 3.0}

# How many moves a plan tries at each turn: every card's best before any card's second best.
WIDTH = 3
WAYS_A_CARD = 2
# With more cards than this, it tries only the most promising move.
WIDE_HAND = 4

# Effort is counted in moves listed, never on a clock, so that a choice can be repeated.
LISTING_EFFORT = 2
SPLIT_EFFORT = 3


class ExhaustedError(Exception):
    """The effort allowed for one decision is spent."""


class Planner:
    def __init__(self, outlook: Outlook, effort: int) -> None:
        self.outlook = outlook
        self.effort = effort
        self._plans: dict[tuple[Position, Hand, int], float] = {}
        self._steps: dict[tuple[Position, str, bool], list[tuple[float, Position]]] = {}
        self._patience = {
            kind: max((PATIENCE.get(effect.kind, 0) for effect in effects), default=0)
            for kind, effects in outlook.deck.effects.items()
        }
        # The turn from which no opponent has a card left.
        self._last_turn = max(map(outlook.hand_sizes.__getitem__, outlook.opponents))

    def moves(self, position: Position, player: int, kind: str) -> Moves:
        if self.effort < 0:
            raise ExhaustedError
        engine = self.outlook.engine
        moves = engine.moves(position, player, kind)
        self.effort -= LISTING_EFFORT + len(moves) * (
            SPLIT_EFFORT if engine.cards[kind].split else 1
        )
        return moves

    def best(self, position: Position, hand: Hand, turn: int) -> float:
        """The points that this hand can gain, played from so many turns on."""
        key = position, hand, turn
        best = self._plans.get(key)
        if best is None:
            best = self._plans[key] = self._work_out_best(position, hand, turn)
        return best

    def follow_up(self, after: Position, rest: Hand, turn: int) -> float:
        """What comes of a move, beside its own gain: its risks, and the rest of the hand."""
        outlook = self.outlook
        caution = CAUTION_LATER if turn else CAUTION_NOW
        points = BLOCKING * outlook.held_up(after, turn)
        points -= caution * outlook.risk(after, turn, stays=not rest)
        if rest:
            points += LATER * self.best(after, rest, turn + 1)
            if turn < self._last_turn or outlook.draws:
                points += sum(map(self._patience.__getitem__, rest))
        return points

    def _work_out_best(self, position: Position, hand: Hand, turn: int) -> float:
        tries = [
            (-rank, gain, after, kind)
            for kind in dict.fromkeys(hand)
            for rank, (gain, after) in enumerate(self._best_steps(position, kind, turn > 0))
        ]
        if not tries:
            return 0
        tries.sort(key=itemgetter(0, 1), reverse=True)
        best = max(
            [
                gain + self.follow_up(after, without(hand, kind), turn)
                for _, gain, after, kind in tries[: WIDTH if len(hand) <= WIDE_HAND else 1]
            ]
        )
        # Where cards are drawn, a better one will have come before a harmful move is forced.
        unforced = self.outlook.may_discard or (self.outlook.draws and turn > 1)
        return max(best, 0) if unforced else best

    def _best_steps(
        self, position: Position, kind: str, later: bool
    ) -> list[tuple[float, Position]]:
        key = position, kind, later
        steps = self._steps.get(key)
        if steps is None:
            steps = []
            if moves := self.moves(position, self.outlook.colour, kind):
                ours, theirs = self.outlook.ours, self.outlook.theirs
                trust = LATER_CAPTURE if later else 1
                now = ours(position) - trust * theirs(position)
                steps = [(ours(after) - trust * theirs(after) - now, after) for after in moves]
                steps.sort(reverse=True)
                del steps[WAYS_A_CARD:]
            self._steps[key] = steps
        return steps
