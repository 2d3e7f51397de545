"""Where each hole of a wooden board lies, with one seat's arm toward the reader.

The unit is the distance between two holes, and the origin is the board's centre. A point is a
complex number, so that turning an arm is a product.
"""

import cmath
import math
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from tock_protocol.board import PAWNS, SEAT_OF, SEATS, Board

RAIL = 2  # from the middle of an arm to each of its two rows of holes
RIM = 0.85  # the wood beyond the holes
_GUTTER = 0.4
_ARROW = (-0.17 - 1.42j, -1.6j, 0.17 - 1.42j)


@dataclass(frozen=True)
class Arm:
    seat: str
    outline: tuple[complex, ...]
    start: complex
    arrow: tuple[complex, ...]  # which way a pawn leaves its start
    lane: tuple[complex, ...]  # the entrance, then the home
    camp: tuple[complex, ...]
    panel: complex  # the middle of the corner that a cross leaves free beside the arm


@dataclass(frozen=True)
class Geometry:
    arms: dict[str, Arm]
    points: dict[str, complex]  # by the name of the square
    neighbours: tuple[tuple[str, str], ...]  # each two squares that are one step apart
    reach: float  # from the centre to the edge of the picture
    panel_size: float
    camp_scale: float  # a small cross has less room than its pawns need


@cache
def geometry_of(board: Board, nearest: str) -> Geometry:
    sides, length = board.sides, len(board.track) // board.sides
    leg = length // 2 - RAIL
    corner = RAIL / math.tan(math.pi / sides)
    # Where arms meet sharply, the holes next to the corner would overlap.
    first = corner + max(1, 1 / (2 * math.sin(math.pi / sides)))
    tip = first + leg - 1
    rail = [first + step for step in range(leg - 1)]
    track = [
        *(complex(RAIL, out) for out in (corner, *rail)),
        *(complex(across, tip) for across in range(RAIL, -RAIL - 1, -1)),
        *(complex(-RAIL, out) for out in reversed(rail)),
    ]
    panel_size = tip - RAIL - _GUTTER
    camp_scale = min(1, panel_size / 5.6) if sides == 4 else 0.95

    points, arms = {"centre": 0j}, {}
    for colour, start in board.start.items():
        seat = SEAT_OF[colour]
        turn = cmath.rect(1, math.tau * (SEATS.index(seat) - SEATS.index(nearest)) / sides)
        for place, point in enumerate(track, board.place[board.corner[colour]]):
            points[board.squares[board.track[place % len(board.track)]]] = point * turn
        before = board.place[start] - board.place[board.entrance[colour]]
        lane = [point * turn for point in _lane(before - RAIL, tip)]
        points |= {board.squares[cell]: lane[n] for n, cell in enumerate(board.home[colour], 1)}
        if sides == 4:
            panel = (tip + RIM - panel_size / 2) * (-1 + 1j) * turn
            camp = [panel + (n - 1.5) * 1.25 * camp_scale for n in range(PAWNS)]
        else:
            panel, camp = 0j, [point * turn for point in _wedge(sides)]
        outline = (complex(RAIL, corner), complex(RAIL, tip), complex(-RAIL, tip))
        arms[seat] = Arm(
            seat,
            tuple(point * turn for point in (*outline, complex(-RAIL, corner))),
            points[board.squares[start]],
            tuple((complex(-RAIL, tip) + point) * turn for point in _ARROW),
            tuple(lane),
            tuple(camp),
            panel,
        )
    holes = [*points.values(), *(at for arm in arms.values() if sides > 4 for at in arm.camp)]
    reach = max(max(abs(at.real), abs(at.imag)) for at in holes) + RIM + 0.3
    return Geometry(arms, points, _neighbours(board), reach, panel_size, camp_scale)


def _neighbours(board: Board) -> tuple[tuple[str, str], ...]:
    homes = [(board.entrance[colour], *home) for colour, home in board.home.items()]
    ways = [(*board.track, board.track[0]), *homes]
    return tuple(pair for way in ways for pair in pairwise(board.squares[cell] for cell in way))


def _lane(across: int, tip: float) -> list[complex]:
    """A home runs straight in. From the corner of the arm, it must first get clear of the track."""
    return [
        complex(min(across + depth, 0) if across == -RAIL else across, tip - depth)
        for depth in range(PAWNS + 1)
    ]


def _wedge(sides: int) -> list[complex]:
    """A diamond of four holes, in the gap beside the start."""
    half = math.pi / sides
    nearest = (RAIL + RIM + 0.62) / math.sin(half)
    diamond = (0j, 0.58 + 1j, -0.58 + 1j, 2j)
    return [(nearest * 1j + point) * cmath.rect(1, half) for point in diamond]
