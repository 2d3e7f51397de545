"""Where each square falls on the screen, with the viewer's arm pointing down.

Four sides make a cross. Six or eight make two rows of the same arms.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

from tock_client.consoles.screen.drawing.canvas import Box
from tock_protocol.board import SEATS

Point: TypeAlias = tuple[int, int]

_CROSS = 19
_ROWS = 15
_ARM = 5

# By which neighbours the rim also passes through: left, right, up, down.
_RIM = {
    (True, True, False, False): "─",
    (False, False, True, True): "│",
    (False, True, False, True): "╭",
    (True, False, False, True): "╮",
    (False, True, True, False): "╰",
    (True, False, True, False): "╯",
}


class Scale(NamedTuple):
    """The size of a square, in characters."""

    width: int
    height: int


class Arm(NamedTuple):
    """Where a side's name and camp go: beside a cross's arm, or else on the arm's rim."""

    plate: Box
    status: Box | None = None


@dataclass
class Shape:
    width: int
    height: int
    squares: dict[str, Box] = field(default_factory=dict)
    arms: dict[str, Arm] = field(default_factory=dict)
    ground: list[Box] = field(default_factory=list)
    band: list[Box] = field(default_factory=list)  # the track
    rim: dict[Point, str] = field(default_factory=dict)


def size_of(sides: int, scale: Scale) -> Point:
    if sides == 4:
        return _CROSS * scale.width + 2, _CROSS * scale.height + 2
    return sides // 2 * _pitch(scale) - scale.width, _ROWS * scale.height + 2


@lru_cache(maxsize=32)
def shape_of(sides: int, viewer: str, scale: Scale) -> Shape:
    first = SEATS.index(viewer)
    clockwise = [SEATS[(first + turn) % sides] for turn in range(sides)]
    shape = Shape(*size_of(sides, scale))
    (_lay_cross if sides == 4 else _lay_rows)(shape, clockwise, scale)
    shape.band += [box for name, box in shape.squares.items() if name[1:].isdigit()]
    _trace_rim(shape)
    return shape


def _arm(side: str, following: str, depth: int) -> dict[str, Point]:
    """An arm that points down, by (column, row), with its end in row `depth`."""
    return (
        {f"{side}{number}": (4, depth - 14 + number) for number in range(8, 15)}
        | {f"{side}{number}": (18 - number, depth) for number in range(15, 19)}
        | {f"{following}{number}": (0, depth - number) for number in range(1, 7)}
        | {f"{side}h{number}": (2, depth - number) for number in range(1, 5)}
    )


def _lay_cross(shape: Shape, clockwise: list[str], scale: Scale) -> None:
    def box(column: int, row: int, columns: int = 1, rows: int = 1) -> Box:
        width, height = scale
        return Box(1 + column * width, 1 + row * height, columns * width, rows * height)

    last = _CROSS - 1
    for turn, side in enumerate(clockwise):
        following = clockwise[(turn + 1) % 4]
        for name, (column, row) in (
            _arm(side, following, last) | {f"{following}7": (0, 11)}
        ).items():
            column += 7
            for _ in range(turn):
                column, row = last - row, column
            shape.squares[name] = box(column, row)
    shape.squares["centre"] = box(9, 9)
    shape.ground += [box(7, 0, _ARM, _CROSS), box(0, 7, _CROSS, _ARM)]
    left, right = max(1, box(7, 0).x - 20), box(12, 0).x + 2
    top, bottom = 1, shape.height - 5
    corners = [(left, bottom), (left, top), (right, top), (right, bottom)]
    shape.arms = {
        side: Arm(Box(x, y, 18, 4)) for side, (x, y) in zip(clockwise, corners, strict=True)
    }


def _pitch(scale: Scale) -> int:
    """An arm and a notch. The notch is a square wide, with a rim on each side."""
    return (_ARM + 1) * scale.width + 2


def _lay_rows(shape: Shape, clockwise: list[str], scale: Scale) -> None:
    width, height = scale
    across, last = len(clockwise) // 2, _ROWS - 1
    bottom = [(place, False) for place in reversed(range(across))]
    ring = bottom + [(place, True) for place in range(across)]
    ring = ring[across - 2 :] + ring[: across - 2]
    for turn, (side, (place, up)) in enumerate(zip(clockwise, ring, strict=True)):
        following, x = clockwise[(turn + 1) % len(clockwise)], 1 + place * _pitch(scale)
        outer = place == (across - 1 if up else 0)
        cells = _arm(side, following, last) | ({f"{following}7": (0, 7)} if outer else {})
        for name, (column, row) in cells.items():
            column, row = (4 - column, last - row) if up else (column, row)
            shape.squares[name] = Box(x + column * width, 1 + row * height, width, height)
        floor = 1 + (6 if up else 8) * height
        if not outer:
            notch = x + _ARM * width if up else x - width - 2
            shape.squares[f"{following}7"] = Box(notch + 1, floor, width, height)
            shape.band.append(Box(notch, floor, width + 2, height))
        shape.ground.append(Box(x, 1, _ARM * width, _ROWS * height))
        plate = Box(x, 0 if up else shape.height - 1, _ARM * width, 1)
        shape.arms[side] = Arm(plate, Box(x + width, floor, 3 * width, 1))
    shape.ground.append(Box(1, 1 + 6 * height, shape.width - 2, 3 * height))
    shape.squares["centre"] = Box((shape.width - width) // 2, 1 + 7 * height, width, height)


def _trace_rim(shape: Shape) -> None:
    inside = {
        point
        for box in shape.ground
        for point in product(range(box.x, box.x + box.width), range(box.y, box.y + box.height))
    }
    around = list(product((-1, 0, 1), repeat=2))
    rim = {(x + dx, y + dy) for x, y in inside for dx, dy in around} - inside
    for x, y in rim:
        joins = ((x - 1, y) in rim, (x + 1, y) in rim, (x, y - 1) in rim, (x, y + 1) in rim)
        shape.rim[x, y] = _RIM[joins]
    middle, waist = shape.width // 2, shape.height // 2
    arrows = {(0, waist): "↑", (shape.width - 1, waist): "↓"}
    if len(shape.arms) == 4:
        arrows |= {(middle, 0): "→", (middle, shape.height - 1): "←"}
    shape.rim |= arrows
