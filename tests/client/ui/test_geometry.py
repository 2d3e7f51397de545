from itertools import combinations, pairwise

import pytest

from tock_client.consoles.screen.drawing.geometry import Scale, shape_of
from tock_client.consoles.screen.drawing.table import FOOTER_ROWS, lay_out
from tock_protocol.board import SEATS, Shape, board_of

EVERY_SEAT = [(sides, seat) for sides in (4, 6, 8) for seat in SEATS[:sides]]
SCALES = [Scale(3, 1), Scale(4, 1), Scale(4, 2), Scale(5, 2)]


def gaps(one, other):
    across = max(one.x - other.x - other.width, other.x - one.x - one.width)
    down = max(one.y - other.y - other.height, other.y - one.y - one.height)
    return across, down


def side_by_side(one, other):
    across, down = gaps(one, other)
    # A notch's 7 has a column of track on either side of it.
    return (one.y == other.y and across in (0, 1)) or (one.x == other.x and down == 0)


@pytest.mark.parametrize(("sides", "seat"), EVERY_SEAT)
def test_each_square_is_drawn_once_next_to_its_neighbours(sides, seat):
    board = board_of(Shape(sides))
    track = [board.squares[cell] for cell in board.track]
    for scale in SCALES:
        squares = shape_of(sides, seat, scale).squares
        assert set(squares) == set(board.squares) - {"camp"}
        assert all(max(gaps(*pair)) >= 0 for pair in combinations(squares.values(), 2))
        homes = [[f"{s}16", f"{s}h1", f"{s}h2", f"{s}h3", f"{s}h4"] for s in SEATS[:sides]]
        for way in [track + track[:1], *homes]:
            for here, there in pairwise(way):
                assert side_by_side(squares[here], squares[there]), (here, there)


@pytest.mark.parametrize(("sides", "seat"), EVERY_SEAT)
def test_the_viewers_arm_points_down_and_the_track_runs_clockwise(sides, seat):
    shape = shape_of(sides, seat, Scale(3, 1))
    fifteen, sixteen = shape.squares[f"{seat}15"], shape.squares[f"{seat}16"]
    assert sixteen.y == shape.height - 2
    assert sixteen.x < fifteen.x


@pytest.mark.parametrize("sides", [4, 6, 8])
def test_the_board_and_its_panel_fit_every_window(sides):
    for columns in range(80, 260, 3):
        for rows in range(24, 70):
            layout = lay_out(sides, columns, rows)
            assert max(gaps(layout.board, layout.panel)) >= 0
            assert layout.panel.width >= 20
            assert layout.panel.height >= 4
            for box in (layout.board, layout.panel):
                assert 0 <= box.x <= columns - box.width, (columns, rows)
                assert 0 <= box.y <= rows - FOOTER_ROWS - box.height, (columns, rows)


def test_spare_room_goes_to_the_log_before_the_squares():
    assert lay_out(4, 100, 30).scale == Scale(3, 1)
    assert lay_out(4, 100, 30).panel.width > lay_out(4, 80, 24).panel.width
    assert lay_out(4, 160, 50).scale == Scale(5, 2)
