"""The legal moves of a card. It reads the card's effects, and never its rank."""

from functools import lru_cache
from itertools import combinations
from typing import Any, TypeAlias

import msgspec

from tock_protocol.board import CAMP, PAWNS, Position
from tock_protocol.rules.effects import Effect
from tock_protocol.rules.model import Rules
from tock_server.game.pawns import Teams, cells_of
from tock_server.game.routes import MOVEMENT_SETTINGS, Part, Routes, attempt, routes_for
from tock_server.game.splits import Split

# Each resulting position, with one way to spell the move that leads to it.
Moves: TypeAlias = dict[Position, tuple[Part, ...]]


class _PartsByCell(dict[int, tuple[Part, ...]]):
    """What a card offers one colour's pawn on each cell, filled in as cells are asked for."""

    def __init__(self, routes: Routes, effects: tuple[Effect, ...], colour: int) -> None:
        self._routes = routes
        self._effects = [effect for effect in effects if effect.kind != "push"]
        self._colour = colour

    def __missing__(self, cell: int) -> tuple[Part, ...]:
        routes, colour = self._routes, self._colour
        parts = [part for effect in self._effects for part in routes.parts(effect, colour, cell)]
        self[cell] = found = (*parts, *routes.out_of_centre(colour, cell))
        return found


class Card:
    """A rank's effects, sorted by how their moves are found."""

    def __init__(self, effects: tuple[Effect, ...], routes: Routes, teams: Teams) -> None:
        kinds = {effect.kind for effect in effects}
        self.effects = effects
        self.parts = {colour: _PartsByCell(routes, effects, colour) for colour in teams.colours}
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
        self.routes = routes_for(rules.sides, MOVEMENT_SETTINGS.intersection(rules.settings))
        self.cards = {
            rank: Card(rules.effects(rank), self.routes, self.teams) for rank in rules.cards
        }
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
        for part, after in self.whole_moves(position, colour, card):
            moves[after] = (part,)
        return moves

    def whole_moves(
        self, position: Position, colour: int, card: Card
    ) -> list[tuple[Part, Position]]:
        """The moves that are no split. Two of them may lead to the same position."""
        moves = attempt(position, self.candidates(position, colour, card))
        return moves + self._swaps(position, colour, card) if card.swaps else moves

    def candidates(self, position: Position, colour: int, card: Card) -> list[Part]:
        """The parts that the card offers, before looking at what is in their way."""
        parts: list[Part] = []
        for mover in self.teams.movable(position, colour):
            parts_by_cell = card.parts[mover]
            cells = cells_of(position, mover)
            for cell in cells:
                parts += parts_by_cell[cell]
            if card.starts and len(cells) < PAWNS:
                parts += parts_by_cell[CAMP]
        for push in card.pushes:
            for cell in self.exposed_pawns(position):
                if position[cell] in self.teams.opponents[colour]:
                    parts += self.routes.parts(push, position[cell], cell)
        return parts

    def exposed_pawns(self, position: Position) -> list[int]:
        exposed = self.exposed
        return [cell for cell, colour in self.board.pawns(position) if cell in exposed[colour]]

    def _swaps(self, position: Position, colour: int, card: Card) -> list[tuple[Part, Position]]:
        movers = self.teams.movable(position, colour)
        swaps = []
        for one, other in combinations(self.exposed_pawns(position), 2):
            if position[other] in movers:
                one, other = other, one
            if position[one] != position[other] and (card.swaps_any or position[one] in movers):
                after = bytearray(position)
                after[one], after[other] = after[other], after[one]
                swaps.append((Part("swap", position[one], one, other), bytes(after)))
        return swaps


def engine_for(rules: Rules) -> Engine:
    """Tables that play the same rules share one engine, and all that it has worked out."""
    return _engine_for(msgspec.msgpack.encode(rules))


@lru_cache(maxsize=64)
def _engine_for(packed_rules: bytes) -> Engine:
    return Engine(msgspec.msgpack.decode(packed_rules, type=Rules))
