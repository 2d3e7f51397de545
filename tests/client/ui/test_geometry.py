from itertools import combinations, pairwise, product

import pytest

from tock_client.consoles.screen.drawing.geometry import geometry_of
from tock_client.consoles.screen.drawing.layout import SCALES, lay_out
from tock_protocol.board import SEATS, Shape, board_of
from tock_protocol.rules.catalogue import CHOICES

SIDES = (4, 6, 8)
SHAPES = [Shape(*each) for each in product(SIDES, CHOICES["squares"], CHOICES["entrance"])]


def cells(box):
    return set(product(range(box.x, box.right), range(box.y, box.bottom)))


def apart(boxes):
    return len(set().union(*map(cells, boxes))) == sum(box.width * box.height for box in boxes)


@pytest.mark.parametrize("scale", [SCALES[1], SCALES[3], SCALES[-1]])
def test_on_every_board_each_square_has_its_own_place_on_an_unbroken_track(scale):
    for shape in SHAPES:
        board, geometry = board_of(shape), geometry_of(shape, "b", scale)
        squares, arms = geometry.squares, geometry.arms.values()
        assert set(squares) == set(board.squares) - {"camp"}
        players = [box for arm in arms for box in (arm.plate, arm.status, *arm.camp) if box]
        assert apart([*squares.values(), *players]), shape
        assert apart([geometry.middle, *(b for s, b in squares.items() if s != "centre")]), shape
        assert all(box.x >= 0 <= box.y and box.right <= geometry.width for box in players), shape

        band = set().union(*map(cells, geometry.band))
        track = [board.squares[cell] for cell in board.track]
        assert {name for name, box in squares.items() if cells(box) & band} == set(track), shape
        homes = [
            [f"{side}{shape.entrance_square}", *(f"{side}h{depth}" for depth in (1, 2, 3, 4))]
            for side in SEATS[: shape.sides]
        ]
        for way in [track + track[:1], *homes]:
            for here, there in pairwise(way):
                one, other = squares[here], squares[there]
                # A corner is set off by the rim or, between short arms, by an empty row.
                assert abs(one.x - other.x) <= scale.across + 1, (shape, here)
                assert abs(one.y - other.y) <= scale.waist[0] + scale.down, (shape, here)


@pytest.mark.parametrize("sides", SIDES)
def test_the_viewers_arm_points_down_and_the_track_runs_clockwise(sides):
    for seat in SEATS[:sides]:
        geometry = geometry_of(Shape(sides), seat, SCALES[-1])
        fifteen, sixteen = geometry.squares[f"{seat}15"], geometry.squares[f"{seat}16"]
        assert sixteen.y == geometry.height - 2
        assert sixteen.x < fifteen.x


def overlap(one, other):
    joined = one.joined(other)
    return joined.width < one.width + other.width and joined.height < one.height + other.height


@pytest.mark.parametrize(("sides", "squares"), list(product(SIDES, CHOICES["squares"])))
def test_every_window_has_room_for_everything(sides, squares):
    shape = Shape(sides, squares)
    for size in product([*range(80, 130, 3), 160, 200, 260], [*range(21, 45, 2), 22, 56, 70]):
        layout = lay_out(shape, sides, *size)
        geometry = geometry_of(shape, "a", layout.scale)
        board = [*geometry.ground, *(arm.plate for arm in geometry.arms.values())]
        board = [box.moved(layout.board.x, layout.board.y) for box in board]
        panels = {layout.standings, layout.account, layout.hand}
        if layout.hand.y == layout.account.y:
            panels.remove(layout.hand)
        assert layout.account.width >= 20, size
        assert min(layout.account.height, layout.hand.height) >= 3, size
        assert layout.hand.width >= 40, size
        assert not any(overlap(*pair) for pair in combinations(panels, 2)), size
        assert not any(overlap(*pair) for pair in product(panels, board)), size
        for box in (layout.board, *panels):
            assert 0 <= box.x <= box.right <= size[0], size
            assert 0 <= box.y <= box.bottom <= size[1], size


@pytest.mark.parametrize("sides", SIDES)
def test_a_larger_window_goes_to_the_board_and_the_hand(sides):
    small, large = (lay_out(Shape(sides), 2, *size) for size in ((80, 21), (120, 37)))
    assert large.board.width * large.board.height > 2 * small.board.width * small.board.height
    assert large.hand.height >= small.hand.height + 2
