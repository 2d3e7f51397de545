"""The end of a game: the winners' names, large, and the score."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from tock_client.consoles.screen.drawing.canvas import Box, Canvas, wrapped
from tock_client.consoles.screen.drawing.standings import draw_standings
from tock_client.play.scene import Scene
from tock_client.words.in_ascii import in_ascii
from tock_client.words.lines import Line, width

# The larger first.
_FONTS, _ASCII_FONTS = ("mono9", "smblock"), ("standard", "small")
_CONFETTI, _CELLS_A_FLAKE = "♠♥♦♣★•·◇", 22
_STANDINGS_WIDTH = 62


def draw_celebration(canvas: Canvas, box: Box, scene: Scene, *, ascii_only: bool) -> None:
    winners = scene.view.winners or ()
    said = [Line(scene.result, "strong"), Line(scene.score, "heading"), Line()]
    said = list(wrapped(said if scene.score else said[::2], box.width - 4))
    standings = len(scene.teams)
    names = tuple(scene.names.get(seat, seat) for seat in winners)
    room = box.height - len(said) - standings - 2
    large = _in_large(names, ascii_only, box.width - 2, room) if names else []
    rows = [Line(text, f"side-{winners[0]}") for text in large] + [Line()] * bool(large) + said
    top = box.below((box.height - len(rows) - standings + 1) // 2)
    columns = min(box.width - 2, _STANDINGS_WIDTH)
    table = Box((box.width - columns) // 2, top.y + len(rows), columns, standings)

    clear = max(columns, *(width(row.text) for row in rows)) + 2
    kept = Box((box.width - clear) // 2, top.y, clear, table.bottom - top.y)
    _confetti(canvas, box, kept, scene.view.resolved.seats if winners else ())
    for y, row in enumerate(rows, top.y):
        canvas.centred(box._replace(y=y), row)
    draw_standings(canvas, table, scene.teams)


def _confetti(canvas: Canvas, box: Box, kept: Box, seats: Sequence[str]) -> None:
    dice = Random(0)
    for _flake in range(box.width * box.height // _CELLS_A_FLAKE if seats else 0):
        x, y = dice.randrange(box.width), dice.randrange(box.height)
        if not kept.holds(x, y):
            canvas.put(x, y, dice.choice(_CONFETTI), f"side-{dice.choice(seats)}")


@lru_cache(maxsize=4)
def _in_large(names: tuple[str, ...], ascii_only: bool, columns: int, rows: int) -> list[str]:
    """On one line or on two. Nothing if they cannot fit, or have letters that no font has."""
    import pyfiglet  # takes 60 ms, and is needed once a game

    names = tuple(map(in_ascii, names)) if ascii_only else names
    half = (len(names) + 1) // 2
    splits = [[" & ".join(names)], [" & ".join(names[:half]), "& " + " & ".join(names[half:])]]
    for font in _ASCII_FONTS if ascii_only else _FONTS:
        figlet = pyfiglet.Figlet(font, width=10_000)
        if not all(ord(letter) in figlet.Font.chars for letter in "".join(names)):
            continue
        for texts in splits[: len(names)]:
            drawn = [
                row for text in texts for row in figlet.renderText(text).splitlines() if row.strip()
            ]
            if len(drawn) <= rows and max(map(len, drawn), default=0) <= columns:
                return drawn
    return []
