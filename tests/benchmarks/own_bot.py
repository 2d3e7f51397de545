"""What a bot's author waits for: `python -m tests.benchmarks.own_bot`.

With `pairing`, it measures instead how much paired deals help. That takes some minutes.
"""

import platform
import statistics
import sys
import time
from pathlib import Path
from random import Random

import trio

from tests.support.positions import new_game, rules_of
from tock_protocol.programs.bot_file import PATIENCE_SECONDS, BotFile
from tock_server.arena import Contest, add_up, play_games
from tock_server.bots import BOTS
from tock_server.own_bots.asking import OwnBot
from tock_server.sight import Sight

EXAMPLE = str(Path(__file__).parents[2] / "docs" / "mybot.py")
GAMES = 200
PAIRS = 1000


def example(function):
    return OwnBot(BotFile(EXAMPLE, function), PATIENCE_SECONDS)


def sights(games):
    for number in range(games):
        game, dice = new_game(rules_of(), number), Random(number)
        while game.winners is None:
            known = game.sight(game.turn or game.givers[0])
            yield Sight(known, dice)
            game.make(known.seat, BOTS["easy"](known, dice))


def speed():
    asked = list(sights(20))
    began, moves = time.process_time(), 0
    for sight in asked:
        for card in sight.hand:
            moves += len(sight.moves_from(sight.position, sight.seat, card))
    seconds, cards = time.process_time() - began, sum(len(sight.hand) for sight in asked)
    print(f"moves_from: {cards / seconds:.0f} cards a CPU-second (target 20,000),")
    print(f"  over {cards} cards held in whole games, which had {moves} moves")

    began = time.perf_counter()
    contest = Contest(rules_of(), (example("ahead"), "normal"), 1)
    totals = add_up(trio.run(play_games, contest, range(GAMES)))
    print(f"{GAMES} games of `ahead` against normal: {time.perf_counter() - began:.1f} s")
    print(f"  (target 60), {totals.cpu_seconds:.1f} CPU-seconds, {totals.wins[0]} won")


def best_with_another_weight(sight):
    def worth(move):
        return sum(
            (pawn.progress + 10 * (pawn.square != "camp") + 30 * pawn.home)
            * (1 if pawn.seat in sight.team else -1)
            for pawn in sight.pawns(move.after)
        )

    return max(sight.moves, key=worth)


def pairing():
    """The variance of a pair's wins, over that of two unrelated games, is the share needed."""
    changed = OwnBot(BotFile(__file__, "best_with_another_weight"), PATIENCE_SECONDS)
    matches = {
        "easy, greedy": (rules_of(), ("easy", "greedy")),
        "best, greedy": (rules_of(), (example("best"), "greedy")),
        "best, itself with one weight changed": (rules_of(), (example("best"), changed)),
        "easy, greedy for two": (rules_of(players=2), ("easy", "greedy")),
        "easy, greedy under pioche": (rules_of(preset="pioche"), ("easy", "greedy")),
    }
    for title, (rules, levels) in matches.items():
        outcomes = trio.run(play_games, Contest(rules, levels, 1, paired=True), range(2 * PAIRS))
        won = [outcome.winner == 0 for outcome in outcomes]
        pairs = list(zip(won[::2], won[1::2], strict=True))
        resampled = [share_needed(Random(n).choices(pairs, k=PAIRS)) for n in range(400)]
        low, *_, high = statistics.quantiles(resampled, n=40)
        print(
            f"{title}: wins {statistics.fmean(won):.1%}; paired, it needs "
            f"{share_needed(pairs):.0%} of the games ({low:.0%} to {high:.0%})",
            flush=True,
        )


def share_needed(pairs):
    wins = [one + other for one, other in pairs]
    share = statistics.fmean(wins) / 2
    return statistics.variance(wins) / (2 * share * (1 - share))


if __name__ == "__main__":
    print(platform.python_implementation(), platform.python_version(), platform.machine())
    pairing() if sys.argv[1:] == ["pairing"] else speed()
