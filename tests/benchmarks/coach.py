"""The coach's figures: `python -m tests.benchmarks.coach`. See also `playouts`."""

import os
import statistics
import subprocess
import sys
import time
from collections import Counter
from random import Random

import click

from tests.support.positions import rules_of
from tests.support.records import content_of, record_of
from tock_protocol.messages.review import Retry
from tock_server.bots import BOTS
from tock_server.coach.chance import Terms, chances, strength
from tock_server.coach.fitting import Sample, fit, gather
from tock_server.coach.hints import hints
from tock_server.coach.judging import is_forced, judge
from tock_server.coach.reasons import EMPTY_REASONS
from tock_server.coach.review import MISTAKE, Review
from tock_server.coach.self_play import play_on, seeded_game
from tock_server.game.narration import spell
from tock_server.game.replay import Replay

FIRST_SEED = 100_000  # past those of the fitting

TABLES = {
    "confrerie": {},
    "six in teams of three": {"players": 6, "team_size": 3},
    "pioche": {"preset": "pioche"},
    "dog": {"preset": "dog"},
}


def seeds(games):
    return range(FIRST_SEED, FIRST_SEED + games)


def decisions(level, games, **fields):
    for seed in seeds(games):
        game = seeded_game(rules_of(**fields), seed)
        game.begin()
        yield from play_on(game, BOTS[level], Random(seed))


def loss_of(sight, choice):
    judged = judge(sight, Random(0), also=choice)
    return judged[0].chance - dict(judged)[choice]


@click.group(help=__doc__)
def commands():
    pass


