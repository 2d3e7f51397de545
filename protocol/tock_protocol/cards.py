"""A card is its own notation: `10H`, `KS`, `X`."""

from collections.abc import Collection

from tock_protocol.errors import NotationError

JOKER = "X"
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
JOKERS_A_PACK = 2

_PACK = tuple(rank + suit for rank in RANKS for suit in SUITS)

# A rank alone is its own rank, since people may leave the suit out.
RANK_OF = {card: card[:-1] for card in _PACK} | {rank: rank for rank in (*RANKS, JOKER)}

_ORDER = {card: place for place, card in enumerate((*_PACK, JOKER))}


def packs(count: int, *, jokers: int) -> list[str]:
    return [*_PACK, *[JOKER] * jokers] * count


def in_order(cards: Collection[str]) -> list[str]:
    return sorted(cards, key=_ORDER.__getitem__)


def parse_card(text: str) -> str:
    """A card, or a rank alone."""
    card = text.strip().upper()
    if card not in RANK_OF:
        raise NotationError(
            "'{text}' is not a card. Write a rank and a suit, such as KH, 10S or X.", text=text
        )
    return card
