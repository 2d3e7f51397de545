"""Jinja, set up so that whatever is put in a template stays text.

A template holds no sentence: each comes from Python, where it is marked for translation.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tock_protocol.text import printable

_CARD_SIGN = re.compile(r"\b((?:10|[2-9A-Z])[♠♥♦♣★])")


class _Loader(FileSystemLoader):
    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:  # type: ignore[override]
        """Without the indents, which would be sent with every picture."""
        source, path, _up_to_date = super().get_source(environment, template)
        return re.sub(r"\n\s*", "", source), path, None


def xy(point: complex) -> str:
    return f"{round(point.real, 2) + 0:g} {round(point.imag, 2) + 0:g}"


def line_through(points: Iterable[complex]) -> str:
    """As an SVG path."""
    return "M" + "L".join(map(xy, points))


def _flowing(text: str) -> Markup:
    """Cards look like cards. What a terminal sets apart by spaces is set apart by a dot."""
    pieces = _CARD_SIGN.split(re.sub(r"(?<=\S) {2,}(?=\S)", " · ", printable(text)))
    sign = Markup('<span class="sign{}">{}</span>')
    return Markup().join(
        sign.format(" red" * (piece[-1] in "♥♦"), piece) if place % 2 else piece
        for place, piece in enumerate(pieces)
    )


def _shown(value: object) -> object:
    if isinstance(value, float):
        return f"{round(value, 3):g}"
    return printable(value) if type(value) is str else value


_environment = Environment(
    loader=_Loader(Path(__file__).parents[1] / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_shown,
    auto_reload=False,
)
_environment.filters |= {"xy": xy, "line": line_through, "flowing": _flowing}


def render(template: str, /, **values: object) -> str:
    return _environment.get_template(template).render(values)


def render_part(template: str, /, **values: object) -> Markup:
    """To be put in another template."""
    return Markup(render(template, **values))
