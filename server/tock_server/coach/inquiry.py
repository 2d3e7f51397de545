"""An outlook that also lists moves, within a bound: house rules can give a card thousands."""

from tock_protocol.board import Position
from tock_server.bots.outlook import Outlook
from tock_server.bots.planning import ExhaustedError
from tock_server.game.card import Moves
from tock_server.game.sight import Sight

EFFORT = 20_000  # moves listed


class Inquiry(Outlook):
    def __init__(self, sight: Sight) -> None:
        super().__init__(sight, remembers=True)
        self.sight = sight
        self._effort = EFFORT
        self._listed: dict[tuple[Position, int, str], Moves] = {}

    def moves(self, position: Position, player: int, card: str) -> Moves:
        """Raises `ExhaustedError` once the effort is spent."""
        if self._effort < 0:
            raise ExhaustedError
        if (key := (position, player, self.deck.kind_of[card])) not in self._listed:
            self._listed[key] = self.engine.moves(*key)
        self._effort -= len(self._listed[key])
        return self._listed[key]