@commands.command()
@click.option("--games", default=1000, show_default=True, help="The other rules get 3 in 10.")
@click.option("--cores", type=int)
def chance(games, cores):
    """The Brier score, and how far each tenth of the scale is from the share of games won."""
    for title, table in TABLES.items():
        played = gather(table, seeds(games * 3 // 10 if table else games), cores)
        samples = [sample for game in played for sample in game]
        told = forecasts(samples)
        by_game = [brier(forecasts(game)) for game in played if game]
        error = statistics.stdev(by_game) / len(by_game) ** 0.5
        laps = [Sample([Terms(laps=t.laps) for t in terms], *rest) for terms, *rest in samples]
        print(
            f"{title}, {len(played)} games: Brier {brier(told):.4f} ± {error:.4f}; "
            f"progress alone, fitted on these games, {brier(forecasts(laps, fit(laps))):.4f}"
        )
        for tenth in range(10):
            if group := [(p, won) for p, won in told if int(10 * p) == tenth]:
                said, won = map(statistics.fmean, zip(*group, strict=True))
                print(f"  said {said:.1%}, won {won:.1%}: {won - said:+.1%} ({len(group)})")


def forecasts(samples, *weights):
    return [
        (chances([strength(each, *weights) for each in terms])[team], team == winner)
        for terms, team, winner in samples
    ]


def brier(told):
    return statistics.fmean((said - won) ** 2 for said, won in told)


@commands.command()
@click.option("--games", default=12, show_default=True)
@click.argument("names", nargs=-1)
def levels(games, names):
    """Each level's mean loss, over a third of its decisions that are not forced."""
    for level in names or ("normal", "easy", "greedy", "random"):
        lot = Random(0)
        sampled = (each for each in decisions(level, games) if lot.random() < 1 / 3)
        losses = [loss_of(sight, choice) for sight, choice in sampled if not is_forced(sight)]
        mean, error = statistics.fmean(losses), statistics.stdev(losses) / len(losses) ** 0.5
        mistakes = sum(loss >= MISTAKE for loss in losses) / len(losses)
        print(
            f"{level}: {100 * mean:.2f} ± {100 * error:.2f} points over {len(losses)} decisions, "
            f"{mistakes:.1%} of them losing as much as a mistake"
        )


@commands.command()
@click.option("--games", default=15, show_default=True)
def reasons(games):
    """How many hints have no reason that sets their move apart, in games of `normal`."""
    for preset in ("confrerie", "pioche", "dog"):
        lot = Random(0)
        sights = (s for s, _ in decisions("normal", games, preset=preset) if lot.random() < 0.25)
        codes = Counter(hints(s, Random(0))[0].why.code for s in sights if not is_forced(s))
        order, empty = codes.pop("either_order", 0), sum(codes[code] for code in EMPTY_REASONS)
        print(
            f"{preset}: {empty / codes.total():.1%} of {codes.total()} hints; "
            f"{order} more were only about the order of two moves"
        )


class Blunderer:
    """`hard`, but that the first seat that can takes its own pawn, and later misses a way home."""

    def __init__(self):
        self.seat = None
        self.planted = []  # the numbers of those decisions
        self._number = -1
        self._to_plant = [takes_own_advanced_pawn, misses_way_home]

    def __call__(self, sight, dice):
        self._number += 1
        best = BOTS["hard"](sight, dice)
        if self._to_plant and self.seat in (None, sight.seat) and sight.decision == "play":
            for choice in sight.choices():
                if self._to_plant[0](sight, choice, best):
                    self.seat, self._to_plant = sight.seat, self._to_plant[1:]
                    self.planted.append(self._number)
                    return choice
        return best


def takes_own_advanced_pawn(sight, choice, best):
    """One that is past half of its lap, when `hard` would take none."""
    board, colour = sight.engine.board, sight.colour
    before, after = (board.cells_of(each, colour) for each in (sight.position, choice.after))
    moved = [part.source for part in choice.parts]
    struck = [cell for cell in before if cell not in moved and not survives(board, cell, choice)]
    return (
        len(after) < len(before) <= board.count(best.after, colour)
        and max(board.headway[colour][cell] for cell in struck or [0]) > len(board.track) / 2
    )


def survives(board, cell, choice):
    return all(part.kind == "swap" or board.anyone[cell] & part.spared for part in choice.parts)


def misses_way_home(sight, choice, best):
    """The pawn that `hard` would bring home goes past its door instead."""
    headway = sight.engine.board.headway
    homing = [part.source for part in best.parts if part.comes_home]
    return any(
        part.kind == "forward"
        and part.source in homing
        and headway[part.colour][part.target] < headway[part.colour][part.source]
        for part in choice.parts
    )


@commands.command()
@click.option("--games", default=20, show_default=True)
def blunders(games):
    """Whether two planted blunders are among their seat's worst three decisions."""
    found, tried, called = 0, 0, 0
    for seed in seeds(100 * games):
        record = record_of(seed, bot := Blunderer())
        if len(bot.planted) < 2:
            continue  # the game gave no opportunity
        review = Review(content_of(record))
        own = [
            review.retry(Retry(number, spell(made.sight, made.choice))).decisions[0]
            for number, made in enumerate(Replay(record))
            if made.sight.seat == bot.seat
        ]
        worst = sorted((d for d in own if d.mistake), key=lambda d: -d.loss)[:3]
        found += set(bot.planted) <= {d.number for d in worst}
        losses = [(d.loss, d.mistake) for d in own if d.number in bot.planted]
        called += sum(mistake for _, mistake in losses)
        print(f"seed {seed}: they lose {losses}", flush=True)
        if (tried := tried + 1) == games:
            break
    print(f"Both are among the worst three mistakes in {found} games of {tried}; {called} called.")


@commands.command()
@click.option("--games", default=5, show_default=True)
def speed(games):
    """`tock-server review`, from its start to its last page. It judges every seat."""
    for title, table in TABLES.items():
        times = []
        for seed in seeds(games if not table else 1):
            content = content_of(record := record_of(seed, **table))
            began, before = time.perf_counter(), sum(os.times()[2:4])
            command = [sys.executable, "-m", "tock_server", "review"]
            subprocess.run(command, input=content, capture_output=True, check=True)
            cpu = sum(os.times()[2:4]) - before
            times.append((time.perf_counter() - began, cpu, len(record.entries)))
        wall, cpu, entries = map(statistics.median, zip(*times, strict=True))
        print(f"{title}: {wall:.1f} s, {cpu:.1f} CPU-seconds, for a record of {entries} entries")


if __name__ == "__main__":
    commands()
