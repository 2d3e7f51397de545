"""The words of a rule set, however people spell them."""

import difflib
import re
from collections.abc import Collection
from functools import lru_cache

from tock_protocol.text import without_accents


def plain(text: str) -> str:
    """Lower case, no accents, `-` for `_`, and single spaces, also for a `-` between words."""
    spaced = " ".join(without_accents(text).lower().replace("_", "-").split())
    # A dash that touches only its number is a minus sign, and must not be lost.
    return re.sub(r"(?<=\w)(-| - )(?=\w)", " ", spaced)


def nearest(text: str, known: Collection[str]) -> str:
    by_spelling = _by_spelling(tuple(known))
    return by_spelling[difflib.get_close_matches(plain(text)[:40], by_spelling, 1, 0)[0]]


def recognised(text: str, known: Collection[str]) -> str | None:
    return _by_spelling(tuple(known)).get(plain(text))


@lru_cache(maxsize=16)
def _by_spelling(known: tuple[str, ...]) -> dict[str, str]:
    return {plain(word): word for word in known}
