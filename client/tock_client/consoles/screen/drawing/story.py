"""The story of a game: how the race went, and what each player did."""

import math
from collections.abc import Mapping

from tock_client.consoles.screen.drawing.canvas import Box, Canvas
from tock_client.consoles.screen.drawing.chart import AXIS, sampled
from tock_client.history.story import Story
from tock_client.words.language import _, in_context
from tock_client.words.lines import fit, width
from tock_client.words.results import deeds_in_cells

_NAME = 16


def draw_story(canvas: Canvas, box: Box, story: Story, names: Mapping[str, str]) -> None:
    """A chart on which each team is its first side's letter, over a table of the players."""
    rows = min(box.height - len(story.deeds) - 3, 20)
    plot = Box(box.x + AXIS, box.y, box.width - AXIS, rows)
    for row in range(rows):
        mark = {0: "100%", rows - 1: "0%"}.get(row, "")
        canvas.put(box.x, box.y + row, f"{mark:>4} {'┤' if mark else '│'}", "rim")
    canvas.put(box.x + AXIS - 1, box.y + rows, "└" + "─" * plot.width, "rim")
    canvas.put(
        plot.x + 2,
        box.y + rows,
        f" {_('Each team along the race, from the first move to the last')} ",
        "faint",
    )
    for team, shares in sorted(story.progress.items(), key=lambda line: line[1][-1]):
        for x, share in enumerate(sampled(shares, plot.width), plot.x):
            canvas.put(
                x, plot.y + math.ceil((1 - share) * (rows - 1)), team[0].upper(), f"side-{team[0]}"
            )
    _table(canvas, box.below(rows + 2), story, names)


def _table(canvas: Canvas, box: Box, story: Story, names: Mapping[str, str]) -> None:
    curves = {seat: team[0].upper() for team in story.progress for seat in team}
    rows = {
        seat: {in_context("column", "Curve"): curves[seat]} | deeds_in_cells(done)
        for seat, done in story.deeds.items()
    }
    titles = "".join(f"  {title}" for title in next(iter(rows.values())))
    canvas.put(box.x + _NAME, box.y, titles, "heading")
    for y, (seat, cells) in enumerate(rows.items(), box.y + 1):
        x = canvas.put(box.x, y, fit(names.get(seat, ""), _NAME), f"side-{seat}")
        canvas.put(x, y, "".join(cell.rjust(width(title) + 2) for title, cell in cells.items()))
