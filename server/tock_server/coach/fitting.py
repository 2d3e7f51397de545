"""Fit the weights of `chance`, on games of `normal` against itself."""

import multiprocessing
import sys
from collections.abc import Sequence
from functools import partial
from operator import mul
from random import Random
from typing import Any, NamedTuple

import click

from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve
from tock_server.bots import BOTS
from tock_server.coach.chance import Race, Terms, chances, strength
from tock_server.coach.self_play import play_on, seeded_game

# Each with its share of the games. One set of weights serves them all, and any other rules.
TABLES: list[tuple[dict[str, Any], float]] = [
    ({}, 0.6),
    ({"preset": "pioche"}, 0.1),
    ({"preset": "dog"}, 0.1),
    ({"players": 6, "team_size": 3}, 0.1),
    ({"team_size": 1}, 0.05),
    ({"players": 2}, 0.05),
]
SAMPLED = 0.1  # of the decisions: those of one game say much the same
STEPS = 6  # of Newton's method
RIDGE = 0.1  # holds at 0 the weight of a term that never varies


class Sample(NamedTuple):
    terms: list[Terms]  # each team's
    team: int  # whose sight it is
    winner: int


def samples_of(table: dict[str, Any], seed: int) -> list[Sample]:
    rules = resolve(read_rule_set(table))
    game, lot = seeded_game(rules, seed), Random(f"samples {seed}")
    game.begin()
    decisions = play_on(game, BOTS["normal"], Random(seed))
    races = [(Race(sight), sight.hand) for sight, _ in decisions if lot.random() < SAMPLED]
    if not game.winners:
        return []
    winner = rules.team_number(game.winners[0])
    return [Sample(race.terms(hand), race.team, winner) for race, hand in races]


def gather(table: dict[str, Any], seeds: range, cores: int | None) -> list[list[Sample]]:
    """Each game's samples."""
    with multiprocessing.get_context("spawn").Pool(cores) as pool:
        games = pool.imap(partial(samples_of, table), seeds, chunksize=4)
        with click.progressbar(games, len(seeds), str(table), file=sys.stderr) as bar:
            return list(bar)


def fit(samples: Sequence[Sample]) -> list[float]:
    """The weights that make the winners most likely."""
    size = len(samples[0].terms[0])
    weights = [0.0] * size
    for _ in range(STEPS):
        # Each team's terms less their mean, with its chance, and the same for the winners.
        spreads, likelihoods, winners = [], [], []
        for terms, _team, winner in samples:
            likely = chances([strength(team, weights) for team in terms])
            means = [sum(map(mul, term, likely)) for term in zip(*terms, strict=True)]
            teams = [[t - mean for t, mean in zip(team, means, strict=True)] for team in terms]
            spreads += teams
            likelihoods += likely
            winners.append(teams[winner])
        columns = list(zip(*spreads, strict=True))
        weighted = [list(map(mul, column, likelihoods)) for column in columns]
        curvature = [
            [sum(map(mul, one, other)) + RIDGE * (i == j) for j, other in enumerate(columns)]
            for i, one in enumerate(weighted)
        ]
        slope = [sum(team[i] for team in winners) - RIDGE * weights[i] for i in range(size)]
        weights = [w + step for w, step in zip(weights, _solve(curvature, slope), strict=True)]
    return weights


def _solve(matrix: list[list[float]], values: list[float]) -> list[float]:
    """The matrix is positive definite, so elimination needs no pivoting."""
    rows = [[*row, value] for row, value in zip(matrix, values, strict=True)]
    for place in range(len(rows)):
        pivot = [cell / rows[place][place] for cell in rows[place]]
        rows = [[c - row[place] * p for c, p in zip(row, pivot, strict=True)] for row in rows]
        rows[place] = pivot
    return [row[-1] for row in rows]


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(20), default=4000, show_default=True)
@click.option("--cores", type=click.IntRange(1), help="[default: all]")
def main(games: int, cores: int | None) -> None:
    played = [gather(table, range(round(share * games)), cores) for table, share in TABLES]
    weights = fit([sample for table in played for game in table for sample in game])
    click.echo(f"WEIGHTS = {Terms(*(round(weight, 3) for weight in weights))}")


if __name__ == "__main__":
    main()
