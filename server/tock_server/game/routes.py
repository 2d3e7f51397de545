"""Every way that one pawn can go, worked out before any pawn is on the board.

A `Part` is one pawn's way from a cell to another. All that can stop it is a *gate*: a cell
that must not hold a pawn of some colour. Protected pawns, a home with no room,
`no-self-capture` and `no-passing` are all gates, so trying a part on a position is one `&`.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from tock_protocol.board import CAMP, COLOUR_OF, EMPTY, Position, Shape, board_of, together
from tock_protocol.rules.effects import Effect
from tock_protocol.rules.model import Rules

_MOVEMENT_SETTINGS = frozenset(
    {"backward-home", "free-home", "no-passing", "no-second-lap", "no-self-capture", "pieu"}
)

PartKind: TypeAlias = Literal[
    "start", "forward", "backward", "push", "swap", "centre", "leave", "stop"
]


class Part(Struct, eq=False, gc=False):
    kind: PartKind
    colour: int
    source: int
    target: int
    path: tuple[int, ...] = ()  # the cells stepped on, the target last
    comes_home: bool = False
    gates: Position = EMPTY  # the pawns that would stop it
    spared: Position = EMPTY  # the pawns that stay where they are
    arrives: Position = EMPTY  # the pawn, on its target
    otherwise: "Part | None" = None  # what the pawn does when a gate is shut


def attempt(position: Position, candidates: Iterable[Part]) -> list[tuple[Part, Position]]:
    """The parts that can be made, each with the position after it."""
    made = []
    for part in candidates:
        if not position & part.gates:
            made.append((part, position & part.spared | part.arrives))
        elif (other := part.otherwise) and not position & other.gates:
            made.append((other, position & other.spared | other.arrives))
    return made


class Routes:
    """The parts that each effect offers a pawn, on one board under one choice of settings."""

    def __init__(
        self, shape: Shape, settings: frozenset[str], sparing: tuple[tuple[str, ...], ...]
    ) -> None:
        """`sparing` has the teams whose sweeps pass over their own pawns."""
        self.board = board = board_of(shape)
        self._not_swept = {
            COLOUR_OF[seat]: together(board.all_of[COLOUR_OF[mate]] for mate in team)
            for team in sparing
            for seat in team
        }
        self._settings = settings
        # By colour, the cell where a pawn on its start is protected.
        self.protected_cell = board.pieu if "pieu" in settings else board.start
        # For each start, the pawn that would be protected there.
        self._guards = {
            board.start[c]: board.pawn[c][cell] for c, cell in self.protected_cell.items()
        }
        self.protected = together(self._guards.values())
        self.everyone = together(board.anyone)
        # The pawns that can be swapped or pushed.
        self.exposed = board.on(board.track) & ~self.protected
        # As `board.pawn`, for a pawn that a swap puts there: on a pieu's square, it is not fresh.
        plain = {cell: board.start[colour] for colour, cell in board.pieu.items()}
        self.landed = {
            colour: tuple(pawns[plain.get(cell, cell)] for cell in range(len(pawns)))
            for colour, pawns in board.pawn.items()
        }
        self._shared: dict[Position, Position] = {}
        self._two_laps = board.track * 2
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
            case "push" | "push any" if on_track:
                return (self._part("push", colour, source, self._along(source, effect.steps)),)
            case "centre" if source in board.corner.values():
                return (self._into_centre(colour, source),)
        return ()

    def out_of_centre(self, colour: int, source: int) -> tuple[Part, ...]:
        """To any corner but the one that the pawn came from."""
        board = self.board
        if source not in board.centre.values():
            return ()
        corners = [board.corner[side] for side, cell in board.centre.items() if cell != source]
        return tuple(self._part("leave", colour, source, (corner,)) for corner in corners)

    def _start(self, colour: int) -> Part:
        square = self.board.start[colour]
        part = self._part("start", colour, CAMP, (square,))
        post = self.protected_cell[colour]
        return replace(part, target=post, arrives=self.board.pawn[colour][post])

    def _forward(self, effect: Effect, colour: int, source: int) -> tuple[Part, ...]:
        track = self._along(source, effect.steps)
        lap = self._part("forward", colour, source, track, track if effect.sweeps else ())
        laps = (lap,) if self._may_lap(colour, source, track) else ()
        if not (way_home := self._turning_home(colour, source, track)):
            return laps
        home = self._part("forward", colour, source, way_home, way_home if effect.sweeps else ())
        if laps and "free-home" not in self._settings:
            return (replace(home, otherwise=lap),)
        return (home, *laps)

    def _may_lap(self, colour: int, source: int, track: tuple[int, ...]) -> bool:
        board = self.board
        return "no-second-lap" not in self._settings or (
            board.entrance[colour] not in (source, *track[:-1])
            and set(track).isdisjoint(board.past_entrance[colour])
        )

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
        return self._part("centre", colour, source, (board.centre[side],), board.centre.values())

    def _along(self, source: int, steps: int) -> tuple[int, ...]:
        place = self.board.place[source]
        if steps > 0:
            return self._two_laps[place + 1 : place + 1 + steps]
        place += len(self.board.track)
        return self._two_laps[place + steps : place][::-1]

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
        self,
        kind: PartKind,
        colour: int,
        source: int,
        path: tuple[int, ...],
        swept: Iterable[int] = (),
    ) -> Part:
        board, target = self.board, path[-1]
        struck, gates = board.on(swept) if swept else EMPTY, EMPTY
        if kind == "forward" and colour in self._not_swept:
            struck &= ~self._not_swept[colour]
        struck |= board.anyone[target]
        for start in self._guards.keys() & path:
            gates |= self._guards[start]
        if "no-passing" in self._settings:
            gates |= board.on(path) & ~struck
        if target in board.home[colour]:
            gates |= board.on(path, colour) & board.full_home[colour]
        if "no-self-capture" in self._settings:
            gates |= struck & board.all_of[colour]
        spared = self.everyone ^ (struck | board.anyone[source])
        return Part(
            kind,
            colour,
            source,
            target,
            path,
            comes_home=target in board.home[colour] and source not in board.home[colour],
            # Many parts have the same sets, and one copy of each stays in the processor's cache.
            gates=self._shared.setdefault(gates, gates),
            spared=self._shared.setdefault(spared, spared),
            arrives=board.pawn[colour][target],
        )


def routes_for(rules: Rules) -> Routes:
    """Rule sets whose pawns move alike share their routes."""
    sparing = rules.teams if "sweep-foes" in rules.settings else ()
    return _routes(rules.shape, _MOVEMENT_SETTINGS.intersection(rules.settings), sparing)


_routes = lru_cache(maxsize=32)(Routes)
