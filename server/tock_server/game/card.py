"""The legal moves of a card. They follow from its effects, and never from its rank."""

from typing import TypeAlias

from tock_protocol.board import CAMP, EMPTY, Position
from tock_protocol.rules.model import Rules
from tock_server.game.routes import Part, Routes, attempt
from tock_server.game.splits import Split
from tock_server.game.teams import Teams

# Each resulting position, with one way to spell the move that leads to it.
Moves: TypeAlias = dict[Position, tuple[Part, ...]]


class Card:
    def __init__(self, rules: Rules, rank: str, routes: Routes, teams: Teams) -> None:
        self.effects = effects = rules.effects(rank)
        kinds = {effect.kind for effect in effects}
        self.split = next((Split(e, routes, teams) for e in effects if e.splits), None)
        self.starts = "start" in kinds
        self.swaps_any = "swap any" in kinds
        self.swaps = self.swaps_any or "swap" in kinds
        self.again = "again" in kinds
        self.skips = "skip" in kinds
        self.stops = "stop" in kinds
        self._pushes = [effect for effect in effects if effect.pushes]
        # The protected pawns that may be swapped, by a player who moves them.
        self._unguarded = routes.protected if "swap-from-start" in rules.settings else EMPTY
        self._leaves_centre = any("centre" in each for each in rules.cards.values())
        self._routes, self._teams, self._board = routes, teams, routes.board
        self._lands = routes.landed

        # `_offer` fills these in as it meets each pawn. The list goes by the pawn's bit.
        self._offers: list[tuple[Part, ...]] = [()] * len(routes.board.highest)
        self._may_have_offer = routes.everyone

    def moves(self, position: Position, colour: int) -> Moves:
        pawns = self._teams.movable_pawns(position, colour)
        moves = self.split.results(position, pawns) if self.split else {}
        # `attempt` on the `candidates`, in one loop: it saves bots 7 to 15% of their time.
        left = pawns & self._may_have_offer
        while left:
            bit = left.bit_length()
            left &= self._board.below_highest[bit]
            for part in self._offers[bit] or self._offer(*self._board.highest[bit]):
                if not position & part.gates:
                    moves[position & part.spared | part.arrives] = (part,)
                elif (other := part.otherwise) and not position & other.gates:
                    moves[position & other.spared | other.arrives] = (other,)
        if self._pushes:
            for part, after in attempt(position, self._pushed(position, colour)):
                moves.setdefault(after, (part,))
        if self.stops:
            moves[position] = (self._stop(colour),)
        if self.swaps:
            moves |= self.swapped(position, pawns)
        return moves

    def candidates(self, position: Position, colour: int) -> list[Part]:
        """The moves of a single pawn, before looking at what is in their way."""
        pawns = self._teams.movable_pawns(position, colour)
        own = [part for pawn in self._board.pawns(pawns) for part in self._offer(*pawn)]
        return self._pushed(position, colour) + own + [self._stop(colour)] * self.stops

    def swappable(self, position: Position, pawns: Position) -> Position:
        """Anyone's pawns that could be swapped by the player who moves these."""
        return position & (self._routes.exposed | self._unguarded & pawns)

    def swapped(self, position: Position, pawns: Position) -> Moves:
        board, pawn = self._board, self._board.pawn
        exposed = self.swappable(position, pawns)
        if not (own := exposed & pawns) and not self.swaps_any:
            return {}
        # The player's own pawn is written first, where the swap has one.
        firsts = board.pawns(own)
        others = firsts + board.pawns(exposed ^ own)
        swaps: Moves = {}
        for place, (one, mover) in enumerate(others if self.swaps_any else firsts, 1):
            lifted, lands = position ^ pawn[mover][one], self._lands[mover]
            for other, owner in others[place:]:
                if owner != mover:
                    after = lifted ^ pawn[owner][other] | lands[other] | self._lands[owner][one]
                    swaps[after] = (Part("swap", mover, one, other),)
        return swaps

    def _pushed(self, position: Position, colour: int) -> list[Part]:
        return [
            part
            for push in self._pushes
            for cell, owner in self._board.pawns(position & self._routes.exposed)
            if owner in self._teams.opponents[colour]
            or (push.kind == "push any" and owner != colour)
            for part in self._routes.parts(push, owner, cell)
        ]

    def _stop(self, colour: int) -> Part:
        return Part("stop", colour, CAMP, CAMP, spared=self._routes.everyone)

    def _offer(self, cell: int, colour: int) -> tuple[Part, ...]:
        """What the card lets a player do with one of their own pawns."""
        parts = self._routes.out_of_centre(colour, cell) if self._leaves_centre else ()
        for effect in self.effects:
            if not effect.pushes:
                parts += self._routes.parts(effect, colour, cell)
        pawn = self._board.pawn[colour][cell]
        self._offers[pawn.bit_length()] = parts
        if not parts:
            self._may_have_offer &= ~pawn
        return parts
