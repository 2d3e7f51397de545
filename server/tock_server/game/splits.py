"""Sharing a count among pawns, as the 7 does.

A split is walked a part at a time. A `Stage` is all that the rest of it depends on, so the
orders of parts that reach the same stage are followed only once. Listing the results goes
further: a pawn that can meet no other, a *loner*, is given its share first and in one order.
"""

from collections.abc import Sequence
from functools import cache, reduce
from operator import or_
from typing import TypeAlias

from tock_protocol.board import CAMP, PAWNS, Position
from tock_protocol.rules.effects import Effect
from tock_server.game.pawns import Teams
from tock_server.game.routes import Part, Routes, attempt

# The position, the cells of the pawns that may still move, and the steps left.
Stage: TypeAlias = tuple[Position, tuple[int, ...], int]
_Spelling: TypeAlias = tuple[Part, ...]


class Split:
    def __init__(self, effect: Effect, routes: Routes, teams: Teams) -> None:
        self._effect = effect
        self._routes = routes
        self._teams = teams
        self._entrances = routes.board.entrance
        self._homes = routes.board.home
        self._parts = cache(self._parts_between)
        self._touched = cache(self._cells_touched)
        self._reach = cache(self._cells_in_reach)

    def openings(self, position: Position, colour: int, left: int | None = None) -> list[Stage]:
        """One stage for each colour that the player may share the steps among."""
        stages = []
        for mover, cells in self._teams.pawns(position, colour):
            # Pawns packed into the far end of the home will never move again.
            innermost = self._homes[mover][-1]
            while cells[0] == innermost:
                cells, innermost = cells[1:], innermost - 1
            if cells := cells[:-1] if cells[-1] == CAMP else cells:
                stages.append((position, cells, left or self._effect.steps))
        return stages

    def onward(self, stage: Stage, last: Part | None = None) -> list[tuple[Part, Stage]]:
        """The next parts, and the stage after each. Some may be dead ends.

        Two parts that touch no cell in common give one result in either order. Given the `last`
        part made, only the order that moves the higher cell first is kept.
        """
        position, pawns, left = stage
        colour = position[pawns[0]]
        doorstep = self._homes[colour][0]
        fewest = self._fewest(position, colour, left) if len(pawns) == 1 else 1
        following: list[tuple[Part, Stage]] = []
        for source in pawns:
            parts: Sequence[Part] = self._parts(colour, source, fewest, left)
            if last and last.colour == colour and source > last.source:
                touched = self._touched(last)
                parts = [part for part in parts if self._touched(part) & touched]
            for part, after in attempt(position, parts):
                rest, target = left - len(part.path), part.target
                if not rest:
                    following.append((part, (after, (), 0)))
                elif target == doorstep and self._teams.is_home(after, colour):
                    following += [(part, mate) for mate in self.openings(after, colour, rest)]
                elif unmoved := tuple([cell for cell in pawns if after[cell] and cell != target]):
                    following.append((part, (after, unmoved, rest)))
        return following

    def results(self, position: Position, colour: int) -> dict[Position, _Spelling]:
        """Every position that spends all the steps, each with its shortest spelling."""
        results: dict[Position, _Spelling] = {}
        stages: dict[Stage, _Spelling] = {}
        for opening in self.openings(position, colour):
            stages |= self._move_loners(opening, results)
        first = True
        while stages:
            unfinished: dict[Stage, _Spelling] = {}
            for stage, made in stages.items():
                for part, reached in self.onward(stage, None if first else made[-1]):
                    if reached[2]:
                        unfinished[reached] = (*made, part)
                    elif reached[0] not in results:
                        results[reached[0]] = (*made, part)
            stages, first = unfinished, False
        return results

    def can_end(self, stage: Stage, dead_ends: set[Stage]) -> bool:
        if not stage[2]:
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
        position, pawns, count = opening
        colour = position[pawns[0]]
        crowd = self._crowd(colour, pawns) if len(pawns) > 1 else ()
        if not crowd and self._fewest(position, colour, count) < count:
            return {opening: ()}
        shares: list[tuple[Position, int, _Spelling]] = [(position, count, ())]
        for source in pawns:
            if source not in crowd:
                takes_all = not crowd and source == pawns[-1]
                for before, left, made in shares.copy():
                    parts = self._parts(colour, source, left if takes_all else 1, left)
                    for part, after in attempt(before, parts):
                        if rest := left - len(part.path):
                            shares.append((after, rest, (*made, part)))
                        else:
                            results[after] = (*made, part)
        return {(after, crowd, left): made for after, left, made in shares} if crowd else {}

    def _crowd(self, colour: int, pawns: tuple[int, ...]) -> tuple[int, ...]:
        """The pawns that could get in each other's way, so that their order matters."""
        once = twice = 0
        for source in pawns:
            reach = self._reach(colour, source)
            twice |= once & reach
            once |= reach
        return tuple([cell for cell in pawns if self._reach(colour, cell) & twice]) if twice else ()

    def _cells_in_reach(self, colour: int, source: int) -> int:
        parts = self._parts(colour, source, 1, self._effect.steps)
        return reduce(or_, map(self._touched, parts), 1 << source)

    def _cells_touched(self, part: Part) -> int:
        """A bit for each cell that trying the part could look at or change."""
        cells = {part.source, *part.path, *[cell for cell, _ in part.gates]}
        if self._entrances[part.colour] in cells:
            # A pawn may be going round again only because its home is taken.
            cells.update(self._homes[part.colour])
        touched = sum([1 << cell for cell in cells])
        return touched | self._touched(part.otherwise) if part.otherwise else touched

    def _fewest(self, position: Position, colour: int, left: int) -> int:
        """The last pawn to move takes all that is left, unless coming home can hand it on."""
        doorstep = self._homes[colour][0]
        return 1 if position[doorstep : doorstep + PAWNS].count(0) == 1 else left

    def _parts_between(self, colour: int, source: int, fewest: int, most: int) -> tuple[Part, ...]:
        if fewest < most:
            shorter = self._parts(colour, source, fewest, most - 1)
            return shorter + self._parts(colour, source, most, most)
        effect = Effect("sweep" if self._effect.sweeps else "forward", most)
        return self._routes.parts(effect, colour, source)
