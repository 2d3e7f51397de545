"""A short menu under its board: a row of the footer, which slides if the items are too many."""

from tock_client.consoles.screen.drawing.canvas import Box, Canvas
from tock_client.consoles.screen.drawing.menu import menu_remark
from tock_client.consoles.screen.drawing.pages import draw_footer
from tock_client.consoles.screen.drawing.table import draw_table
from tock_client.flows.menus import Menu
from tock_client.profile.settings import Settings
from tock_client.words.language import _
from tock_client.words.lines import Line, width


def draw_board_menu(
    menu: Menu[object], cursor: object, notice: str, settings: Settings, columns: int, rows: int
) -> Canvas:
    assert menu.board
    canvas, chosen = draw_table(menu.board, settings, columns, rows), menu.place_of(cursor)
    said = menu_remark(menu, chosen, notice)
    last = said if said.text else Line(_("←→ choose   Enter confirm"), "faint")
    draw_footer(canvas, [Line(menu.title, "heading"), Line(), last])
    labels = {place: f" {item.label} " for place, item in menu.choices.items()}
    x, y = 1, canvas.height - 2
    while (
        sum(width(text) + 1 for n, text in labels.items() if n <= (chosen or 0)) > canvas.width - 4
    ):
        del labels[min(labels)]
        x = canvas.put(1, y, "←", "heading")
    for place, label in labels.items():
        if x + width(label) > canvas.width - 1:
            canvas.put(canvas.width - 1, y, "→", "heading")
            break
        canvas.mark(Box(x, y, width(label), 1), ("item", place))
        text, style = (f"►{label[1:]}", "chosen") if place == chosen else (label, "")
        x = canvas.put(x, y, text, style) + 1
    return canvas
