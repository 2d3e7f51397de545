"""The words of a rule set, however people spell them."""

import difflib
import re
from collections.abc import Collection

from tock_protocol.text import without_accents


def plain(text: str) -> str:
    """Lower case, no accents, and single spaces for `_` and for a `-` between words."""
    return " ".join(re.sub(r"_|(?<=\w)-(?=\w)", " ", without_accents(text).lower()).split())


def nearest(text: str, known: Collection[str]) -> str:
    by_spelling = {plain(word): word for word in known}
    return by_spelling[difflib.get_close_matches(plain(text)[:40], by_spelling, 1, 0)[0]]


def recognised(text: str, known: Collection[str]) -> str | None:
    spelling = plain(text)
    return next((word for word in known if plain(word) == spelling), None)
