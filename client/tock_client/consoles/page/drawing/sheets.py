"""Every page but a game's: a menu, a question, a text, a story, a message.

The script takes a page whose `id` is new for a new page, and moves the focus to it.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from tock_client.consoles.page.drawing.templates import render, render_part
from tock_client.consoles.page.messages import Drawn
from tock_client.consoles.qr import qr_modules
from tock_client.flows.menus import Item, Menu
from tock_client.history.story import Story
from tock_client.words.language import _
from tock_client.words.lines import Line
from tock_client.words.narrator import Narrator
from tock_client.words.results import deeds_in_cells, percent

_CHART = complex(300, 120)


class Code(NamedTuple):
    url: str
    size: int
    path: str
    label: str
    how: str


class Curve(NamedTuple):
    seat: str
    name: str
    points: list[complex]


def lost_in_words() -> str:
    return _("Looking for the host... Your seat is kept.")


def draw_shell(door: str, language: str) -> str:
    return render(
        "shell.html",
        door=door,
        language=language.replace("_", "-"),
        lost=lost_in_words(),
        no_script=_("This page needs JavaScript."),
    )


def draw_message(text: str, way_back: str = "") -> Drawn:
    return Drawn(render("message.html", text=text, way_back=way_back))


def draw_menu(menu: Menu[object], cursor: int | None, notice: str, *, shared: bool) -> Drawn:
    aside, chart = list(menu.aside), menu.chart
    while aside and not aside[-1].text:
        aside.pop()
    return _sheet(
        "menu.html",
        menu.title,
        menu=menu,
        choices=menu.choices,
        cursor=cursor,
        primary=menu.place_of(None),
        notice=notice,
        aside=aside,
        chart=chart and _chart([(chart.seat, "", chart.chances)], chart.caption, chart.marks),
        code=menu.page and _code(menu.page),
        shared=shared and not menu.items,
    )


def draw_question(
    question: str, default: str, notice: str, others: Sequence[Item[object]], *, secret: bool
) -> Drawn:
    return _sheet(
        "question.html",
        question,
        question=question,
        default=default,
        notice=notice,
        others=others,
        secret=secret,
        confirm=_("Continue"),
    )


def draw_text(title: str, lines: Sequence[Line], *, from_end: bool) -> Drawn:
    return _sheet("text.html", title, title=title, lines=lines, from_end=from_end)


def draw_story(story: Story, narrator: Narrator) -> Drawn:
    title = _("The story of the game")
    curves = [(team[0], narrator.people(team), shares) for team, shares in story.progress.items()]
    return _sheet(
        "story.html",
        title,
        title=title,
        chart=_chart(curves, _("Each team along the race, from the first move to the last"), {}),
        rows=[(seat, narrator.name(seat), deeds_in_cells(t)) for seat, t in story.deeds.items()],
    )


def _chart(
    curves: Sequence[tuple[str, str, Sequence[float]]], caption: str, marks: Mapping[int, str]
) -> Markup:
    """Each curve is a side's colour, a name, and values from 0 to 1. The first takes the marks."""

    def point(values: Sequence[float], place: int) -> complex:
        across = place / max(1, len(values) - 1)
        return complex(across * _CHART.real, (1 - values[place]) * _CHART.imag)

    def points(values: Sequence[float]) -> list[complex]:
        places = [*range(0, len(values), 1 + len(values) // int(_CHART.real)), len(values) - 1]
        return [point(values, place) for place in places if values]

    return render_part(
        "chart.html",
        caption=caption,
        levels=[((1 - level) * _CHART.imag, percent(level)) for level in (0, 0.5, 1)],
        curves=[Curve(seat, name, points(values)) for seat, name, values in curves],
        marks=[(point(curves[0][2], place), label) for place, label in marks.items()],
    )


def _sheet(template: str, name: str, /, **values: object) -> Drawn:
    return Drawn(render(template, id=f"sheet{hash(name):x}", back=_("Back"), **values))


def _code(url: str) -> Code:
    rows = qr_modules(url)
    dots = (f"M{x} {y}.5h1" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    how = _("To join from a phone, point its camera here, or open:")
    return Code(url, len(rows), "".join(dots), _("QR code"), how)
