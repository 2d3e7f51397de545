"""All that one seat knows when it has to decide. It is the only thing that a bot is handed."""

from typing import Literal, TypeAlias

from msgspec import Struct

from tock_protocol.board import EMPTY, Position
from tock_server.game.card import Moves
from tock_server.game.engine import Engine
from tock_server.game.routes import Part

Decision: TypeAlias = Literal["give", "play", "discard", "fold"]


class Choice(Struct, frozen=True, gc=False):
    """The answer to a decision: a card unless it folds, and a move if it plays."""

    card: str = ""
    after: Position = EMPTY
    parts: tuple[Part, ...] = ()


class Sight(Struct, gc=False):
    engine: Engine
    seat: str
    colour: int
    decision: Decision
    position: Position
    hand: tuple[str, ...]
    hand_sizes: tuple[int, ...]  # in the order of the rules' seats, and as after any exchange
    discards: tuple[str, ...]  # laid down since the last shuffle
    given: str | None  # the card given in the exchange, while the teammate must still hold it
    movable_pawns: Position
    moves_by_rank: dict[str, Moves] = {}  # those listed so far

    def moves(self, card: str) -> Moves:
        played = self.engine.cards[card]
        if played.rank in self.moves_by_rank:
            return self.moves_by_rank[played.rank]
        moves = self.moves_by_rank[played.rank] = played.moves(
            self.position, self.colour, self.movable_pawns
        )
        return moves

    def can_play(self) -> bool:
        """Cards are listed only if none is sure to have a move."""
        cards = self.engine.cards
        for card in self.hand:
            if self.movable_pawns & cards[card].known_unstoppable:
                return True
        for card in self.hand:  # noqa: SIM110 (`any` is slower)
            if self.moves(card):
                return True
        return False

    def choices(self) -> list[Choice]:
        cards = dict.fromkeys(self.hand)
        if self.decision == "play":
            return [Choice(card, *move) for card in cards for move in self.moves(card).items()]
        return [Choice()] if self.decision == "fold" else [Choice(card) for card in cards]
