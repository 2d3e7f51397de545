"""A whole table: the board, the standings, the hand, what has happened, and three last lines."""

from collections.abc import Sequence

from tock_client.consoles.screen.drawing.account import draw_account, draw_words, flowed
from tock_client.consoles.screen.drawing.board import draw_board
from tock_client.consoles.screen.drawing.canvas import Box, Canvas, wrapped
from tock_client.consoles.screen.drawing.celebration import draw_celebration
from tock_client.consoles.screen.drawing.hand import draw_hand
from tock_client.consoles.screen.drawing.layout import Layout, lay_out
from tock_client.consoles.screen.drawing.pages import FOOTER_ROWS, draw_footer
from tock_client.consoles.screen.drawing.standings import draw_standings
from tock_client.play.keys import Control
from tock_client.play.scene import Scene
from tock_client.profile.settings import Settings
from tock_client.words.board import steps_to_home
from tock_client.words.language import _
from tock_client.words.lines import Line, heading, shorten, width

_HURRY_SECONDS = 10


def draw_table(scene: Scene, settings: Settings, columns: int, rows: int) -> Canvas:
    if scene.result:
        canvas = Canvas(columns, rows)
        room = Box(0, 0, columns, rows - FOOTER_ROWS)
        draw_celebration(canvas, room, scene, ascii_only=settings.ascii)
    else:
        canvas = _game(scene, settings, columns, rows)
    _footer(canvas, scene)
    return canvas


def _game(scene: Scene, settings: Settings, columns: int, rows: int) -> Canvas:
    layout = _layout(scene, columns, rows - FOOTER_ROWS)
    numbered = settings.numbers or settings.notation or scene.numbered
    size = Box(0, 0, columns, rows)
    canvas = draw_board(scene, layout.scale, layout.board, size, numbered=numbered)
    if scene.dimmed:
        canvas.dim(layout.board)
    if layout.standings.height:
        draw_standings(canvas, layout.standings, scene.teams)
    if layout.hand.height:
        draw_hand(canvas, layout.hand, scene.cards, scene.view.resolved)
    _title(canvas, layout.title, scene)
    if scene.view.seat and not scene.text:
        _steps(canvas, layout.steps, scene)
    if scene.text:
        _text(canvas, layout.account, scene.text)
    else:
        draw_account(canvas, layout.account, scene)
    return canvas


def _layout(scene: Scene, columns: int, rows: int) -> Layout:
    """A long text takes the place of the standings, then of a hand that is only being shown."""
    rules = scene.view.resolved
    layout = lay_out(rules.shape, len(rules.teams), columns, rows).with_cards(len(scene.cards))
    if len(list(wrapped(scene.text, layout.account.width))) > layout.account.height:
        layout = layout.without_standings()
        if not (scene.call or flowed(layout.account.rows(), scene.text, run_on=True)[1]):
            layout = layout.without_hand()
    return layout


def _text(canvas: Canvas, box: Box, text: Sequence[Line]) -> None:
    """As it is written if there is room, and else closer and closer."""
    if len(list(wrapped(text, box.width))) <= box.height:
        canvas.lines(box, text)
        return
    words, whole = flowed(box.rows(), text, run_on=False)
    draw_words(canvas, words if whole else flowed(box.rows(), text, run_on=True)[0])


def _title(canvas: Canvas, box: Box, scene: Scene) -> None:
    whose = "" if scene.live or not scene.cards else _("Hand of {player}", player=scene.cards_title)
    subtitle = ", ".join(scene.subtitle)
    said = [text for text in (whose or scene.title, subtitle) if text]
    if box.height > 1:
        lines = [Line(shorten(said[0], box.width), "strong")] if said else []
        parts = said[1:] if width("".join(said[1:])) <= box.width else scene.subtitle
        canvas.lines(box, [*lines, *(Line(part, "faint") for part in parts)])
    elif box.height and said:
        ways = [" · ".join(said), whose or said[-1], whose or [scene.title, *scene.subtitle][-1]]
        text = next((way for way in ways if width(way) <= box.width), ways[-1])
        canvas.line(box.x, box.y, Line(text, "faint"), box.width)


def _steps(canvas: Canvas, box: Box, scene: Scene) -> None:
    view = scene.view
    if steps := steps_to_home(view.resolved, scene.position, view.seat or ""):
        counts = ", ".join(count.replace(" ", "\xa0") for count in steps.values())
        lines = [heading(_("Steps to home")), Line(counts)]
        rows = box.rows()[box.height > 3 and len(steps) < 3 :]
        draw_words(canvas, flowed(rows, lines, run_on=False)[0])


def _footer(canvas: Canvas, scene: Scene) -> None:
    lead = f" {scene.call} " if scene.call else ""
    text = f"{lead} {scene.state.text}   {scene.ordinal}".rstrip()
    state = Line(text, scene.state.style, len(lead), "chosen") if lead else scene.state
    draw_footer(
        canvas, [Line(), scene.detail, Line(_keys(scene.controls, canvas.width - 2), "faint")]
    )
    left, y = scene.seconds_left, canvas.height - FOOTER_ROWS
    clock = "" if left is None else f" {left // 60}:{left % 60:02} "
    canvas.line(1, y, state, canvas.width - 1 - len(clock))
    hurry = left is not None and left <= _HURRY_SECONDS
    canvas.put(canvas.width - len(clock), y, clock, "alarm" if hurry else "heading")


def _keys(controls: Sequence[Control], columns: int) -> str:
    """Short of room, the minor ones go, and then the labels of those that speak for themselves."""
    shown = {control: f"{control.sign} {control.label}" for control in controls}
    cuts = [(control, "") for control in reversed(controls) if control.minor]
    cuts += [(c, c.sign) for c in reversed(controls) if not (c.minor or c.sign.isalpha())]
    for control, less in cuts:
        if width("  ".join(filter(None, shown.values()))) > columns:
            shown[control] = less
    return "  ".join(filter(None, shown.values()))
