"""A whole table: the board, a panel beside or under it, and three last lines."""

from collections.abc import Sequence
from typing import NamedTuple

from tock_client.consoles.screen.drawing.board import BoardPainter, bare_board
from tock_client.consoles.screen.drawing.canvas import Box, Canvas, wrapped
from tock_client.consoles.screen.drawing.chart import draw_story_in_brief
from tock_client.consoles.screen.drawing.geometry import Scale, size_of
from tock_client.consoles.screen.drawing.hand import draw_hand, hand_height
from tock_client.consoles.screen.drawing.pages import (
    FOOTER_ROWS,
    draw_footer,
    draw_menu,
    draw_row_of_items,
)
from tock_client.flows.menus import Menu
from tock_client.play.keys import Control
from tock_client.play.scene import Scene
from tock_client.words.board import steps_to_home
from tock_client.words.language import _
from tock_client.words.lines import Line, fit, heading
from tock_client.words.lines import width as width_of

_SMALLEST = Scale(3, 1)
_LARGER = (Scale(5, 2), Scale(4, 2), Scale(4, 1))
# A panel's least width beside the board and least height under it; then, what it must be
# given before the squares may grow.
_NARROW, _WIDE, _WIDEST = 20, 36, 52
_LOW, _TALL = 4, 8
_HAND_WIDTH = 28


class Layout(NamedTuple):
    scale: Scale
    board: Box
    panel: Box
    beside: bool


def lay_out(sides: int, width: int, height: int) -> Layout:
    """The panel goes beside the board wherever it can, since the log is longer there."""
    height -= FOOTER_ROWS
    sizes = {scale: size_of(sides, scale) for scale in (*_LARGER, _SMALLEST)}
    for scale, (columns, rows) in sizes.items():
        spare = width - columns
        if rows <= height and spare > (_NARROW if scale == _SMALLEST else _WIDE):
            gap = 1 if spare < _WIDE else 2
            panel = min(spare - gap, _WIDEST)
            board = Box((spare - gap - panel) // 2, (height - rows) // 2, columns, rows)
            return Layout(scale, board, Box(board.x + columns + gap, 0, panel, height), True)
    roomy = (
        s for s, (columns, rows) in sizes.items() if columns <= width and rows + _TALL <= height
    )
    columns, rows = sizes[scale := next(roomy, _SMALLEST)]
    x = (width - columns + 1) // 2
    panel_under = Box(max(0, x - 1), rows, columns, height - rows)
    return Layout(scale, Box(x, 0, columns, rows), panel_under, False)


def draw_table(scene: Scene, width: int, height: int) -> Canvas:
    rules, seat = scene.view.resolved, scene.view.seat or scene.view.resolved.seats[0]
    layout = lay_out(rules.sides, width, height)
    canvas = bare_board(rules.sides, seat, layout.scale, layout.board, width, height).copy()
    BoardPainter(canvas, scene, layout.board.x, layout.board.y, layout.scale).paint()
    if scene.dimmed:
        canvas.dim(layout.board)
    (_panel_beside if layout.beside else _panel_under)(canvas, layout.panel, scene)
    lead = f" {scene.call} " if scene.call else ""
    state = Line(f"{lead} {scene.state.text}", scene.state.style, len(lead), "chosen")
    keys = Line(_keys(scene.controls, width - 2), "faint")
    draw_footer(canvas, [state if lead else scene.state, scene.detail, keys])
    return canvas


def _keys(controls: Sequence[Control], columns: int) -> str:
    shown = [f"{control.sign} {control.label}" for control in controls]
    spare = [text for text, control in zip(shown, controls, strict=True) if control.minor]
    while spare and width_of("  ".join(shown)) > columns:
        shown.remove(spare.pop())
    return "  ".join(shown)


def draw_any_menu(
    menu: Menu[object], cursor: object, notice: str, columns: int, rows: int
) -> Canvas:
    """On a page of its own, or under its board."""
    chosen = menu.place_of(cursor)
    tip = "" if chosen is None else menu.choices[chosen].help
    said = Line(notice, "warning") if notice else Line(tip)
    if menu.board is None:
        return draw_menu(menu, chosen, said, columns, rows)
    canvas = draw_table(menu.board, columns, rows)
    last = said if said.text else Line(_("←→ choose   Enter confirm"), "faint")
    draw_footer(canvas, [Line(menu.title, "heading"), Line(), last])
    draw_row_of_items(canvas, menu, chosen)
    return canvas


def _panel_beside(canvas: Canvas, box: Box, scene: Scene) -> None:
    canvas.line(
        box.x,
        box.y,
        Line(" · ".join(filter(None, (scene.stage, scene.title))), "strong"),
        box.width,
    )
    box = box.below(1 if scene.text or scene.story else 2)
    if scene.cards_title:
        rows = hand_height(len(scene.cards), box.width) + 1
        _hand(canvas, box.below(box.height - rows), scene)
        box = box._replace(height=box.height - rows - (0 if scene.text else 1))
    if not (scene.text or scene.story) and (steps := _steps_to_home(scene)):
        canvas.lines(box.below(box.height - len(steps)), steps)
        box = box._replace(height=box.height - len(steps) - 1)
    _account(canvas, box, scene, titled=True)


def _panel_under(canvas: Canvas, box: Box, scene: Scene) -> None:
    if box.height > _LOW + 1:
        canvas.line(
            box.x,
            box.y + 1,
            Line(" · ".join(filter(None, (scene.stage, scene.title))), "strong"),
            box.width,
        )
        box = box.below(2)
    if scene.cards_title:
        hand = box._replace(width=_HAND_WIDTH if len(scene.cards) <= 5 else 40, height=_LOW)
        _hand(canvas, hand, scene)
        canvas.lines(box.below(_LOW + 1)._replace(width=hand.width), _steps_to_home(scene))
        box = box._replace(x=box.x + hand.width + 1, width=box.width - hand.width - 1)
    if len(scene.text) > box.height:
        half = box._replace(width=box.width // 2 - 1)
        canvas.lines(half, scene.text[: box.height])
        canvas.lines(half._replace(x=box.x + box.width // 2), scene.text[box.height :])
    else:
        _account(canvas, box, scene, titled=False)


def _hand(canvas: Canvas, box: Box, scene: Scene) -> None:
    canvas.line(box.x, box.y, heading(scene.cards_title), box.width)
    draw_hand(canvas, box.below(1), scene.cards)


def _account(canvas: Canvas, box: Box, scene: Scene, *, titled: bool) -> None:
    if scene.story:
        draw_story_in_brief(canvas, box, scene.story, scene.names)
    elif scene.text:
        canvas.lines(box, scene.text)
    else:
        if titled:
            canvas.line(box.x, box.y, heading(_("Last moves")), box.width)
            box = box.below(1)
        shown: list[Line] = []
        for line in reversed(scene.log[-box.height :]):
            rows = list(wrapped([line._replace(hang=2)], box.width))
            if shown and len(shown) + len(rows) > box.height:
                break
            shown = rows + shown
        canvas.lines(box, shown)


def _steps_to_home(scene: Scene) -> list[Line]:
    view = scene.view
    steps = steps_to_home(view.resolved, scene.position, view.seat) if view.seat else {}
    rows = [Line(f"{fit(square, 4)} {counts}") for square, counts in steps.items()]
    return [heading(_("Steps to home")), *rows] if rows else []
