"""Bars, and the chart of a review's chances."""

import math
from collections.abc import Sequence

from tock_client.consoles.screen.drawing.canvas import Box, Canvas
from tock_client.flows.menus import Chart
from tock_client.words.lines import Line

_BARS = "▁▂▃▄▅▆▇█"
AXIS = 6


def sampled(shares: Sequence[float], count: int) -> list[float]:
    return [shares[round(place * (len(shares) - 1) / max(1, count - 1))] for place in range(count)]


def draw_bar(canvas: Canvas, box: Box, share: float, style: str) -> None:
    filled = round(share * box.width)
    x = canvas.put(box.x, box.y, "█" * filled, style)
    canvas.put(x, box.y, "░" * (box.width - filled), "rim")


def draw_chances(canvas: Canvas, box: Box, chart: Chart) -> None:
    """Under its caption. An odd number of rows puts the even chance in the middle of one."""
    canvas.line(box.x, box.y, Line(chart.caption, "heading"), box.width)
    rows = (box.height - 2) // 2 * 2 + 1
    plot = Box(box.x + AXIS, box.y + 1, box.width - AXIS, rows)
    chances = sampled(chart.chances or [0.5], plot.width)
    heights = [round(chance * rows * len(_BARS)) for chance in chances]
    for row in range(rows):
        mark = {0: "100%", rows // 2: "50%", rows - 1: "0%"}.get(row, "")
        canvas.put(box.x, plot.y + row, f"{mark:>4} {'┤' if mark else '│'}", "rim")
        canvas.put(plot.x, plot.y + row, "╌" * plot.width * (row == rows // 2), "rim")
        for x, (height, chance) in enumerate(zip(heights, chances, strict=True), plot.x):
            if (eighths := min(height - (rows - 1 - row) * len(_BARS), len(_BARS))) > 0:
                style = f"side-{chart.seat}" if chance >= 0.5 else "rim"
                crossed = row == rows // 2 and eighths == len(_BARS)
                sign, style = ("╌", f"{style} pawn") if crossed else (_BARS[eighths - 1], style)
                canvas.put(x, plot.y + row, sign, style)
    taken = set[int]()
    for place, digit in sorted(chart.marks.items()):
        column = round(place * (plot.width - 1) / max(1, len(chart.chances) - 1))
        free = ((abs(other - column), other) for other in range(plot.width) if other not in taken)
        _distance, column = min(free)
        taken |= {column - 1, column, column + 1}
        row = max(0, rows - 1 - math.ceil(heights[column] / len(_BARS)))
        canvas.put(plot.x + column, plot.y + row, digit, "chosen")
