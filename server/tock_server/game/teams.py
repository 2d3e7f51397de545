"""Who plays with whom, and whose pawns a player may move."""

from tock_protocol.board import CAMP, COLOUR_OF, EMPTY, PAWNS, Position, together
from tock_protocol.rules.model import Rules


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
        self._all_of = rules.board.all_of
        self._camps = {colour: rules.board.pawn[colour][CAMP] for colour in self.colours}
        self._homes = homes = rules.board.full_home
        self._victory = {c: together(homes[mate] for mate in team) for c, team in self.team.items()}

    def is_home(self, position: Position, colour: int) -> bool:
        return position & self._homes[colour] == self._homes[colour]

    def has_won(self, position: Position, colour: int) -> bool:
        return position & self._victory[colour] == self._victory[colour]

    def movable(self, position: Position, colour: int) -> tuple[int, ...]:
        """A player moves their own pawns and, once those are home, any teammate's."""
        if not self.is_home(position, colour):
            return (colour,)
        return tuple([mate for mate in self.team[colour] if not self.is_home(position, mate)])

    def movable_pawns(self, position: Position, colour: int) -> Position:
        """The pawns of the `movable` colours. One on the camp's cell stands for all in camp."""
        pawns = position & self._all_of[colour]
        if pawns.bit_count() < PAWNS:
            return pawns | self._camps[colour]
        if pawns != self._homes[colour]:
            return pawns
        pawns = EMPTY
        for mate in self.movable(position, colour):
            pawns |= self.movable_pawns(position, mate)
        return pawns
