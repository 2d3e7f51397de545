"""The hands with the most moves, found by hill-climbing.

In each, a player whose pawns are home shares a split among three teammates, one of whom can finish
and hand the rest on.
"""

from itertools import cycle, islice

from tock_protocol.cards import RANKS

WORST_FOR_7 = (
    "ah1,ah2,ah3,ah4/c5,d10,d12,h6/c16,ch2,ch3,ch4/c7,d14,e6,f5/"
    "e11,e15,e16,f4/d4,d8,e9,e10/g10,g15,g16,h7/g6,g18,h5,h8"
)
WORST_FOR_13 = (
    "ah1,ah2,ah3,ah4/b10,c5,g4,g11/c16,ch2,ch3,ch4/b12,c8,f1,g7/"
    "e7,e13,e16,f17/b14,c17,f2,h1/g5,g15,g16,h9/b16,d3,e8,f5"
)


def busiest_cards(split, ranks, deal):
    """Every card has as many effects as it may, and `ranks` have the split among them."""
    others = ["swap any", *(f"push {count}" for count in range(1, 7))]
    cards = {rank: [*others, split if rank in ranks else "push 7"] for rank in RANKS}
    cards["K"][1] = "start"
    return {"cards": cards, "deal": deal}


def wild_cards(wild, ranks):
    """No two pushes are alike, so that a card of `wild` has them all. `ranks` have the split."""
    pushes = cycle(f"push any {count}" for count in range(1, 36) if count != 8)
    cards = {rank: ["swap any", *islice(pushes, 7)] for rank in RANKS}
    for rank in ranks:
        cards[rank][1] = "split sweep 8"
    cards["K"][1] = "start"
    return {"cards": cards | {rank: ["any"] for rank in wild}, "deal": 13, "jokers": 4}


def hand_of(ranks, suits="S"):
    return [rank + suit for rank in ranks for suit in suits]


# Each rule set is at a limit of rules/resolve.py.
WORST_HOUSE_RULES = {
    "one rank splits 13": (
        WORST_FOR_13,
        hand_of(RANKS[:1], "SHDC") + hand_of(RANKS[1:10]),
        busiest_cards("split sweep 13", RANKS[:1], 13),
    ),
    "every rank splits 13, deal 2": (
        WORST_FOR_13,
        hand_of(RANKS[:2]),
        busiest_cards("split sweep 13", RANKS, 2),
    ),
    "two ranks split 13, deal 4": (
        WORST_FOR_13,
        hand_of(RANKS[:2], "SH"),
        busiest_cards("split sweep 13", RANKS[:2], 4),
    ),
    "seven ranks split 8": (
        WORST_FOR_7,
        hand_of(RANKS[:7], "SH")[:13],
        busiest_cards("split sweep 8", RANKS[:7], 13),
    ),
    "wild jokers": (WORST_FOR_7, ["X", *hand_of(RANKS[:6], "SH")], wild_cards("X", RANKS[:6])),
    "wild jokers and aces": (
        WORST_FOR_7,
        ["X", *hand_of(RANKS[:3], "SHDC")],
        wild_cards("XA", RANKS[:6]),
    ),
    "every rank splits 6": (WORST_FOR_7, hand_of(RANKS), busiest_cards("split sweep 6", RANKS, 13)),
}
