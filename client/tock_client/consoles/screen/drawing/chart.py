"""The story of a game, drawn."""

import math
from collections.abc import Mapping, Sequence

from tock_client.consoles.screen.drawing.canvas import Box, Canvas
from tock_client.history.story import Story
from tock_client.words.language import _, in_context
from tock_client.words.lines import Line, fit, width
from tock_client.words.results import decimal

_BARS = "▁▂▃▄▅▆▇█"
_AXIS = 6


def _sampled(shares: Sequence[float], count: int) -> list[float]:
    return [shares[round(place * (len(shares) - 1) / max(1, count - 1))] for place in range(count)]


def draw_story_in_brief(canvas: Canvas, box: Box, story: Story, names: Mapping[str, str]) -> None:
    """Beside the board: a line of bars for each team, then what there is room for."""
    label = max(map(len, story.progress)) + 1
    columns = 1 if len(story.progress) < box.height else 2
    span = min(box.width // columns, 48)
    if columns == 1:
        canvas.line(box.x, box.y, Line(_("Progress"), "heading"), box.width)
        box = box.below(1)
    for place, (team, shares) in enumerate(story.progress.items()):
        row, column = divmod(place, columns)
        bars = "".join(
            _BARS[int(share * (len(_BARS) - 1))] for share in _sampled(shares, span - label - 1)
        )
        text = "".join(team).upper().ljust(label) + bars
        canvas.put(box.x + column * span, box.y + row, text, f"side-{team[0]}")
    box = box.below(len(story.progress) + 1)
    for title, cells in _columns(story):
        if box.height <= len(cells):
            return
        canvas.line(box.x, box.y, Line(title, "heading"), box.width)
        for y, (seat, cell) in enumerate(cells.items(), box.y + 1):
            x = canvas.put(
                box.x, y, fit(names.get(seat, ""), min(box.width - 11, 16)), f"side-{seat}"
            )
            canvas.put(x, y, f"{cell:>10}")
        box = box.below(len(cells) + 1)


def _columns(story: Story) -> list[tuple[str, dict[str, str]]]:
    tallies = story.tallies.items()
    return [
        (_("Pawns taken / lost"), {s: f"{t.captures} / {t.losses}" for s, t in tallies}),
        (_("Hands folded"), {s: str(t.folds) for s, t in tallies}),
        (
            _("Start cards (usual)"),
            {s: f"{t.starters} ({decimal(t.expected_starters)})" for s, t in tallies},
        ),
    ]


def draw_story(canvas: Canvas, box: Box, story: Story, names: Mapping[str, str]) -> None:
    """A chart on which each team is its first side's letter, over a table of the players."""
    rows = min(box.height - len(story.tallies) - 3, 20)
    plot = Box(box.x + _AXIS, box.y, box.width - _AXIS, rows)
    for row in range(rows):
        mark = {0: "100%", rows - 1: "0%"}.get(row, "")
        canvas.put(box.x, box.y + row, f"{mark:>4} {'┤' if mark else '│'}", "rim")
    canvas.put(box.x + _AXIS - 1, box.y + rows, "└" + "─" * plot.width, "rim")
    canvas.put(
        plot.x + 2,
        box.y + rows,
        f" {_('Each team along the race, from the first move to the last')} ",
        "faint",
    )
    for team, shares in sorted(story.progress.items(), key=lambda line: line[1][-1]):
        for x, share in enumerate(_sampled(shares, plot.width), plot.x):
            canvas.put(
                x, plot.y + math.ceil((1 - share) * (rows - 1)), team[0].upper(), f"side-{team[0]}"
            )
    _table(canvas, box.below(rows + 2), story, names)


def _table(canvas: Canvas, box: Box, story: Story, names: Mapping[str, str]) -> None:
    titles = [
        in_context("column", "Curve"),
        in_context("column", "Took"),
        in_context("column", "Lost"),
        in_context("column", "Folds"),
        in_context("column", "Starting cards"),
        in_context("column", "Expected"),
    ]
    canvas.put(box.x + 16, box.y, "".join(f"  {title}" for title in titles), "heading")
    for y, (seat, tally) in enumerate(story.tallies.items(), box.y + 1):
        team = next(team for team in story.progress if seat in team)
        cells = [team[0].upper(), tally.captures, tally.losses, tally.folds, tally.starters]
        cells.append(decimal(tally.expected_starters))
        x = canvas.put(box.x, y, fit(names.get(seat, ""), 16), f"side-{seat}")
        canvas.put(
            x, y, "".join(f"{c:>{width(t) + 2}}" for c, t in zip(cells, titles, strict=True))
        )
