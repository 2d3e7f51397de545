"""How long the bots take to decide, in CPU time: `python -m tests.benchmarks.bots`.

Each time includes listing the moves, as it does in a server's worker process.
"""

import platform
import statistics
import time
from random import Random

from msgspec.structs import replace

from tests.support.positions import game_at, new_game, rules_of
from tests.support.worst_hands import WORST_HOUSE_RULES
from tock_server.arena import Contest, play_game
from tock_server.bots import BOTS
from tock_server.coach.hints import hints

LEVELS = ("easy", "normal", "hard")

TABLES = {
    "4 players": (rules_of(), 3),
    "8 players in pairs": (rules_of(players=8), 1),
    "8 players in fours": (rules_of(players=8, team_size=4), 1),
}

COUSINS = ("dog", "keezen", "jackaroo")
GAMES_AGAINST_GREEDY = 200


def timed(think, sight, dice):
    began = time.process_time()
    thought = think(sight, dice)
    return thought, (time.process_time() - began) * 1000


def decision_times(level, rules, games):
    for number in range(games):
        game, dice = new_game(rules, number), Random(number)
        while game.winners is None:
            seat = game.turn or game.givers[0]
            choice, milliseconds = timed(BOTS[level], game.sight(seat), dice)
            game.make(seat, choice)
            yield milliseconds


def worst_hand_times(think):
    """Everyone holds a full hand, so that there are replies to search."""
    for position, hand, fields in WORST_HOUSE_RULES.values():
        hands = dict.fromkeys("abcdefgh", " ".join(hand))
        game = game_at(position, "free-home", hands=hands, players=8, team_size=4, **fields)
        for decision in ("play", "give"):
            yield timed(think, replace(game.sight("a"), imposed=decision), Random(0))[1]


def report(title, times):
    times = list(times)
    mean, worst = statistics.mean(times), max(times)
    print(f"  {title}: mean {mean:.1f} ms, worst {worst:.0f} ms, {len(times)} decisions")


def main():
    print(platform.python_implementation(), platform.python_version(), platform.machine())
    print("Targets: normal 5 ms on average; hard 250 ms on average and 1,000 ms at worst.")
    for title, (rules, games) in TABLES.items():
        print(f"{title}, whole games:")
        for level in LEVELS:
            report(level, decision_times(level, rules, games))
    print("The worst hands that house rules allow, on the board for eight:")
    for title, think in {**{level: BOTS[level] for level in LEVELS}, "hint": hints}.items():
        report(title, worst_hand_times(think))
    print(f"normal against greedy, {GAMES_AGAINST_GREEDY} games each (target 85%):")
    for preset in COUSINS:
        contest = Contest(rules_of(preset=preset), ("normal", "greedy"), 1)
        wins = sum(play_game(contest, game).winner == 0 for game in range(GAMES_AGAINST_GREEDY))
        print(f"  {preset}: {wins / GAMES_AGAINST_GREEDY:.1%}")


if __name__ == "__main__":
    main()
