"""A grid of characters with their styles. All text passes through here on its way to a screen."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy as shallow_copy
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import wcwidth

from tock_client.play.keys import Target
from tock_client.words.lines import Line, shorten, width, wrap
from tock_protocol.text import printable


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def rows(self) -> list["Box"]:
        return [Box(self.x, y, self.width, 1) for y in range(self.y, self.bottom)]

    def inside(self) -> "Box":
        return Box(self.x + 1, self.y + 1, self.width - 2, self.height - 2)

    def joined(self, other: "Box") -> "Box":
        """The smallest that holds both."""
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Box(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def below(self, rows: int) -> "Box":
        return Box(self.x, self.y + rows, self.width, self.height - rows)

    def above(self, rows: int) -> "Box":
        return Box(self.x, self.y, self.width, self.height - rows)

    def after(self, columns: int) -> "Box":
        return Box(self.x + columns, self.y, self.width - columns, self.height)

    def moved(self, right: int, down: int) -> "Box":
        return Box(self.x + right, self.y + down, self.width, self.height)


@lru_cache(maxsize=2048)
def _cells(text: str) -> tuple[str, ...]:
    """One a column: a wide character is followed by an empty cell."""
    text = printable(text).replace("\xa0", " ")
    if text.isascii():
        return tuple(text)
    cells: list[str] = []
    for glyph in wcwidth.iter_graphemes(text):
        # Terminals disagree on the width of joined emoji, so only the first is drawn.
        whole = sum(map(wcwidth.wcwidth, glyph)) <= (columns := wcwidth.width(glyph))
        drawn = glyph if whole else glyph[0]
        cells += [drawn, "" if sum(map(wcwidth.wcwidth, drawn)) > 1 else " "][:columns]
    return tuple(cells)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.characters = [[" "] * width for _ in range(height)]
        self.styles = [["page"] * width for _ in range(height)]
        self._grounds = [["page"] * width for _ in range(height)]
        self._targets: list[tuple[Box, Target]] = []

    def copy(self) -> "Canvas":
        copy = shallow_copy(self)
        copy._targets = self._targets.copy()
        copy.characters, copy.styles, copy._grounds = (
            [row.copy() for row in rows] for rows in (self.characters, self.styles, self._grounds)
        )
        return copy

    def put(self, x: int, y: int, text: str, style: str = "") -> int:
        """Returns the column after the text."""
        cells = _cells(text)
        if 0 <= y < self.height and x >= 0:
            columns = slice(x, min(x + len(cells), self.width))
            self.characters[y][columns] = cells[: max(0, self.width - x)]
            self.styles[y][columns] = [f"{ground} {style}" for ground in self._grounds[y][columns]]
        return x + len(cells)

    def line(self, x: int, y: int, line: Line, columns: int) -> int:
        text = shorten(line.text, columns)
        x = self.put(x, y, text[: line.lead], f"{line.style} {line.lead_style}")
        return self.put(x, y, text[line.lead :], line.style)

    def centred(self, box: Box, line: Line) -> None:
        """On the first row of the box."""
        self.line(box.x + max(0, box.width - width(line.text)) // 2, box.y, line, box.width)

    def lines(self, box: Box, lines: Iterable[Line]) -> int:
        """Wrapped, as many as fit. Returns how many rows they take."""
        rows = list(wrapped(lines, box.width))[: max(0, box.height)]
        for y, line in enumerate(rows, box.y):
            self.line(box.x, y, line, box.width)
        return len(rows)

    def paint(self, box: Box, ground: str) -> None:
        """Over whatever was there."""
        columns = slice(box.x, min(box.right, self.width))
        count = columns.stop - columns.start
        for y in range(box.y, min(box.bottom, self.height)):
            self._grounds[y][columns] = self.styles[y][columns] = [ground] * count
            self.characters[y][columns] = " " * count

    def dim(self, box: Box) -> None:
        for styles in self.styles[box.y : box.y + box.height]:
            columns = slice(box.x, box.x + box.width)
            styles[columns] = [f"{style} dimmed" for style in styles[columns]]

    def mark(self, box: Box, target: Target) -> None:
        self._targets.append((box, target))

    def target_at(self, x: int, y: int) -> Target | None:
        for box, target in reversed(self._targets):
            if box.holds(x, y):
                return target
        return None

    def __str__(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.characters)


# Draws for so many columns and rows.
Picture: TypeAlias = Callable[[int, int], Canvas]


def wrapped(lines: Iterable[Line], columns: int) -> Iterator[Line]:
    for line in lines:
        yield from wrap(line, columns)
