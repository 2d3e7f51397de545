"""Every rule of movement, worked out before any pawn is on the board.

A `Part` is one pawn's way from a cell to another. All that can stop it is a *gate*: a cell
that must not hold a pawn of some colour. Protected pawns, a home with no room and
`no-self-capture` are all gates, so trying a part on a position is one short loop.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, TypeAlias

from tock_protocol.board import CAMP, Position, board_of
from tock_protocol.rules.effects import Effect

MOVEMENT_SETTINGS = frozenset(
    {"backward-home", "free-home", "no-second-lap", "no-self-capture", "pieu"}
)

PartKind: TypeAlias = Literal["start", "forward", "backward", "push", "swap", "centre", "leave"]


@dataclass(slots=True, eq=False)
class Part:
    kind: PartKind
    colour: int
    source: int
    target: int
    path: tuple[int, ...] = ()  # the cells stepped on, the target last
    gates: tuple[tuple[int, int], ...] = ()  # (cell, colour)
    clears: tuple[int, ...] = ()  # cells emptied on the way, besides the source and the target
    otherwise: "Part | None" = None  # what the pawn does when a gate is shut

    @property
    def steps(self) -> int:
        return len(self.path)


def attempt(position: Position, candidates: Iterable[Part]) -> list[tuple[Part, Position]]:
    """The parts that can be made, each with the position that it leaves."""
    made = []
    part: Part | None
    for part in candidates:
        while part is not None:
            for cell, colour in part.gates:
                if position[cell] == colour:
                    part = part.otherwise
                    break
            else:
                after = bytearray(position)
                for cell in part.clears:
                    after[cell] = 0
                after[part.source] = 0
                after[part.target] = part.colour
                made.append((part, bytes(after)))
                break
    return made


class Routes:
    """The parts that each effect offers a pawn, on one board under one choice of settings."""

    def __init__(self, sides: int, settings: frozenset[str]) -> None:
        self.board = board = board_of(sides)
        self._settings = settings
        self._protected = board.stake if "pieu" in settings else board.start
        # For each 18, where its protected pawn would be found.
        self.guards = {
            board.start[colour]: (cell, colour) for colour, cell in self._protected.items()
        }
        self.parts = cache(self._parts)

    def _parts(self, effect: Effect, colour: int, source: int) -> tuple[Part, ...]:
        board = self.board
        on_track = source in board.place
        match effect.kind:
            case "start" if source == CAMP:
                return (self._start(colour),)
            case "forward" | "sweep" if on_track:
                return self._forward(effect, colour, source)
            case "forward" | "sweep" if source in board.home[colour]:
                return self._deeper(effect.steps, colour, source)
            case "backward" if on_track:
                return self._backward(effect.steps, colour, source)
            case "push" if on_track:
                return (self._part("push", colour, source, self._along(source, effect.steps)),)
            case "centre" if source in board.corner.values():
                return (self._into_centre(colour, source),)
        return ()

    def out_of_centre(self, colour: int, source: int) -> tuple[Part, ...]:
        """To any 7 but the one that the pawn came from."""
        board = self.board
        if source not in board.centre.values():
            return ()
        corners = [board.corner[side] for side, cell in board.centre.items() if cell != source]
        return tuple(self._part("leave", colour, source, (corner,)) for corner in corners)

    def _start(self, colour: int) -> Part:
        square = self.board.start[colour]
        part = self._part("start", colour, CAMP, (square,))
        return replace(part, target=self._protected[colour], clears=(square,))

    def _forward(self, effect: Effect, colour: int, source: int) -> tuple[Part, ...]:
        track = self._along(source, effect.steps)
        home = self._turning_home(colour, source, track)
        ways = [home, track if self._may_lap(colour, track) else ()]
        parts = [self._part("forward", colour, source, way, effect.sweeps) for way in ways if way]
        if len(parts) == 2 and "free-home" not in self._settings:
            return (replace(parts[0], otherwise=parts[1]),)
        return tuple(parts)

    def _may_lap(self, colour: int, track: tuple[int, ...]) -> bool:
        eighteen = self.board.start[colour]
        return "no-second-lap" not in self._settings or not {eighteen - 1, eighteen} & set(track)

    def _deeper(self, steps: int, colour: int, source: int) -> tuple[Part, ...]:
        if source + steps not in self.board.home[colour]:
            return ()
        return (
            self._part("forward", colour, source, tuple(range(source + 1, source + steps + 1))),
        )

    def _backward(self, steps: int, colour: int, source: int) -> tuple[Part, ...]:
        ways = [track := self._along(source, -steps)]
        if "backward-home" in self._settings:
            ways.append(self._turning_home(colour, source, track))
        return tuple(self._part("backward", colour, source, way) for way in ways if way)

    def _into_centre(self, colour: int, source: int) -> Part:
        board = self.board
        side = next(side for side, corner in board.corner.items() if corner == source)
        centre = tuple(board.centre.values())
        target = board.centre[side]
        return Part(
            "centre", colour, source, target, (target,), self._spared(colour, centre), centre
        )

    def _along(self, source: int, steps: int) -> tuple[int, ...]:
        track, place, way = self.board.track, self.board.place[source], 1 if steps > 0 else -1
        return tuple(track[(place + step) % len(track)] for step in range(way, steps + way, way))

    def _turning_home(self, colour: int, source: int, track: tuple[int, ...]) -> tuple[int, ...]:
        """The same count turning in at the entrance; nothing, if it does not end in the home."""
        entrance, home = self.board.entrance[colour], self.board.home[colour]
        stood_on = (source, *track[:-1])
        if entrance not in stood_on:
            return ()
        outside = stood_on.index(entrance)
        inside = len(track) - outside
        return (*track[:outside], *home[:inside]) if inside <= len(home) else ()

    def _part(
        self, kind: PartKind, colour: int, source: int, path: tuple[int, ...], sweeps: bool = False
    ) -> Part:
        swept = tuple(cell for cell in path[:-1] if sweeps and cell in self.board.place)
        gates = (
            *(self.guards[cell] for cell in path if cell in self.guards),
            *((cell, colour) for cell in path if cell in self.board.home[colour]),
            *self._spared(colour, (*swept, path[-1])),
        )
        return Part(kind, colour, source, path[-1], path, gates, swept)

    def _spared(self, colour: int, cells: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
        sparing = "no-self-capture" in self._settings
        return tuple((cell, colour) for cell in cells if sparing)


@cache
def routes_for(sides: int, settings: frozenset[str]) -> Routes:
    return Routes(sides, settings)
