"""Sharing a count among pawns, as the 7 does.

A split is walked a part at a time. A `Stage` is all that the rest of it depends on, so the
orders of parts that reach the same stage are followed only once. Listing the results goes
further: a pawn that can meet no other, a *loner*, is given its share first and in one order.
"""

from collections.abc import Sequence
from functools import cache, lru_cache, partial, reduce
from itertools import takewhile
from operator import or_
from typing import TypeAlias

from tock_protocol.board import EMPTY, Position
from tock_protocol.rules.effects import Effect
from tock_server.game.routes import Part, Routes, attempt
from tock_server.game.teams import Teams

# The position, those of its pawns that may still move, and the steps left.
Stage: TypeAlias = tuple[Position, Position, int]
_Spelling: TypeAlias = tuple[Part, ...]


class Split:
    def __init__(self, effect: Effect, routes: Routes, teams: Teams) -> None:
        self._effect = effect
        self._routes = routes
        self._teams = teams
        self._board = routes.board
        self._listed = lru_cache(maxsize=512)(routes.board.pawns)
        self._packed = cache(self._packed_in)
        self._parts = cache(self._parts_up_to)
        self._last_parts = cache(self._parts_of_last_pawn)
        self._whole_parts = cache(self._parts_of_exactly)
        self._touched = cache(self._cells_touched)
        self._reach = cache(self._cells_in_reach)

    def openings(self, position: Position, pawns: Position, left: int | None = None) -> list[Stage]:
        """One stage for each colour that the player may share the steps among."""
        stages = []
        board, pawns = self._board, pawns & position  # less the camp
        while pawns:
            _, colour = board.highest[pawns.bit_length()]
            own = pawns & board.all_of[colour]
            pawns ^= own
            if unpacked := own ^ self._packed(own & board.full_home[colour], colour):
                stages.append((position, unpacked, left or self._effect.steps))
        return stages

    def onward(self, stage: Stage, last: Part | None = None) -> list[tuple[Part, Stage]]:
        """The next parts, and the stage after each. Some may be dead ends.

        Two parts that touch no cell in common give one result in either order. Given the `last`
        part made, only the order that moves the higher cell first is kept.
        """
        position, unmoved, left = stage
        pawns = self._listed(unmoved)
        colour = pawns[0][1]
        offered = self._last_parts if len(pawns) == 1 else self._parts
        if self._effect.in_two and left < self._effect.steps:
            offered = self._whole_parts
        following: list[tuple[Part, Stage]] = []
        for source, _ in pawns:
            parts: Sequence[Part] = offered(colour, source, left)
            if last and last.colour == colour and source > last.source:
                touched = self._touched(last)
                if not self._reach(colour, source) & touched:
                    continue
                parts = [part for part in parts if self._touched(part) & touched]
            for part, after in attempt(position, parts):
                rest = left - len(part.path)
                if not rest:
                    following.append((part, (after, EMPTY, 0)))
                elif part.comes_home and self._teams.is_home(after, colour):
                    for handed_on in self.openings(
                        after, self._teams.movable_pawns(after, colour), rest
                    ):
                        following.append((part, handed_on))
                elif others := unmoved & part.spared:
                    following.append((part, (after, others, rest)))
        return following

    def results(self, position: Position, pawns: Position) -> dict[Position, _Spelling]:
        """Every position that spends all the steps, each with its shortest spelling."""
        results: dict[Position, _Spelling] = {}
        stages: dict[Stage, _Spelling] = {}
        for opening in self.openings(position, pawns):
            _, unmoved, _ = opening
            if unmoved.bit_count() == 1 or self._effect.in_two:
                stages[opening] = ()
            else:
                stages |= self._move_loners(opening, results)
        first = True
        while stages:
            unfinished: dict[Stage, _Spelling] = {}
            for stage, made in stages.items():
                for part, reached in self.onward(stage, None if first else made[-1]):
                    after, _, left = reached
                    if left:
                        unfinished[reached] = (*made, part)
                    else:
                        results.setdefault(after, (*made, part))
            stages, first = unfinished, False
        return results

    def can_end(self, stage: Stage, dead_ends: set[Stage]) -> bool:
        _, _, left = stage
        if not left:
            return True
        if stage in dead_ends:
            return False
        if any(self.can_end(reached, dead_ends) for _, reached in reversed(self.onward(stage))):
            return True
        dead_ends.add(stage)
        return False

    def _move_loners(
        self, opening: Stage, results: dict[Position, _Spelling]
    ) -> dict[Stage, _Spelling]:
        """Add the results that move loners alone. Returns the stages left to the other pawns."""
        position, unmoved, count = opening
        pawns = self._board.pawns(unmoved)
        crowd = self._crowd(pawns)
        shares: list[tuple[Position, int, _Spelling]] = [(position, count, ())]
        for source, colour in self._board.pawns(unmoved ^ crowd) if crowd else pawns:
            # A loner's part changes the same bits, whatever the other loners have done.
            changes = [
                (len(part.path), after ^ position, (part,))
                for part, after in attempt(position, self._parts(colour, source, count))
            ]
            shares_on = crowd or source != pawns[-1][0]
            for before, left, made in shares.copy():
                for steps, change, parts in changes:
                    if steps == left:
                        results[before ^ change] = made + parts
                    elif steps > left:
                        break
                    elif shares_on:
                        shares.append((before ^ change, left - steps, made + parts))
        return {(after, crowd, left): made for after, left, made in shares} if crowd else {}

    def _crowd(self, pawns: list[tuple[int, int]]) -> Position:
        """The pawns that could get in each other's way, so that their order matters."""
        once = twice = 0
        crowd = EMPTY
        for source, colour in pawns:
            reach = self._reach(colour, source)
            twice |= once & reach
            once |= reach
        for source, colour in pawns:
            if self._reach(colour, source) & twice:
                crowd |= self._board.pawn[colour][source]
        return crowd

    def _packed_in(self, at_home: Position, colour: int) -> Position:
        """The pawns packed into the far end of the home, which will never move again."""
        board = self._board
        cells = takewhile(partial(board.colour_at, at_home), reversed(board.home[colour]))
        return board.on(cells, colour)

    def _cells_in_reach(self, colour: int, source: int) -> int:
        parts = self._parts(colour, source, self._effect.steps)
        return reduce(or_, map(self._touched, parts), 1 << source)

    def _cells_touched(self, part: Part) -> int:
        """A bit for each cell that trying the part could look at or change."""
        board = self._board
        cells = {part.source, *part.path, *[cell for cell, _ in board.pawns(part.gates)]}
        if board.entrance[part.colour] in cells:
            # A pawn may be going round again only because its home is taken.
            cells.update(board.home[part.colour])
        touched = sum([1 << cell for cell in cells])
        return touched | self._touched(part.otherwise) if part.otherwise else touched

    def _parts_up_to(self, colour: int, source: int, most: int) -> tuple[Part, ...]:
        shorter = self._parts(colour, source, most - 1) if most > 1 else ()
        return shorter + self._parts_of_exactly(colour, source, most)

    def _parts_of_exactly(self, colour: int, source: int, steps: int) -> tuple[Part, ...]:
        return self._routes.parts(self._effect.share(steps), colour, source)

    def _parts_of_last_pawn(self, colour: int, source: int, left: int) -> tuple[Part, ...]:
        """The last pawn to move takes all that is left, unless coming home can hand it on."""
        parts = self._parts(colour, source, left)
        return tuple([part for part in parts if len(part.path) == left or part.comes_home])
