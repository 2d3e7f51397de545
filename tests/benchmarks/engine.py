"""How fast the engine is, in CPU time on one core: `python -m tests.benchmarks.engine`.

The worst positions were found by hill-climbing on the number of results. In each, a player whose
pawns are home shares a split among three teammates, one of whom can finish and hand the rest on.
"""

import platform
import statistics
import time
from unittest.mock import patch

from tests.server.game.positions import game_at, rules_of
from tock_protocol.cards import RANKS
from tock_protocol.framing import MAX_SERVER_FRAME, frame
from tock_protocol.messages.update import Prompt
from tock_server.arena import play_game
from tock_server.bots import BOTS
from tock_server.bots.simple import at_random
from tock_server.game.narration import list_moves

GAMES = 100
REPEATS = 9

WORST_FOR_7 = (
    "ah1,ah2,ah3,ah4/c5,d10,d12,h6/c16,ch2,ch3,ch4/c7,d14,e6,f5/"
    "e11,e15,e16,f4/d4,d8,e9,e10/g10,g15,g16,h7/g6,g18,h5,h8"
)
WORST_FOR_13 = (
    "ah1,ah2,ah3,ah4/b10,c5,g4,g11/c16,ch2,ch3,ch4/b12,c8,f1,g7/"
    "e7,e13,e16,f17/b14,c17,f2,h1/g5,g15,g16,h9/b16,d3,e8,f5"
)


def turns_a_second(level):
    """As `tock-server arena` counts them."""
    outcomes = [play_game(rules_of(), (level, level), 0, number) for number in range(GAMES)]
    return sum(game.turns for game in outcomes) / sum(game.cpu_seconds for game in outcomes)


def listing_every_card(sight, dice):
    if sight.decision == "play":
        for card in sight.hand:
            sight.moves(card)
    return at_random(sight, dice)


def busiest_cards(split, ranks, deal):
    """Every card has as many effects as it may, and `ranks` have the split among them."""
    others = ["swap any", *(f"push {count}" for count in range(1, 7))]
    cards = {rank: [*others, split if rank in ranks else "push 7"] for rank in RANKS}
    cards["K"][1] = "start"
    return {"cards": cards, "deal": deal}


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
    "every rank splits 6": (WORST_FOR_7, hand_of(RANKS), busiest_cards("split sweep 6", RANKS, 13)),
}


def milliseconds(work):
    """The first run, which may have routes to work out, and the median."""
    runs = []
    for _ in range(REPEATS):
        began = time.process_time()
        work()
        runs.append((time.process_time() - began) * 1000)
    return f"{statistics.median(runs):.0f} ms (first {runs[0]:.0f})"


def report_hand(title, position, hand, *options, **fields):
    hands = {"a": " ".join(hand)}
    game = game_at(position, "free-home", *options, hands=hands, players=8, team_size=4, **fields)
    written = milliseconds(lambda: list_moves(game.sight("a")))
    found = milliseconds(lambda: list(map(game.sight("a").moves, hand)))
    moves = list_moves(game.sight("a"))
    size = len(frame(Prompt(1, "play", moves))) / 2**20
    print(f"  {title}: {len(moves)} moves, {size:.2f} MiB; listed in {written}, found in {found}")


def main():
    print(platform.python_implementation(), platform.python_version(), platform.machine())
    print(f"Turns a CPU-second, {GAMES} games under confrerie (target 50,000):")
    print(f"  random against random: {turns_a_second('random'):,.0f}")
    with patch.dict(BOTS, listing=listing_every_card):
        print(f"  listing every card's moves each turn: {turns_a_second('listing'):,.0f}")
    print("The worst hand under the named options (target 20 ms):")
    report_hand("one 7", WORST_FOR_7, ["7S"], "sweep-7")
    report_hand(
        "four 7s, a jack", WORST_FOR_7, [*hand_of("7", "SHDC"), "JS"], "sweep-7", "swap-any"
    )
    print(f"The worst hands under house rules (target 500 ms, {MAX_SERVER_FRAME >> 20} MiB):")
    for title, (position, hand, fields) in WORST_HOUSE_RULES.items():
        report_hand(title, position, hand, **fields)


if __name__ == "__main__":
    main()
