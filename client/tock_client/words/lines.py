"""Lines of text, as every console takes them. Widths are in terminal columns."""

from functools import lru_cache
from typing import NamedTuple

import wcwidth

from tock_protocol.text import printable


class Line(NamedTuple):
    text: str = ""
    style: str = ""
    lead: int = 0  # how many characters at the start take `lead_style`
    lead_style: str = ""
    hang: int = 0  # the indent of what is wrapped


def heading(text: str) -> Line:
    return Line(text, "heading")


def row(label: str, text: str, column: int) -> Line:
    padded = wcwidth.ljust(f"{label} ", column)
    return Line(padded + text, lead=len(label), lead_style="strong", hang=column)


def width(text: str) -> int:
    return len(text) if text.isascii() else wcwidth.width(printable(text))


def shorten(text: str, columns: int) -> str:
    if width(text) <= columns:
        return text
    return wcwidth.clip(printable(text), 0, max(0, columns - 1)).rstrip() + "…"


def fit(text: str, columns: int) -> str:
    short = shorten(text, columns)
    return short + " " * (columns - width(short))


@lru_cache(maxsize=1024)
def wrap(line: Line, columns: int) -> tuple[Line, ...]:
    if width(line.text) <= columns:
        return (line,)
    first, *rest = wcwidth.wrap(
        printable(line.text), columns, subsequent_indent=" " * line.hang
    ) or [""]
    return (line._replace(text=first), *(Line(text, line.style) for text in rest))
