"""What one colour's pawns are worth, in points, whatever the other colours are doing.

The weights were fitted by self-play. They show that distance counts for little, since one swap
or backward move makes up a lap; what wins is pawns started, and the last ones brought home.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from tock_protocol.board import CAMP, PAWNS, Position
from tock_server.bots.deck import Deck, deck_for
from tock_server.game.engine import Engine

# A pawn on the track.
OUT = 23.0
# By the number of pawns on the track: with few, cards go to waste.
RUNNERS = (0.0, 10.0, 19.0, 19.0, 19.0)
# For each square gone, by the number of pawns already home.
SQUARE = (0.23, 0.27, 0.32, 0.51)
PROTECTED = 7.5
SHORTCUT = 5.5  # one card would save it half the lap or more
# Times the share of the pack that brings the pawn home.
WAY_IN = 42.0
# The last pawn has to come in on an exact count, with no other to spend cards on.
LAST_IN_SIGHT = 25.0
LAST_WAY_IN = 159.0
LAST_WAY_IN_BY_TWO = 244.0

# By the number of pawns home, and beside the squares that they have gone.
HOME = (0.0, 58.0, 123.0, 205.0, 379.0)
HOME_SQUARE = 0.23
LOOSE = -9.0  # a pawn at home that has yet to move deeper
GAP = -0.6  # for each square that it is short
DOOR_SHUT = -8.0

# How many answers each colour keeps. A `Footing` is much the largest.
_WORTHS_KEPT = 8192
_FOOTINGS_KEPT = 512


class Footing(NamedTuple):
    """What a colour's pawns could do next."""

    reach: dict[int, int]  # the kinds of card, as bits, that would capture on each cell
    ways_in: int  # the kinds of card, as bits, that would bring a pawn home
    has_shortcut: bool
    in_camp: int


class _Pawn(NamedTuple):
    worth: float
    ways_in: int
    has_shortcut: bool


class Footings:
    """One colour's footing in any position."""

    def __init__(self, engine: Engine, deck: Deck, colour: int) -> None:
        self._deck, self._colour = deck, colour
        self._board = engine.board
        self._opponent = engine.teams.opponents[colour][0]
        self._headway = engine.board.headway[colour]
        self._home = engine.board.home[colour]
        self._protected_cell = engine.routes.protected_cell[colour]
        self._alone = engine.board.all_of[colour]
        self._footing = lru_cache(_FOOTINGS_KEPT)(self._work_out_footing)
        self._worth = lru_cache(_WORTHS_KEPT)(self._work_out_worth)
        self._stakes = lru_cache(_WORTHS_KEPT)(self._work_out_stakes)
        self._pawn = cache(self._work_out_pawn)
        self._ways_in = cache(self._work_out_ways_in)
        self._reach = cache(self._work_out_reach)

    def of(self, position: Position) -> Footing:
        return self._footing(position & self._alone)

    def worth(self, position: Position) -> float:
        return self._worth(position & self._alone)

    def stakes(self, position: Position) -> tuple[tuple[int, float], ...]:
        """The cell of each pawn that can be captured, and the points that it would cost."""
        return self._stakes(position & self._alone)

    def _parted(self, alone: Position) -> tuple[list[int], list[int], int]:
        """The pawns on the track, those at home from the deepest, and the room at the door."""
        cells, door = self._board.cells_of(alone, self._colour), self._home[0]
        home = [cell for cell in cells if cell >= door]
        return cells[len(home) :], home, home[-1] - door if home else PAWNS

    def _work_out_worth(self, alone: Position) -> float:
        runners, home, room = self._parted(alone)
        worth = RUNNERS[len(runners)] + HOME[len(home)]
        for cell in runners:
            worth += self._pawn(cell, len(home), room).worth
        for cell, place in zip(home, reversed(self._home), strict=False):
            worth += HOME_SQUARE * len(self._board.track)
            if cell != place:
                worth += LOOSE + GAP * (place - cell)
        return worth + DOOR_SHUT if not room and len(home) < PAWNS else worth

    def _work_out_stakes(self, alone: Position) -> tuple[tuple[int, float], ...]:
        worth = self._worth(alone)
        return tuple(
            (cell, worth - self._worth(alone ^ self._board.pawn[self._colour][cell]))
            for cell in self._board.cells_of(alone, self._colour)
            if cell not in self._home and cell != self._protected_cell
        )

    def _work_out_footing(self, alone: Position) -> Footing:
        runners, home, room = self._parted(alone)
        in_camp = PAWNS - len(runners) - len(home)
        reach = dict(self._reach(CAMP)) if in_camp else {}
        ways_in, has_shortcut = 0, False
        for cell in runners:
            pawn = self._pawn(cell, len(home), room)
            ways_in |= pawn.ways_in
            has_shortcut |= pawn.has_shortcut
            for target, kinds in self._reach(cell).items():
                reach[target] = reach.get(target, 0) | kinds
        return Footing(reach, ways_in, has_shortcut, in_camp)

    def _work_out_pawn(self, cell: int, pawns_home: int, room: int) -> _Pawn:
        deck, headway = self._deck, self._headway[cell]
        targets = {kind: deck.targets(kind, self._colour, cell) for kind in deck.effects}
        ways_in = self._ways_in(cell, room)
        has_shortcut = any(
            self._headway[target] - headway > len(self._board.track) / 2
            for cells in targets.values()
            for target in cells
        )
        worth = OUT + SQUARE[pawns_home] * headway + SHORTCUT * has_shortcut
        if cell == self._protected_cell:
            worth += PROTECTED
        if pawns_home < PAWNS - 1:
            return _Pawn(worth + WAY_IN * deck.share(ways_in), ways_in, has_shortcut)
        by_two = sum(
            deck.shares[kind] * max(deck.share(self._ways_in(target, room)) for target in cells)
            for kind, cells in targets.items()
            if cells and not ways_in & deck.bits[kind]
        )
        worth += LAST_IN_SIGHT * bool(ways_in) + LAST_WAY_IN * deck.share(ways_in)
        return _Pawn(worth + LAST_WAY_IN_BY_TWO * by_two, ways_in, has_shortcut)

    def _work_out_ways_in(self, cell: int, room: int) -> int:
        deck, free = self._deck, self._home[:room]
        return sum(
            bit
            for kind, bit in deck.bits.items()
            if cell not in self._home
            and any(target in free for target in deck.targets(kind, self._colour, cell))
        )

    def _work_out_reach(self, cell: int) -> dict[int, int]:
        reach: dict[int, int] = {}
        for kind, bit in self._deck.bits.items():
            for part in self._deck.ways(kind, self._colour, cell):
                for struck in self._board.cells_of(~part.spared, self._opponent):
                    if struck != cell:
                        reach[struck] = reach.get(struck, 0) | bit
        return reach


@lru_cache(maxsize=4)
def footings_for(engine: Engine) -> dict[int, Footings]:
    return {colour: Footings(engine, deck_for(engine), colour) for colour in engine.teams.colours}
