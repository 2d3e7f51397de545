"""All that one seat knows when it has to decide. It is the only thing that a bot is handed."""

from functools import cached_property
from typing import Literal, TypeAlias

from msgspec import Struct

from tock_protocol.board import EMPTY, Position
from tock_protocol.cards import RANK_OF
from tock_server.game.card import Moves
from tock_server.game.engine import Engine
from tock_server.game.routes import Part

Decision: TypeAlias = Literal["give", "play", "discard", "fold"]


class Choice(Struct, frozen=True, gc=False):
    """The answer to a decision: a card unless it folds, and a move if it plays.

    A discard in place of a move has no parts, and `after` is the position as it stands.
    """

    card: str = ""
    after: Position = EMPTY
    parts: tuple[Part, ...] = ()


class Sight(Struct, dict=True):
    engine: Engine
    seat: str
    colour: int
    position: Position
    hand: tuple[str, ...]
    hand_sizes: tuple[int, ...]  # in the order of the rules' seats, and as after any exchange
    discards: tuple[str, ...]  # laid down since the last shuffle
    given: str | None  # the card given in the exchange, while the teammate must still hold it
    imposed: Decision | None  # by the exchange or a `skip`, whatever the cards could do

    @cached_property
    def decision(self) -> Decision:
        if self.imposed:
            return self.imposed
        return "play" if any(map(self.moves, self.hand)) else self.when_stuck

    @property
    def when_stuck(self) -> Decision:
        return "discard" if "discard-one" in self.engine.rules.settings else "fold"

    @property
    def may_discard(self) -> bool:
        """Whether a player who could play may discard instead."""
        return "free-discard" in self.engine.rules.settings

    def kind_of(self, choice: Choice) -> Decision:
        return "discard" if self.decision == "play" and not choice.parts else self.decision

    @cached_property
    def _moves_by_rank(self) -> dict[str, Moves]:
        return {}

    def moves(self, card: str) -> Moves:
        if (rank := RANK_OF[card]) not in self._moves_by_rank:
            self._moves_by_rank[rank] = self.engine.moves(self.position, self.colour, rank)
        return self._moves_by_rank[rank]

    def choices(self) -> list[Choice]:
        cards = dict.fromkeys(self.hand)
        if self.decision == "play":
            plays = [Choice(card, *move) for card in cards for move in self.moves(card).items()]
            return plays + self.free_discards()
        return [Choice()] if self.decision == "fold" else [Choice(card) for card in cards]

    def free_discards(self) -> list[Choice]:
        """The discards that a player may make in place of a move."""
        cards = dict.fromkeys(self.hand) if self.may_discard else ()
        return [Choice(card, self.position) for card in cards]
