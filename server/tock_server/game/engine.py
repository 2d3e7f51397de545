"""The legal moves of a card. It reads the card's effects, and never its rank."""

from functools import lru_cache
from typing import Any, TypeAlias

import msgspec

from tock_protocol.board import CAMP, Position
from tock_protocol.cards import RANK_OF
from tock_protocol.rules.effects import Effect
from tock_protocol.rules.model import Rules
from tock_server.game.pawns import Teams
from tock_server.game.routes import MOVEMENT_SETTINGS, Part, Routes, attempt, routes_for
from tock_server.game.splits import Split

# Each resulting position, with one way to spell the move that leads to it.
Moves: TypeAlias = dict[Position, tuple[Part, ...]]


class Card:
    """A rank's effects, sorted by how their moves are found."""

    def __init__(self, effects: tuple[Effect, ...], routes: Routes, teams: Teams) -> None:
        kinds = {effect.kind for effect in effects}
        self.effects = effects
        # What the card offers a pawn, by colour and cell, filled in as cells are asked for.
        self.parts: dict[int, dict[int, tuple[Part, ...]]] = {c: {} for c in teams.colours}
        self.pushes = [effect for effect in effects if effect.kind == "push"]
        self.split = next((Split(e, routes, teams) for e in effects if e.splits), None)
        self.starts = "start" in kinds
        self.swaps_any = "swap any" in kinds
        self.swaps = self.swaps_any or "swap" in kinds
        self.again = "again" in kinds
        self.skips = "skip" in kinds


class Engine:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.board = rules.board
        self.teams = Teams(rules)
        self._pawns = self.teams.pawns
        self.routes = routes_for(rules.sides, MOVEMENT_SETTINGS.intersection(rules.settings))
        self.cards = {
            rank: Card(rules.effects(rank), self.routes, self.teams) for rank in rules.cards
        }
        self._has_centre = any("centre" in effects for effects in rules.cards.values())
        slow = {rank for rank, card in self.cards.items() if card.split or card.swaps}
        # The cards, with their suits, that can have many moves.
        self.slow_to_list = frozenset(card for card, rank in RANK_OF.items() if rank in slow)
        protected = set(self.routes.guards.values())
        # By colour, the cells where a pawn can be swapped, pushed or captured.
        self.exposed = {
            colour: frozenset(cell for cell in self.board.track if (cell, colour) not in protected)
            for colour in self.teams.colours
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return engine_for, (self.rules,)

    def opening_position(self) -> Position:
        position = self.board.empty
        if "fast-start" in self.rules.settings:
            for colour in self.teams.colours:
                [(_, position)] = attempt(
                    position, self.routes.parts(Effect("start"), colour, CAMP)
                )
        return position

    def moves(self, position: Position, colour: int, rank: str) -> Moves:
        card = self.cards[rank]
        moves = card.split.results(position, colour) if card.split else {}
        if parts := self.candidates(position, colour, card):
            for part, after in attempt(position, parts):
                moves[after] = (part,)
        if card.swaps:
            for part, after in self.swaps(position, colour, card):
                moves[after] = (part,)
        return moves

    def candidates(self, position: Position, colour: int, card: Card) -> list[Part]:
        """The parts that the card offers, before looking at what is in their way."""
        parts: list[Part] = []
        for mover, cells in self._pawns(position, colour):
            known = card.parts[mover]
            for cell in cells:
                try:
                    parts += known[cell]
                except KeyError:
                    parts += known.setdefault(cell, self._offered(card, mover, cell))
        if card.pushes:
            for cell in self.exposed_pawns(position):
                if position[cell] in self.teams.opponents[colour]:
                    for push in card.pushes:
                        parts += self.routes.parts(push, position[cell], cell)
        return parts

    def exposed_pawns(self, position: Position) -> list[int]:
        exposed = self.exposed
        return [cell for cell, colour in self.board.pawns(position) if cell in exposed[colour]]

    def swaps(self, position: Position, colour: int, card: Card) -> list[tuple[Part, Position]]:
        own = [
            cell
            for mover, cells in self._pawns(position, colour)
            for cell in cells
            if cell in self.exposed[mover]
        ]
        if not (own and card.swaps) and not card.swaps_any:
            return []
        others = self.exposed_pawns(position)
        swaps = []
        # The player's own pawn is written first, where the swap has one.
        for one in dict.fromkeys(own + others) if card.swaps_any else own:
            others.remove(one)
            mover = position[one]
            for other in others:
                if position[other] != mover:
                    after = bytearray(position)
                    after[one], after[other] = after[other], mover
                    swaps.append((Part("swap", mover, one, other), b"" + after))
        return swaps

    def _offered(self, card: Card, colour: int, cell: int) -> tuple[Part, ...]:
        """What a card lets a player do with one of their own pawns."""
        parts = self.routes.out_of_centre(colour, cell) if self._has_centre else ()
        for effect in card.effects:
            if effect.kind != "push":
                parts += self.routes.parts(effect, colour, cell)
        return parts


def engine_for(rules: Rules) -> Engine:
    """Tables that play the same rules share one engine, and all that it has worked out."""
    return _engine_for(msgspec.msgpack.encode(rules))


@lru_cache(maxsize=64)
def _engine_for(packed_rules: bytes) -> Engine:
    return Engine(msgspec.msgpack.decode(packed_rules, type=Rules))
