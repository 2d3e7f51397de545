"""Pages of text and questions, and the footer that every screen has."""

from collections.abc import Sequence

from tock_client.consoles.screen.drawing.canvas import Box, Canvas, wrapped
from tock_client.words.language import _
from tock_client.words.lines import Line

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
FOOTER_ROWS = 3

_WIDEST_TEXT = 116


def framed(title: str, footer: Sequence[Line], columns: int, rows: int) -> tuple[Canvas, Box]:
    """A canvas with its title and footer, and the room left between them."""
    canvas = Canvas(columns, rows)
    room = min(columns - 4, _WIDEST_TEXT)
    x = (columns - room) // 2
    canvas.paint(Box(0, 0, columns, 1), "bar")
    canvas.line(x, 0, Line(title, "heading"), room)
    draw_footer(canvas, footer)
    return canvas, Box(x, 2, room, rows - 2 - len(footer))


def draw_footer(canvas: Canvas, lines: Sequence[Line]) -> None:
    top = canvas.height - len(lines)
    canvas.paint(Box(0, top, canvas.width, len(lines)), "bar")
    for y, line in enumerate(lines, top):
        canvas.line(1, y, line, canvas.width - 1)


def draw_page(
    title: str, lines: Sequence[Line], first: int, columns: int, rows: int
) -> tuple[Canvas, int]:
    """Also gives the first row shown, which is `first` kept within the text."""
    canvas, box = framed(title, [Line(_("↑↓ scroll   Enter or Esc back"), "faint")], columns, rows)
    text = list(wrapped(lines, box.width))
    first = max(0, min(first, len(text) - box.height))
    canvas.lines(box, text[first : first + box.height])
    scroll_marks(canvas, box, first, len(text))
    return canvas, first


def scroll_marks(canvas: Canvas, box: Box, first: int, count: int) -> None:
    if first:
        canvas.put(box.x - 2, box.y, "↑", "heading")
    if first + box.height < count:
        canvas.put(box.x - 2, box.y + box.height - 1, "↓", "heading")


def draw_message(text: str, keys: str, columns: int, rows: int) -> tuple[Canvas, Box]:
    """Also gives the row under the text, for an answer."""
    canvas, box = framed("Tock", [Line(keys, "faint")], columns, rows)
    used = canvas.lines(box, [Line(text, "strong")])
    return canvas, Box(box.x, box.y + used + 1, min(box.width, 66), 1)


def draw_too_small(columns: int, rows: int) -> Canvas:
    canvas = Canvas(columns, rows)
    text = _(
        "This window is {columns}×{rows}, and Tock needs {least_columns}×{least_rows}. "
        "Make it larger, or quit with Ctrl-C and add --plain to play a line at a time.",
        columns=columns,
        rows=rows,
        least_columns=LEAST_WIDTH,
        least_rows=LEAST_HEIGHT,
    )
    canvas.lines(Box(0, 0, max(2, columns), rows), [Line(text)])
    return canvas
