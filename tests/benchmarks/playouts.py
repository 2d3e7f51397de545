"""Is the coach right? `python -m tests.benchmarks.playouts`

Where it prefers another move, both are played out by `normal`, over the cards that the seat could
not see. The two playouts of a pair have the same cards.
"""

import statistics
from bisect import bisect
from collections import Counter, defaultdict
from itertools import count, islice
from random import Random
from typing import NamedTuple

import click
from msgspec.structs import replace

from tests.support.positions import rules_of
from tock_server.bots import BOTS
from tock_server.coach.chance import Race, chances, strength
from tock_server.coach.judging import is_forced, judge
from tock_server.coach.review import is_mistake
from tock_server.coach.self_play import play_on, seeded_game
from tock_server.game.course import Game

FIRST_SEED = 200_000  # past those of the fitting
BANDS = (0.005, 0.01, 0.02, 0.03, 0.05, 0.08, 1)


class Trial(NamedTuple):
    kind: str
    claimed: float
    soon: float  # the gain in the board's chance, once the next deal has been played
    in_the_end: float  # in games won


def imagined(game, sight, dice):
    """The game, with all that the seat cannot see dealt again."""
    rules, seat = game.rules, sight.seat
    known = [sight.given] if sight.given else []
    unseen = Counter(rules.all_cards()) - Counter([*sight.hand, *sight.discards, *known])
    stock = dice.sample(list(unseen.elements()), unseen.total())
    hands = {seat: sight.hand}
    for other, size in zip(rules.seats, sight.hand_sizes, strict=True):
        held = known if other == rules.receiver(seat) else []
        if other != seat:
            hands[other] = (*held, *(stock.pop() for _ in range(size - len(held))))
    saved = replace(
        game.snapshot(),
        hands=hands,
        stock=tuple(stock),
        givers=rules.seats if game.givers else (),
        given=dict.fromkeys([seat], sight.given) if known else {},
        received={},
    )
    return Game.restore(game.engine, dice.shuffle, saved)


def play_out(game, sight, choice, seed, whole):
    game, team = imagined(game, sight, Random(seed)), game.rules.team_number(sight.seat)
    horizon, soon = game.deals + 2, None
    game.make(sight.seat, choice)
    for later, _ in play_on(game, BOTS["normal"], Random(seed)):
        if soon is None and game.deals >= horizon:
            soon = chances([strength(terms) for terms in Race(later).public])[team]
            if not whole:
                return soon, 0
    won = sight.seat in game.winners
    return won if soon is None else soon, won


def trials(wanted, pairs, whole):
    """From games of `normal` and of `easy`, in turn."""
    for seed in count(FIRST_SEED):
        game, lot = seeded_game(rules_of(), seed), Random(seed)
        game.begin()
        for sight, choice in play_on(game, BOTS[("normal", "easy")[seed % 2]], Random(seed)):
            if lot.random() > 0.5 or is_forced(sight):
                continue
            judged = judge(sight, Random(0), also=choice)
            loss = judged[0].chance - dict(judged)[choice]
            if wanted(loss, is_mistake(sight, choice, judged[0].choice, loss)):
                gains = []
                for cards in [lot.random() for _ in range(pairs)]:
                    better = play_out(game, sight, judged[0].choice, cards, whole)
                    played = play_out(game, sight, choice, cards, whole)
                    gains.append([one - other for one, other in zip(better, played, strict=True)])
                yield Trial(sight.decision, loss, *map(statistics.fmean, zip(*gains, strict=True)))


def points(values):
    """With the standard error."""
    error = statistics.stdev(values) / len(values) ** 0.5 if len(values) > 1 else 0
    return f"{100 * statistics.fmean(values):.1f} ± {100 * error:.1f}"


def report(title, group, whole):
    _, claimed, soon, in_the_end = zip(*group, strict=True)
    right = sum(gain > 0 for gain in soon) / len(soon)
    print(
        f"{title}: {len(group)} decisions; claimed {100 * statistics.fmean(claimed):.1f} points; "
        f"gained {points(soon)} by the next deal's end, and {right:.0%} of them gained"
        + (f"; gained {points(in_the_end)} in games won" if whole else "")
    )


@click.command(help=__doc__)
@click.option("--decisions", default=200, show_default=True)
@click.option("--pairs", default=16, show_default=True, help="Of playouts, for each decision.")
@click.option("--bands", is_flag=True, help="Take each size of loss alike, mistake or not.")
@click.option("--short", is_flag=True, help="Stop at the end of the next deal.")
def main(decisions, pairs, bands, short):
    taken = Counter()

    def wanted(loss, mistake):
        if not bands:
            return mistake
        taken[band := bisect(BANDS, loss)] += 1
        return band and taken[band] <= decisions / (len(BANDS) - 1) + 1

    made = list(islice(trials(wanted, pairs, not short), decisions))
    groups = defaultdict(list)
    for trial in sorted(made, key=lambda trial: trial.claimed):
        groups[f"from {100 * BANDS[bisect(BANDS, trial.claimed) - 1]:g} points"].append(trial)
    for trial in made:
        groups[f"to {trial.kind}"].append(trial)
    for title, group in (groups | {"all": made}).items():
        report(title, group, not short)


if __name__ == "__main__":
    main()
