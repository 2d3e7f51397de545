"""A menu on a page of its own, with whatever stands beside it."""

from collections.abc import Sequence

from tock_client.consoles.qr import page_in_words, qr_in_blocks
from tock_client.consoles.screen.drawing.canvas import Box, Canvas, wrapped
from tock_client.consoles.screen.drawing.chart import draw_bar, draw_chances
from tock_client.consoles.screen.drawing.pages import FOOTER_ROWS, framed, scroll_marks
from tock_client.flows.menus import Item, Menu
from tock_client.profile.settings import Settings
from tock_client.words.language import _
from tock_client.words.lines import Line, fit, width

_GAP = 2
_NARROWEST_ITEMS, _NARROWEST_ASIDE = 32, 38
_FEWEST_ITEMS = 5
_LOWEST_CHART, _TALLEST_CHART = 5, 15


def draw_menu(
    menu: Menu[object], cursor: object, notice: str, settings: Settings, columns: int, rows: int
) -> Canvas:
    chosen = menu.place_of(cursor)
    said = menu_remark(menu, chosen, notice)
    footer = [*wrapped([said], columns - 2), Line()][: FOOTER_ROWS - 1]
    keys = Line(_("↑↓ choose   Enter confirm   Esc back"), "faint")
    canvas, box = framed(menu.title, [*footer, keys], columns, rows)
    aside = menu.aside
    if menu.page and settings.ascii:
        aside = [Line(page_in_words("")), Line(menu.page, "strong"), *aside]
    elif menu.page:
        box = _code(canvas, box, menu.page)
    if menu.progress is not None:
        draw_bar(canvas, box._replace(width=min(box.width, 60)), menu.progress, "heading")
        box = box.below(2)
    if menu.chart:
        spare = box.height - len(_entries(menu, box.width)) - 1
        height = min(max(spare, _LOWEST_CHART), _TALLEST_CHART) // 2 * 2
        draw_chances(canvas, box._replace(height=height), menu.chart)
        box = box.below(height + 1)
    _items(canvas, _aside(canvas, box, menu, aside) if aside else box, menu, chosen)
    return canvas


def menu_remark(menu: Menu[object], chosen: int | None, notice: str) -> Line:
    tip = "" if chosen is None else menu.choices[chosen].help
    return Line(notice, "warning") if notice else Line(tip)


def _code(canvas: Canvas, box: Box, address: str) -> Box:
    """At the right. Returns the room that is left."""
    code = qr_in_blocks(address)
    columns = max(len(code[0]), len(address))
    place = box.after(box.width - columns)
    for y, text in enumerate(code, place.y):
        canvas.centred(place._replace(y=y), Line(text, "code"))
    invitation = _("Phones: point the camera here, or open")
    captions = [*wrapped([Line(invitation, "faint")], columns), Line(address, "strong")]
    room = place.height - len(code)
    for y, line in enumerate(captions[-room:], place.y + len(code)):
        canvas.centred(place._replace(y=y), line)
    return box._replace(width=box.width - columns - _GAP)


def _aside(canvas: Canvas, box: Box, menu: Menu[object], lines: Sequence[Line]) -> Box:
    """Beside the items or, where that leaves too little, under them. Returns their room."""
    if box.width >= _NARROWEST_ITEMS + _GAP + _NARROWEST_ASIDE:
        wanted = max([width(item.label) + 4 for item in menu.choices.values()], default=0)
        split = min(max(wanted, box.width * 2 // 5), box.width - _GAP - _NARROWEST_ASIDE)
        canvas.lines(box.after(split + _GAP), lines)
        return box._replace(width=split)
    wanted, needed = len(_entries(menu, box.width)), len(list(wrapped(lines, box.width)))
    if wanted + 1 + needed > box.height:
        box = box.below(-1)
    rows = min(wanted + 1, max(box.height - needed, _FEWEST_ITEMS))
    canvas.lines(box.below(rows), lines)
    return box._replace(height=rows)


def _entries(menu: Menu[object], columns: int) -> list[tuple[int, Item[object] | Line]]:
    """A row each, with the place of its item."""
    return [
        (place, part)
        for place, entry in enumerate(menu.items)
        for part in ([entry] if isinstance(entry, Item) else wrapped([entry], columns))
    ]


def _items(canvas: Canvas, box: Box, menu: Menu[object], chosen: int | None) -> None:
    entries = _entries(menu, box.width)
    cursor = next((row for row, (place, _entry) in enumerate(entries) if place == chosen), 0)
    first = max(0, min(cursor - box.height // 2, len(entries) - box.height))
    span = min(box.width, max([width(item.label) + 4 for item in menu.choices.values()], default=0))
    for y, (place, entry) in enumerate(entries[first : first + box.height], box.y):
        if isinstance(entry, Item):
            label = fit(f" {'►' if place == chosen else ' '} {entry.label}", span)
            canvas.put(box.x, y, label, "chosen" if place == chosen else "")
            canvas.mark(Box(box.x, y, span, 1), ("item", place))
        else:
            canvas.line(box.x, y, entry, box.width)
    scroll_marks(canvas, box, first, len(entries))
