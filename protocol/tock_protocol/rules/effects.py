"""What a card can do. A rule set gives each rank a list of these, written as text."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from tock_protocol.errors import RulesError
from tock_protocol.rules.words import plain

# Under half the shortest track, so that a move's two squares tell which way it went.
MAX_COUNT = 35
# The ways to split grow with the cube of the count.
MAX_SPLIT = 13

Kind: TypeAlias = Literal[
    "start",
    "forward",
    "backward",
    "sweep",
    "split",
    "split sweep",
    "swap",
    "swap any",
    "push",
    "push any",
    "centre",
    "stop",
    "any",
    "again",
    "skip",
]

_SPELLINGS: dict[str, Kind] = {
    "start": "start",
    "{}": "forward",
    "-{}": "backward",
    "sweep {}": "sweep",
    "split {}": "split",
    "split sweep {}": "split sweep",
    "swap": "swap",
    "swap any": "swap any",
    "push {}": "push",
    "push any {}": "push any",
    "centre": "centre",
    "stop": "stop",
    "any": "any",
    "again": "again",
    "skip": "skip",
}
_SPELLING_OF = {kind: spelling for spelling, kind in _SPELLINGS.items()}


class Effect(NamedTuple):
    kind: Kind
    steps: int = 0
    in_two: bool = False  # a split of two parts at most

    @property
    def is_rider(self) -> bool:
        """Not a choice, but something that follows any move of the card."""
        return self.kind in ("again", "skip")

    @property
    def is_wider(self) -> bool:
        return self.in_two or self.kind in ("push any", "stop", "any")

    @property
    def pushes(self) -> bool:
        return self.kind in ("push", "push any")

    @property
    def splits(self) -> bool:
        return self.kind in ("split", "split sweep")

    @property
    def sweeps(self) -> bool:
        return self.kind in ("sweep", "split sweep")

    def share(self, steps: int) -> "Effect":
        """One pawn's share of a split."""
        return Effect("sweep" if self.sweeps else "forward", steps)

    def __str__(self) -> str:
        return _SPELLING_OF[self.kind].format(self.steps) + " in 2" * self.in_two


@lru_cache(maxsize=512)
def parse_effect(text: str) -> Effect:
    """From its own spelling. `phrases` reads those of people."""
    words = plain(text)
    if in_two := words.startswith("split") and words.endswith(" in 2"):
        words = words.removesuffix(" in 2")
    number = re.search(r"[0-9]{1,20}$", words)
    spelling = words[: number.start()] + "{}" if number else words
    if spelling not in _SPELLINGS or words.endswith("{}"):
        raise RulesError("Unknown effect '{word}'.", word=text)
    effect = Effect(_SPELLINGS[spelling], int(number[0]) if number else 0, in_two)
    limit = MAX_SPLIT if effect.splits else MAX_COUNT
    if number and not 1 <= effect.steps <= limit:
        raise RulesError("The count in '{word}' must be from 1 to {limit}.", word=text, limit=limit)
    return effect
