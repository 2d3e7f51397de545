"""Menus, pages of text and questions, and the footer that every screen has."""

from collections.abc import Sequence

from tock_client.consoles.screen.drawing.canvas import Box, Canvas, wrapped
from tock_client.flows.menus import Item, Menu
from tock_client.words.language import _
from tock_client.words.lines import Line, fit, width

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
FOOTER_ROWS = 3

_WIDEST_TEXT = 110
_ITEMS_BESIDE_ASIDE = 36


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


def menu_footer(said: Line, keys: str, columns: int) -> list[Line]:
    rows = [*wrapped([said], columns - 2), Line()]
    return [*rows[: FOOTER_ROWS - 1], Line(keys, "faint")]


def draw_menu(
    menu: Menu[object], chosen: int | None, said: Line, columns: int, rows: int
) -> Canvas:
    footer = menu_footer(said, _("↑↓ choose   Enter confirm   Esc back"), columns)
    canvas, box = framed(menu.title, footer, columns, rows)
    if menu.aside:
        split = max(_ITEMS_BESIDE_ASIDE, box.width * 2 // 5)
        canvas.lines(Box(box.x + split + 2, box.y, box.width - split - 2, box.height), menu.aside)
        box = box._replace(width=split)
    entries: list[tuple[int, Item[object] | Line]] = []
    for place, entry in enumerate(menu.items):
        parts = [entry] if isinstance(entry, Item) else wrapped([entry], box.width)
        entries += [(place, part) for part in parts]
    cursor = next((row for row, (place, _entry) in enumerate(entries) if place == chosen), 0)
    first = max(0, min(cursor - box.height // 2, len(entries) - box.height))
    span = min(
        box.width, max([width(e.label) + 4 for _place, e in entries if isinstance(e, Item)] or [0])
    )
    for y, (place, entry) in enumerate(entries[first : first + box.height], box.y):
        if isinstance(entry, Item):
            label = fit(f" {'►' if place == chosen else ' '} {entry.label}", span)
            canvas.put(box.x, y, label, "chosen" if place == chosen else "")
            canvas.mark(Box(box.x, y, span, 1), ("item", place))
        else:
            canvas.line(box.x, y, entry, box.width)
    _scroll_marks(canvas, box, first, len(entries))
    return canvas


def draw_row_of_items(canvas: Canvas, menu: Menu[object], chosen: int | None) -> None:
    """A short menu on the middle line of a table's footer."""
    x, y = 1, canvas.height - 2
    for place, item in enumerate(menu.items):
        if isinstance(item, Item):
            label = f"►{item.label} " if place == chosen else f" {item.label} "
            canvas.mark(Box(x, y, width(label), 1), ("item", place))
            x = canvas.put(x, y, label, "chosen" if place == chosen else "") + 1


def draw_page(
    title: str, lines: Sequence[Line], first: int, columns: int, rows: int
) -> tuple[Canvas, int]:
    """Also gives the first row shown, which is `first` kept within the text."""
    canvas, box = framed(title, [Line(_("↑↓ scroll   Enter or Esc back"), "faint")], columns, rows)
    text = list(wrapped(lines, box.width))
    first = max(0, min(first, len(text) - box.height))
    canvas.lines(box, text[first : first + box.height])
    _scroll_marks(canvas, box, first, len(text))
    return canvas, first


def _scroll_marks(canvas: Canvas, box: Box, first: int, count: int) -> None:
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
