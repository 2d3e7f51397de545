"""The words of a rule set, however people spell them."""

import re
import unicodedata
from collections.abc import Collection
from difflib import SequenceMatcher
from functools import lru_cache

from tock_protocol.text import without_accents

# No word is this long, and some letters grow eighteenfold when their accents come off.
MAX_TEXT = 1000

_SIGNS = str.maketrans(dict.fromkeys("_−‐‑‒–—", "-") | dict.fromkeys("’‘", "'"))
_ALIKE = 0.8  # one slip in five letters


def plain(text: str) -> str:
    """Lower case, no accents, `-` for any dash, and single spaces, also for a `-` between words."""
    if len(text) > MAX_TEXT or len(unicodedata.normalize("NFKD", text)) > MAX_TEXT:
        return text
    spaced = " ".join(without_accents(text).lower().translate(_SIGNS).split())
    # A dash that touches only its number is a minus sign, and must not be lost.
    return re.sub(r"(?<=\w)(-| - )(?=\w)", " ", spaced)


def recognised(text: str, known: Collection[str]) -> str | None:
    return _by_spelling(tuple(known)).get(plain(text))


def nearest(text: str, known: Collection[str]) -> str | None:
    """What a slip of the keys may have been meant for.

    A word more or less, or another number, is no slip: `no-centre` does not mean `centre`.
    """
    words = plain(text).split()
    likeness = {
        word: _likeness(words, spelling.split())
        for spelling, word in _by_spelling(tuple(known)).items()
    }
    best = max(likeness, key=likeness.__getitem__, default=None)
    return best if best and likeness[best] >= _ALIKE else None


def _likeness(words: list[str], known: list[str]) -> float:
    if "".join(words) == "".join(known):
        return 1
    if len(words) != len(known):
        return 0
    return min(
        SequenceMatcher(None, word[:40], other).ratio() if other.isalpha() else word == other
        for word, other in zip(words, known, strict=True)
    )


@lru_cache(maxsize=16)
def _by_spelling(known: tuple[str, ...]) -> dict[str, str]:
    return {plain(word): word for word in known}
