"""Errors meant for people.

Each keeps its English template apart from its values, so that a client can say it in the
player's language, even when it was raised on the server.
"""

from collections.abc import Callable
from typing import Self

from tock_protocol.text import MAX_NAME_LENGTH, is_name, printable

_LONGEST_VALUE = 300


class TockError(Exception):
    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = {key: _shown(value) for key, value in values.items()}
        self.place = ""
        self.line: int | None = None

    def at(self, place: str) -> Self:
        """Say where the mistake is: a file's name, say."""
        self.place = printable(place)
        return self

    def at_line(self, number: int) -> Self:
        self.line = number
        return self

    def worded(self, translate: Callable[[str], str]) -> str:
        line = translate(N_("line {number}")).format(number=self.line) if self.line else ""
        place = ", ".join(filter(None, [self.place, line]))
        sentence = translate(self.template).format_map(self.values)
        return f"{place}: {sentence}" if place else sentence

    def __str__(self) -> str:
        return self.worded(str)


class NotationError(TockError):
    """Text that is no card, position or move."""


class RulesError(TockError):
    """A rule set that cannot be read or played."""


def checked_name(text: str, error: type[TockError] = TockError) -> str:
    if not is_name(text):
        raise error(
            N_("A name needs 1 to {limit} characters, and no control characters."),
            limit=MAX_NAME_LENGTH,
        )
    return text.strip()


def _shown(value: object) -> str:
    text = str(value)
    return printable(text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "...")


def N_(template: str) -> str:
    """Mark a sentence for translation, to be looked up later."""
    return template
