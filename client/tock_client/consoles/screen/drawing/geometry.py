"""Where each square falls on the screen, with the viewer's arm pointing down.

Four sides make a cross. Six or eight make two rows of the same arms.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, pairwise, product
from typing import NamedTuple, TypeAlias

from tock_client.consoles.screen.drawing.canvas import Box
from tock_protocol.board import PAWNS, SEATS, Shape

Point: TypeAlias = tuple[int, int]

_ARM = 5  # squares across
_PLATE_WIDTH, _WIDEST_PLATE, _PLATE_ROWS = 19, 26, 3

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
    """From one square to the next, in characters."""

    across: int
    down: int  # along an arm that stands upright
    waist: tuple[int, int, int, int]  # down across the arms that lie flat

    @property
    def width(self) -> int:
        """Of a square, so that one character is at its centre."""
        return 3 if self.across < 5 else 5


class Arm(NamedTuple):
    """Where a side's name and camp go: beside a cross's arm, or else on its rim and in a notch."""

    plate: Box
    camp: list[Box]
    status: Box | None


@dataclass
class Geometry:
    width: int
    height: int
    squares: dict[str, Box] = field(default_factory=dict)
    arms: dict[str, Arm] = field(default_factory=dict)
    ground: list[Box] = field(default_factory=list)  # of a cross: its upright, then its waist
    band: list[Box] = field(default_factory=list)  # the track
    middle: Box = field(default=Box(0, 0, 0, 0))  # clear of all squares but the centre

    def rim(self) -> dict[Point, str]:
        inside = {
            point
            for box in self.ground
            for point in product(range(box.x, box.right), range(box.y, box.bottom))
        }
        around = list(product((-1, 0, 1), repeat=2))
        rim = {(x + dx, y + dy) for x, y in inside for dx, dy in around} - inside
        signs = {
            (x, y): _RIM[(x - 1, y) in rim, (x + 1, y) in rim, (x, y - 1) in rim, (x, y + 1) in rim]
            for x, y in rim
        }
        middle, waist = self.width // 2, self.height // 2
        signs |= {(min(rim)[0], waist): "↑", (max(rim)[0], waist): "↓"}
        if len(self.arms) == 4:
            signs |= {(middle, 0): "→", (middle, self.height - 1): "←"}
        return signs


@lru_cache(maxsize=64)
def geometry_of(shape: Shape, viewer: str, scale: Scale) -> Geometry:
    first = SEATS.index(viewer)
    clockwise = [SEATS[(first + turn) % shape.sides] for turn in range(shape.sides)]
    geometry = (_cross if shape.sides == 4 else _rows)(shape, clockwise, scale)
    numbers = range(1, shape.squares + 1)
    track = [geometry.squares[f"{side}{number}"] for side in clockwise for number in numbers]
    for here, there in pairwise([*track, track[0]]):
        # Where short arms leave a corner out of line, the track turns at a right angle.
        outer, inner = sorted((here, there), key=lambda box: -abs(box.y - geometry.height // 2))
        bend = outer._replace(y=inner.y)
        geometry.band += [outer.joined(bend), bend.joined(inner)]
    return geometry


def _arm(shape: Shape, side: str, following: str) -> dict[str, Point]:
    """An arm that points down, by column and by rows up from its end."""
    corner, start = shape.corner_square, shape.squares
    end = start - _ARM + 1
    # From an entrance at the very corner, the home slants toward the middle of the arm.
    lane = {depth: shape.entrance or min(depth, 2) for depth in range(1, PAWNS + 1)}
    return (
        {f"{side}{number}": (4, end - number) for number in range(corner + 1, end)}
        | {f"{side}{number}": (start - number, 0) for number in range(end, start + 1)}
        | {f"{following}{number}": (0, number) for number in range(1, corner)}
        | {f"{side}h{depth}": (column, depth) for depth, column in lane.items()}
    )


def _cross(shape: Shape, clockwise: list[str], scale: Scale) -> Geometry:
    length = shape.corner_square
    last, along = 2 * length + _ARM - 1, [scale.down] * length
    margin = 1 + max(0, _PLATE_WIDTH - length * scale.across)  # short arms leave room for names
    rows = list(accumulate([1, *along, *scale.waist, *along]))

    def box(column: int, row: int) -> Box:
        return Box(margin + column * scale.across, rows[row], scale.width, 1)

    geometry = Geometry(box(last, 0).right + margin, rows[-1] + 2)
    for turn, side in enumerate(clockwise):
        following = clockwise[(turn + 1) % 4]
        cells = _arm(shape, side, following) | {f"{following}{length}": (0, length)}
        for name, (column, row) in cells.items():
            column, row = column + length, last - row
            for _ in range(turn):
                column, row = last - row, column
            geometry.squares[name] = box(column, row)
    near, far = length, last - length
    geometry.squares["centre"] = box(last // 2, last // 2)
    geometry.middle = box(near + 1, near + 1).joined(box(far - 1, far - 1))
    upright, waist = box(near, 0).joined(box(far, last)), box(0, near).joined(box(last, far))
    geometry.ground += [upright, waist]

    gap = int(upright.x > _PLATE_WIDTH + 4)
    columns = min(upright.x - 3 - gap, _WIDEST_PLATE)
    left, right = upright.x - 2 - gap - columns, upright.right + 2 + gap
    top, bottom = waist.y - _PLATE_ROWS - scale.down, waist.bottom + scale.down
    corners = [(left, bottom), (left, top), (right, top), (right, bottom)]
    for side, (x, y) in zip(clockwise, corners, strict=True):
        camp = [Box(x + place * min(scale.across, 4), y + 1, 3, 1) for place in range(PAWNS)]
        geometry.arms[side] = Arm(Box(x, y, columns, 1), camp, Box(x, y + 2, columns, 1))
    return geometry


def _rows(shape: Shape, clockwise: list[str], scale: Scale) -> Geometry:
    corner, across = shape.corner_square, shape.sides // 2
    depth = max(corner - 1, PAWNS)  # rows from an arm's end to the floor of its notch
    last, along = 2 * depth + 2, [scale.down] * depth
    rows = list(accumulate([1, *along, scale.waist[0], scale.waist[0], *along]))
    # An arm, then a notch: a square wide, with a rim on each side.
    arm_width = (_ARM - 1) * scale.across + scale.width
    pitch, pawn = arm_width + scale.width + 2, 1 if scale.across == 3 else 3

    def box(place: int, column: int, row: int, up: bool) -> Box:
        column, row = (_ARM - 1 - column, row) if up else (column, last - row)
        return Box(1 + pawn + place * pitch + column * scale.across, rows[row], scale.width, 1)

    geometry = Geometry(box(across - 1, 4, 0, False).right + 1 + pawn, rows[-1] + 2)
    bottom = [(place, False) for place in reversed(range(across))]
    ring = bottom + [(place, True) for place in range(across)]
    ring = ring[across - 2 :] + ring[: across - 2]
    for turn, (side, (place, up)) in enumerate(zip(clockwise, ring, strict=True)):
        following, outward = clockwise[(turn + 1) % shape.sides], 1 if up else -1
        for name, cell in _arm(shape, side, following).items():
            geometry.squares[name] = box(place, *cell, up)
        outer = place == (across - 1 if up else 0)
        notch = box(place, 0, depth, up).moved(outward * (scale.width + 1), 0)
        geometry.squares[f"{following}{corner}"] = box(place, 0, depth + 1, up) if outer else notch
        geometry.ground.append(box(place, 0, 0, up).joined(box(place, 4, last, up)))

        start = box(place, 0, 0, up)
        plate = start.joined(box(place, 4, 0, up)).moved(0, -outward)
        x = start.right + 1 if up else start.x - 1 - pawn
        x = x if outer else notch.x + (scale.width - pawn) // 2
        camp = [Box(x, notch.y - outward * (2 + n), pawn, 1) for n in range(PAWNS)]
        status = box(place, 1, depth, up).joined(box(place, 3, depth, up))
        geometry.arms[side] = Arm(plate, camp, status if depth > PAWNS else None)
    geometry.ground.append(box(0, 0, depth, False).joined(box(across - 1, 0, depth, True)))
    left, right = box(0, 1, depth + 1, False), box(across - 1, 1, depth + 1, True)
    spare = scale.waist[0] - 1
    geometry.middle = left.moved(0, -spare).joined(right.moved(0, spare))
    geometry.squares["centre"] = left._replace(x=(geometry.width - scale.width) // 2)
    return geometry
