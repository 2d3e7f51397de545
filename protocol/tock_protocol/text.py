"""Other people's text stays text: nothing in it may steer a terminal or forge a log line."""

import re
import unicodedata

MAX_NAME_LENGTH = 64

# Controls, line separators, direction marks and overrides, and lone surrogates.
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)
_INVISIBLE = frozenset(["Cc", "Cf", "Cs", "Mc", "Me", "Mn", "Zl", "Zp", "Zs"])


def printable(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text)


def is_name(text: str) -> bool:
    """Whether `text` may name a player, a table or a rule set."""
    # A character that this Python has not heard of may be a new emoji, and counts as visible.
    visible = any(unicodedata.category(character) not in _INVISIBLE for character in text)
    return visible and len(text) <= MAX_NAME_LENGTH and not _UNSAFE.search(text)


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
