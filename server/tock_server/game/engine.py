"""A rule set, made ready to play: its routes, its teams and each of its cards."""

from functools import lru_cache
from typing import Any

import msgspec

from tock_protocol.board import CAMP, EMPTY, Position
from tock_protocol.cards import RANK_OF
from tock_protocol.rules.effects import Effect
from tock_protocol.rules.model import Rules
from tock_server.game.card import Card, Moves
from tock_server.game.routes import attempt, routes_for
from tock_server.game.teams import Teams


class Engine:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.board = rules.board
        self.teams = Teams(rules)
        self.routes = routes_for(rules)
        ranks = {rank: Card(rules, rank, self.routes, self.teams) for rank in rules.cards}
        # With a suit or without.
        self.cards = {card: ranks[rank] for card, rank in RANK_OF.items() if rank in ranks}

    def __reduce__(self) -> tuple[Any, ...]:
        return engine_for, (self.rules,)

    def opening_position(self) -> Position:
        position = EMPTY
        if "fast-start" in self.rules.settings:
            for colour in self.teams.colours:
                start = self.routes.parts(Effect("start"), colour, CAMP)
                [(_, position)] = attempt(position, start)
        return position

    def moves(self, position: Position, colour: int, card: str) -> Moves:
        return self.cards[card].moves(position, colour)


def engine_for(rules: Rules) -> Engine:
    """Tables that play the same rules share one engine, and all that it has worked out."""
    return _engine_for(msgspec.msgpack.encode(rules))


@lru_cache(maxsize=64)
def _engine_for(packed_rules: bytes) -> Engine:
    return Engine(msgspec.msgpack.decode(packed_rules, type=Rules))
