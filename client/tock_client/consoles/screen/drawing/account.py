"""What has happened: to the player first, then since their last turn, then before."""

from collections.abc import Iterable, Sequence

from tock_client.consoles.screen.drawing.canvas import Box, Canvas, wrapped
from tock_client.play.scene import Scene
from tock_client.words.language import _
from tock_client.words.lines import Line, heading, shorten, width

_MOST_EARLIER_LINES = 8
_WIDE_ENOUGH_TO_ALIGN, _LONGEST_ALIGNED_NAME = 32, 10
_LOWEST_LIST = 7
_AFTER_A_NAME = 4  # what must fit after a name, for it to stay on a row

Word = tuple[int, int, str, str]  # where it goes, its text and its style


def draw_account(canvas: Canvas, box: Box, scene: Scene) -> None:
    older = len(scene.log) - min(scene.fresh, len(scene.log))
    earlier, fresh = scene.log[:older][-_MOST_EARLIER_LINES:], scene.log[older:]
    aligned = box.width >= _WIDE_ENOUGH_TO_ALIGN
    if box.height < _LOWEST_LIST or (aligned and box.height < len(scene.news) + len(fresh)):
        _run_on(canvas, box, scene.news, fresh or earlier)
        return
    box = box.below(_news(canvas, box._replace(height=box.height // 2), scene.news))
    lead = min(max(map(width, scene.names.values()), default=0), _LONGEST_ALIGNED_NAME) * aligned
    latest = _last_rows(fresh, lead, box)
    if len(_last_rows(fresh, lead, box.below(-box.height))) > len(latest):
        latest = [Line(_("… more in the log"), "faint"), *_last_rows(fresh, lead, box.below(1))]
    if 0 < len(latest) < box.height:
        latest.insert(0, heading(_("Since your last turn")))
    if fresh:
        earlier = [line._replace(style="faint") for line in earlier]
    spaced = bool(scene.news) and len(latest) < box.height
    room = box.above(spaced + len(latest) + bool(latest) + 1)
    before = _last_rows(earlier, lead, room)
    before = [heading(_("Last moves")), *before, Line()] if before else []
    canvas.lines(box.below(spaced), [*before, *latest])


def _news(canvas: Canvas, box: Box, news: Sequence[Line]) -> int:
    """Returns the rows taken. Harm comes first, since the rest may find no room."""
    ordered = sorted(news, key=lambda line: line.style != "warning")
    rows: list[Line] = []
    for line in ordered:
        more = list(wrapped([line], box.width - 1))
        rows += more if not rows or len(rows) + len(more) <= box.height else []
    for y, row in enumerate(rows[: box.height], box.y):
        style = "alarm" if row.style == "warning" else "chosen"
        canvas.put(box.x, y, " " * box.width, style)
        canvas.put(box.x + 1, y, row.text, style)
    return min(len(rows), box.height)


def _last_rows(lines: Sequence[Line], lead: int, box: Box) -> list[Line]:
    """As many of the last lines as fit whole."""
    rows: list[Line] = []
    for line in reversed(lines):
        name, rest = line.text[: line.lead], line.text[line.lead :]
        padding = " " * max(0, lead + 1 - width(name)) if name and lead else ""
        line = line._replace(text=name + padding + rest, hang=lead + 2 if name else 0)
        more = list(wrapped([line], box.width))
        if len(rows) + len(more) > box.height:
            break
        rows = more + rows
    return rows


def _run_on(canvas: Canvas, box: Box, news: Sequence[Line], log: Sequence[Line]) -> None:
    """Short of rows, one line follows another. The oldest go first."""
    news = [line._replace(style="alarm" if line.style == "warning" else "chosen") for line in news]
    for first in range(len(log) + 1):
        words, whole = flowed(box.rows(), [*news, *log[first:]], run_on=True)
        if whole:
            break
    draw_words(canvas, words)


def flowed(rows: Sequence[Box], lines: Iterable[Line], *, run_on: bool) -> tuple[list[Word], bool]:
    """Over rows that need not be equal. Also says whether all of it has found room."""
    words, row, used = list[Word](), 0, 0
    for line in (line for line in lines if line.text):
        row, used = (row + 1, 0) if used and not run_on else (row, used + bool(used))
        lead = line.text[: line.lead]
        pieces = [(lead, f"{line.style} {line.lead_style}")] * bool(lead)
        pieces += [(word, line.style) for word in line.text[line.lead :].split(" ") if word]
        for place, (text, style) in enumerate(pieces):
            needed = 1 + width(text) + _AFTER_A_NAME * bool(lead and not place)
            if row < len(rows) and used and used + needed > rows[row].width:
                row, used = row + 1, 0
            if row >= len(rows):
                x, y, last, style = words.pop() if words else (0, -1, "", "")
                return [*words, (x, y, shorten(f"{last}…", width(last)), style)], False
            space = " " if used and place else ""
            used += bool(used and not place)
            text = space + shorten(text, rows[row].width)
            words.append((rows[row].x + used, rows[row].y, text, style))
            used += width(text)
    return words, True


def draw_words(canvas: Canvas, words: Iterable[Word]) -> None:
    for word in words:
        canvas.put(*word)
