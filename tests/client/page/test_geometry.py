from itertools import combinations, product

import pytest

from tock_client.consoles.page.drawing.geometry import geometry_of
from tock_protocol.board import Shape, board_of


@pytest.mark.parametrize("sides", [4, 6, 8])
def test_every_board_has_a_hole_for_each_square_and_none_overlap(sides):
    for squares, entrance in product((12, 14, 16, 18), range(4)):
        board = board_of(Shape(sides, squares, entrance))
        geometry = geometry_of(board, "b")
        assert set(geometry.points) == set(board.squares) - {"camp"}
        holes = [*geometry.points.values()]
        camps = [at for arm in geometry.arms.values() for at in arm.camp]
        assert min(abs(one - other) for one, other in combinations(holes, 2)) > 0.99
        assert min(abs(one - other) for one, other in product(holes, camps)) > 1.3
        assert all(max(abs(at.real), abs(at.imag)) + 0.5 < geometry.reach for at in holes + camps)
        for one, other in geometry.neighbours:
            assert abs(geometry.points[one] - geometry.points[other]) < 1.5


def test_the_readers_arm_is_nearest_and_play_goes_clockwise():
    points = geometry_of(board_of(Shape(4, 18, 2)), "c").points
    assert points["c16"] == pytest.approx(9j)
    assert points["ch4"] == pytest.approx(5j)
    assert points["c18"] == pytest.approx(-2 + 9j)
    assert points["d7"] == pytest.approx(-2 + 2j)
    assert points["d16"] == pytest.approx(-9)
