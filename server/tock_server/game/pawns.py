"""Whose pawns are where, and which of them a player may move."""

from functools import lru_cache
from typing import TypeAlias

from tock_protocol.board import CAMP, COLOUR_OF, PAWNS, Position
from tock_protocol.rules.model import Rules

# Each colour that a player may move, with its pawns' cells: highest first, so the camp is last.
Pawns: TypeAlias = tuple[tuple[int, tuple[int, ...]], ...]

_BYTE_OF = {colour: bytes([colour]) for colour in COLOUR_OF.values()}


def cells_of(position: Position, colour: int) -> list[int]:
    """The pawns that are out of camp, highest cell first."""
    cells, pawn = [], _BYTE_OF[colour]
    # What comes before a pawn is as long as its cell's number. This is quicker than `find`.
    while position := position.rpartition(pawn)[0]:
        cells.append(len(position))
    return cells


class Teams:
    """The colours in play. Each dictionary is keyed by colour."""

    def __init__(self, rules: Rules) -> None:
        self.colours = tuple(COLOUR_OF[seat] for seat in rules.seats)
        self.team = {
            COLOUR_OF[seat]: tuple(COLOUR_OF[mate] for mate in rules.team_of(seat))
            for seat in rules.seats
        }
        self.opponents = {
            colour: tuple(other for other in self.colours if other not in team)
            for colour, team in self.team.items()
        }
        self._doorstep = {colour: home[0] for colour, home in rules.board.home.items()}
        # Every card of a hand asks about the same position.
        self.pawns = lru_cache(maxsize=8)(self._pawns)

    def is_home(self, position: Position, colour: int) -> bool:
        first = self._doorstep[colour]
        return position[first] == colour and 0 not in position[first : first + PAWNS]

    def has_won(self, position: Position, colour: int) -> bool:
        return not self.movable(position, colour)

    def movable(self, position: Position, colour: int) -> tuple[int, ...]:
        """A player moves their own pawns and, once those are home, any teammate's."""
        if not self.is_home(position, colour):
            return (colour,)
        return tuple([mate for mate in self.team[colour] if not self.is_home(position, mate)])

    def _pawns(self, position: Position, colour: int) -> Pawns:
        cells = cells_of(position, colour)
        if len(cells) < PAWNS:
            return ((colour, (*cells, CAMP)),)
        if cells[-1] < self._doorstep[colour]:
            return ((colour, tuple(cells)),)
        return tuple([self._pawns(position, mate)[0] for mate in self.movable(position, colour)])
