"""Whose pawns are where, and which of them a player may move."""

from tock_protocol.board import COLOUR_OF, PAWNS, Position
from tock_protocol.rules.model import Rules


def cells_of(position: Position, colour: int) -> list[int]:
    cells = []
    cell = position.find(colour)
    while cell > 0:
        cells.append(cell)
        cell = position.find(colour, cell + 1)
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
        homes = rules.board.home
        self._full_home = {colour: (bytes([colour]) * PAWNS, homes[colour][0]) for colour in homes}

    def is_home(self, position: Position, colour: int) -> bool:
        full, first_cell = self._full_home[colour]
        return position.startswith(full, first_cell)

    def has_won(self, position: Position, colour: int) -> bool:
        return not self.movable(position, colour)

    def movable(self, position: Position, colour: int) -> tuple[int, ...]:
        """A player moves their own pawns and, once those are home, any teammate's."""
        full, first_cell = self._full_home[colour]
        if not position.startswith(full, first_cell):
            return (colour,)
        return tuple([mate for mate in self.team[colour] if not self.is_home(position, mate)])
