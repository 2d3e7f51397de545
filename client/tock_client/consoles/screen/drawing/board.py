"""The board: holes, pawns, and the move being shown."""

from collections.abc import Iterable
from functools import lru_cache

from tock_client.consoles.screen.drawing.canvas import Box, Canvas
from tock_client.consoles.screen.drawing.geometry import Geometry, Scale, geometry_of
from tock_client.consoles.screen.drawing.hand import draw_laid_card
from tock_client.consoles.screen.drawing.players import draw_players, letter_of, pawn_sign
from tock_client.play.scene import Scene
from tock_client.words.cards import kinds_of_effect
from tock_client.words.lines import Line
from tock_protocol.board import SEAT_OF, Shape

_ARROWS = ("↖↑↗", "← →", "↙↓↘")


def draw_board(scene: Scene, scale: Scale, place: Box, size: Box, *, numbered: bool) -> Canvas:
    """On a new canvas of that size."""
    rules, marks = scene.view.resolved, scene.marks
    viewer, centre = scene.view.seat or rules.seats[0], "centre" in kinds_of_effect(rules)
    numbered = numbered and not marks.counts
    canvas = _bare(rules.shape, "".join(rules.seats), viewer, scale, place, size, numbered).copy()
    geometry = geometry_of(rules.shape, viewer, scale)
    board = rules.board
    cells = board.pawns(rules.parse_position(scene.position))
    pawns = {board.squares[cell]: SEAT_OF[colour] for cell, colour in cells}
    protected = {board.squares[cell] for cell, _colour in cells if "*" in board.names[cell]}
    if marks.walker:
        seat, source, square = marks.walker
        pawns.pop(source, None)
        pawns[square] = seat
    if centre:
        canvas.centred(geometry.squares["centre"].moved(place.x, place.y), Line("◇", "faint"))
    # From the left, since a sign wipes a number that it would touch.
    for square in sorted(
        _in_play(scene, pawns) & set(geometry.squares), key=geometry.squares.__getitem__
    ):
        box = geometry.squares[square].moved(place.x, place.y)
        sign, style = _sign(scene, square, pawns.get(square), protected=square in protected)
        canvas.put(box.x, box.y, sign.center(box.width), style)
        if numbered and box.width == scale.across and canvas.characters[box.y][box.right].isalnum():
            canvas.put(box.right, box.y, " · ", "hole")
    draw_players(canvas, scene, geometry, place, [SEAT_OF[colour] for _cell, colour in cells])
    if laid := scene.last_card:
        middle = geometry.middle.moved(place.x, place.y)
        if centre:  # the card lies beside it
            before = place.x + geometry.squares["centre"].x - 1 - middle.x
            flat = len(geometry.arms) == 4
            middle = (
                middle._replace(height=1) if flat else middle.after(before - 7)._replace(width=7)
            )
        draw_laid_card(canvas, middle, laid.card, f"side-{laid.seat}")
    return canvas


def _in_play(scene: Scene, pawns: Iterable[str]) -> set[str]:
    marks = scene.marks
    shown = (marks.fallen, marks.landings, marks.counts, marks.path, marks.trail)
    return {marks.noted or "", *pawns}.union(*shown)


def _sign(scene: Scene, square: str, seat: str | None, *, protected: bool) -> tuple[str, str]:
    marks = scene.marks
    fallen = seat if square in marks.victims else None if seat else marks.fallen.get(square)
    if square == marks.noted:
        shown = marks.landings.get(square) or seat
        return f"!{letter_of(scene, shown) if shown else '!'}!", "chosen"
    if fallen:
        return f"×{letter_of(scene, fallen)}×", "victim"
    if landing := marks.landings.get(square):
        return f">{letter_of(scene, landing)}<", f"side-{landing} landing"
    if seat:
        moving = " moving" if square in marks.moving or marks.trail.get(square) == seat else ""
        sign = f"*{letter_of(scene, seat)}*" if protected else pawn_sign(scene, seat)
        return sign, f"side-{seat} pawn{moving}"
    if square in marks.counts:
        return f"{marks.counts[square]:>2} ", "strong"
    if square in marks.path:
        return "•", "path"
    return "∘", f"strong side-{marks.trail[square]}"


@lru_cache(maxsize=4)
def _bare(
    shape: Shape, seats: str, viewer: str, scale: Scale, place: Box, size: Box, numbered: bool
) -> Canvas:
    """The ground, the rim and the holes, which no move changes."""
    canvas, geometry = Canvas(size.width, size.height), geometry_of(shape, viewer, scale)
    for ground, boxes in (("board", geometry.ground), ("track", geometry.band)):
        for box in boxes:
            canvas.paint(box.moved(place.x, place.y), ground)
    for (x, y), character in geometry.rim().items():
        canvas.put(place.x + x, place.y + y, character, "rim")
    for square, box in geometry.squares.items():
        canvas.mark(box.moved(place.x, place.y)._replace(height=scale.down), ("square", square))
        if square != "centre":
            sign, style = _hole(shape, geometry, square, square[0] in seats, numbered)
            canvas.put(place.x + box.x, place.y + box.y, sign.center(box.width), style)
    return canvas


def _hole(
    shape: Shape, geometry: Geometry, square: str, in_use: bool, numbered: bool
) -> tuple[str, str]:
    side, number = square[0], square[1:]
    if number.startswith("h"):
        return "○" if in_use else "", f"side-{side}"
    owned = in_use and int(number) in (shape.entrance_square, shape.squares)
    style = f"strong side-{side}" if owned else ""
    if numbered:
        return f"{square if int(number) in (1, shape.corner_square) else number:>2} ", style
    if owned and int(number) == shape.entrance_square:
        here, home = geometry.squares[square], geometry.squares[f"{side}h1"]
        row = _ARROWS[1 + (home.y > here.y) - (home.y < here.y)]
        return row[1 + (home.x > here.x) - (home.x < here.x)], style
    return ("◎", style) if owned else ("·", "hole")
