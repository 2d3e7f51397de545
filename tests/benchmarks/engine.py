"""How fast the engine is, in CPU time on one core: `python -m tests.benchmarks.engine`."""

import gc
import platform
import statistics
import time
from unittest.mock import patch

from tests.support.positions import game_at, rules_of
from tests.support.worst_hands import WORST_FOR_7, WORST_HOUSE_RULES, hand_of
from tock_protocol.framing import MAX_SERVER_FRAME, frame
from tock_protocol.messages.update import Prompt
from tock_server.__main__ import OBJECTS_BETWEEN_COLLECTIONS
from tock_server.arena import Contest, play_game
from tock_server.bots import BOTS
from tock_server.game.narration import list_moves
from tock_server.game.sight import Choice

GAMES = 100
REPEATS = 9


def turns_a_second(level):
    """As `tock-server arena` counts them."""
    outcomes = [
        play_game(Contest(rules_of(), (level, level), 0), number) for number in range(GAMES)
    ]
    return sum(game.turns for game in outcomes) / sum(game.cpu_seconds for game in outcomes)


def listing_every_card(sight, dice):
    if not sight.imposed:
        listed = [
            (card, sight.engine.moves(sight.position, sight.colour, card)) for card in sight.hand
        ]
        if playable := [(card, moves) for card, moves in listed if moves]:
            card, moves = dice.choice(playable)
            return Choice(card, *dice.choice([*moves.items()]))
    return Choice(dice.choice(sight.hand)) if sight.imposed else Choice()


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
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # as in the server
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
