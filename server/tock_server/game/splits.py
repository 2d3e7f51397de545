"""Sharing a count among pawns, as the 7 does.

A split is walked a part at a time. A `Stage` is all that the rest of it depends on, so the
orders of parts that reach the same stage are followed only once.
"""

from functools import cache
from typing import TypeAlias

from tock_protocol.board import Position
from tock_protocol.rules.effects import Effect
from tock_server.game.pawns import Teams, cells_of
from tock_server.game.routes import Part, Routes, attempt

# The position, the cells of the pawns that may still move, and the steps left.
Stage: TypeAlias = tuple[Position, tuple[int, ...], int]


class Split:
    def __init__(self, effect: Effect, routes: Routes, teams: Teams) -> None:
        self._effect = effect
        self._routes = routes
        self._teams = teams
        self._homes = routes.board.home
        self._parts = cache(self._parts_between)

    def openings(self, position: Position, colour: int, left: int | None = None) -> list[Stage]:
        """One stage for each colour that the player may share the steps among."""
        stages = []
        for mover in self._teams.movable(position, colour):
            cells = cells_of(position, mover)
            # Pawns packed into the far end of the home will never move again.
            innermost = self._homes[mover][-1]
            while cells and cells[-1] == innermost:
                innermost = cells.pop() - 1
            if cells:
                stages.append((position, tuple(cells), left or self._effect.steps))
        return stages

    def onward(self, stage: Stage) -> list[tuple[Part, Stage]]:
        """The next parts, and the stage after each. Some may be dead ends."""
        position, pawns, left = stage
        colour = position[pawns[0]]
        doorstep = self._homes[colour][0]
        may_finish = position.count(colour, doorstep) == 3
        # A lone pawn takes all that is left, unless coming home can hand the rest on.
        fewest = left if len(pawns) == 1 and not may_finish else 1
        following: list[tuple[Part, Stage]] = []
        for source in pawns:
            for part, after in attempt(position, self._parts(colour, source, fewest, left)):
                rest, target = left - len(part.path), part.target
                if not rest:
                    following.append((part, (after, (), 0)))
                elif target == doorstep and self._teams.is_home(after, colour):
                    following += [(part, mate) for mate in self.openings(after, colour, rest)]
                elif unmoved := tuple([cell for cell in pawns if after[cell] and cell != target]):
                    following.append((part, (after, unmoved, rest)))
        return following

    def results(self, position: Position, colour: int) -> dict[Position, tuple[Part, ...]]:
        """Every position that spends all the steps, each with its shortest spelling."""
        results: dict[Position, tuple[Part, ...]] = {}
        stages: dict[Stage, tuple[Part, ...]] = dict.fromkeys(self.openings(position, colour), ())
        while stages:
            unfinished: dict[Stage, tuple[Part, ...]] = {}
            for stage, made in stages.items():
                for part, reached in self.onward(stage):
                    if reached[2]:
                        unfinished[reached] = (*made, part)
                    elif reached[0] not in results:
                        results[reached[0]] = (*made, part)
            stages = unfinished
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

    def _parts_between(self, colour: int, source: int, fewest: int, most: int) -> tuple[Part, ...]:
        return tuple(
            part
            for steps in range(fewest, most + 1)
            for part in self._routes.parts(
                Effect("sweep" if self._effect.sweeps else "forward", steps), colour, source
            )
        )
