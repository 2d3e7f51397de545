"""All that one seat knows when it has to decide. It is the only thing that a bot is handed."""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from tock_protocol.board import Position
from tock_protocol.cards import RANK_OF
from tock_server.game.engine import Engine, Moves
from tock_server.game.routes import Part

Decision: TypeAlias = Literal["give", "play", "discard", "fold"]


class Choice(NamedTuple):
    """The answer to a decision: a card unless it folds, and a move if it plays."""

    card: str = ""
    after: Position = b""
    parts: tuple[Part, ...] = ()


class Sight(Struct):
    engine: Engine
    seat: str
    colour: int
    decision: Decision
    position: Position
    hand: tuple[str, ...]
    hand_sizes: tuple[int, ...]  # in the order of the rules' seats
    discards: tuple[str, ...]  # laid down since the last shuffle
    dealer: str
    given: str | None  # the card given in the exchange, while the teammate must still hold it
    listed: dict[str, Moves] = {}

    def moves(self, card: str) -> Moves:
        rank = RANK_OF[card]
        moves = self.listed.get(rank)
        if moves is None:
            moves = self.listed[rank] = self.engine.moves(self.position, self.colour, rank)
        return moves

    def can_play(self) -> bool:
        """The quick cards are tried first, so that the others are listed only if asked for."""
        slow = self.engine.slow_to_list
        for card in self.hand:
            if card not in slow and self.moves(card):
                return True
        return any(map(self.moves, slow.intersection(self.hand)))

    def choices(self) -> list[Choice]:
        cards = dict.fromkeys(self.hand)
        if self.decision == "play":
            return [Choice(card, *move) for card in cards for move in self.moves(card).items()]
        return [Choice()] if self.decision == "fold" else [Choice(card) for card in cards]
