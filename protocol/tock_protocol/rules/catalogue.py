"""The tables, presets and options that have names.

Those marked `wider` came after the first release, whose clients cannot show them.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from tock_protocol.board import DEFAULT_ENTRANCE, DEFAULT_SQUARES
from tock_protocol.cards import JOKERS_A_PACK

Cards: TypeAlias = Mapping[str, tuple[str, ...]]

_NO_CARDS: Cards = MappingProxyType({})


class Seating(NamedTuple):
    sides: int
    seats: str
    packs: int
    team_sizes: tuple[int, ...]  # the default first


class Preset(NamedTuple):
    cards: Cards
    options: tuple[str, ...] = ()
    squares: int = DEFAULT_SQUARES
    entrance: int = DEFAULT_ENTRANCE
    packs: int | None = None  # in place of the seating's
    jokers: int = JOKERS_A_PACK  # in each pack, with the option `jokers`
    deals: tuple[int, ...] = ()
    wider: bool = False


class Option(NamedTuple):
    settings: tuple[str, ...] = ()
    adds: Cards = _NO_CARDS  # unless the preset has such cards
    becomes: Cards = _NO_CARDS
    gains: Cards = _NO_CARDS
    loses: Cards = _NO_CARDS  # unless that leaves the card nothing
    sweeps: tuple[str, ...] = ()  # the ranks whose forward effects sweep
    wider: bool = False


DEFAULT_PRESET = "confrerie"
DEFAULT_PLAYERS = 4
DEFAULT_DEAL = (5, 4)

# What the keys of these names may be.
CHOICES = {
    "squares": (12, 14, 16, 18),
    "entrance": (0, 1, 2, 3),
    "packs": (1, 2, 3),
    "jokers": (0, 1, 2, 3, 4),
}
MAX_DEALS = 8

SEATINGS = {
    2: Seating(4, "ac", 1, (1,)),
    3: Seating(4, "abc", 1, (1,)),
    4: Seating(4, "abcd", 1, (2, 1)),
    5: Seating(6, "abcde", 1, (1,)),
    6: Seating(6, "abcdef", 2, (2, 3, 1)),
    7: Seating(8, "abcdefg", 2, (1,)),
    8: Seating(8, "abcdefgh", 2, (2, 4, 1)),
}

_CONFRERIE: dict[str, tuple[str, ...]] = {
    "A": ("start", "1"),
    "2": ("2",),
    "3": ("3",),
    "4": ("-4",),
    "5": ("5",),
    "6": ("6",),
    "7": ("split 7",),
    "8": ("8",),
    "9": ("9",),
    "10": ("10",),
    "J": ("swap",),
    "Q": ("sweep 12",),
    "K": ("start", "13"),
}

_KING_ONLY_STARTS = _CONFRERIE | {"7": ("split 7 in 2",), "Q": ("12",), "K": ("start",)}

PRESETS = {
    "confrerie": Preset(_CONFRERIE),
    "simple": Preset(_CONFRERIE | {"4": ("4",), "7": ("7",), "J": ("11",), "Q": ("12",)}),
    "pioche": Preset(_CONFRERIE, ("draw", "jokers", "sweep-king")),
    "faucheuse": Preset(_CONFRERIE, ("ace-11", "sweep-7", "discard-one")),
    "dog": Preset(
        _CONFRERIE | {"4": ("4", "-4"), "X": ("any",)},
        ("ace-11", "sweep-7", "jokers", "dealer-each-deal"),
        squares=16,
        entrance=0,
        packs=2,
        jokers=3,
        deals=(6, 5, 4, 3, 2),
        wider=True,
    ),
    "keezen": Preset(
        _KING_ONLY_STARTS,
        ("no-exchange", "dealer-each-deal", "swap-from-start"),
        squares=16,
        wider=True,
    ),
    "jackaroo": Preset(_KING_ONLY_STARTS, ("ace-11", "no-exchange"), deals=(4, 4, 4), wider=True),
}

OPTIONS = {
    "draw": Option(settings=("draw", "discard-one")),
    "ace-11": Option(gains={"A": ("11",)}, loses={"J": ("11",)}),
    "sweep-7": Option(sweeps=("7",), becomes={"Q": ("12",)}),
    "sweep-king": Option(sweeps=("K",), becomes={"Q": ("12",)}),
    "push-5": Option(gains={"5": ("push 5",)}),
    "centre": Option(gains={"A": ("centre",), "2": ("centre",), "K": ("centre",)}),
    "swap-any": Option(gains={"J": ("swap any",)}, loses={"J": ("swap",)}),
    "jokers": Option(adds={"X": ("start", "18", "again")}),
    "backward-home": Option(settings=("backward-home",)),
    "no-second-lap": Option(settings=("no-second-lap",)),
    "jack-11": Option(gains={"J": ("11",)}),
    "discard-one": Option(settings=("discard-one",)),
    "pieu": Option(settings=("pieu",)),
    "free-home": Option(settings=("free-home",)),
    "no-self-capture": Option(settings=("no-self-capture",)),
    "no-exchange": Option(settings=("no-exchange",)),
    "skip-10": Option(gains={"10": ("skip",)}),
    "fast-start": Option(settings=("fast-start",)),
    "dealer-each-deal": Option(settings=("dealer-each-deal",), wider=True),
    "swap-from-start": Option(settings=("swap-from-start",), wider=True),
    "no-passing": Option(settings=("no-passing",), wider=True),
    "sweep-foes": Option(settings=("sweep-foes",), wider=True),
    "free-discard": Option(settings=("free-discard", "discard-one"), wider=True),
}
