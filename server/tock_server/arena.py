"""Bots against bots, on every core. A game depends only on the seed and its own number."""

import math
import os
import random
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

import trio
from msgspec import Struct

from tock_protocol.rules.model import Rules
from tock_server.bots import BOTS
from tock_server.game.course import Game
from tock_server.game.engine import engine_for
from tock_server.own_bots.asking import OwnBot
from tock_server.own_bots.faults import BotError
from tock_server.own_bots.workers import Workers, open_workers

_Z_95 = 1.96


class Contest(NamedTuple):
    rules: Rules
    levels: tuple[str | OwnBot, str | OwnBot]
    seed: int
    paired: bool = False  # games 0 and 1 have the same cards, then 2 and 3, and so on


class Outcome(NamedTuple):
    winner: int | None  # which of the two levels
    turns: int
    cpu_seconds: float


class Totals(Struct, omit_defaults=True):
    games: int
    wins: tuple[int, int]
    draws: int
    turns: int
    cpu_seconds: float
    pairs: tuple[int, int, int] | None = None  # of which the first level won both, one and neither


class Stopped(Exception):
    def __init__(self, game: int, fault: BotError) -> None:
        self.game = game
        self.fault = fault


def play_game(contest: Contest, number: int) -> Outcome:
    """The levels take every other team, and change sides from one game to the next."""
    rules, levels = contest.rules, contest.levels
    _prepare(contest)
    began = time.process_time()
    level_of = {
        seat: (place + number) % 2 for place, team in enumerate(rules.teams) for seat in team
    }
    sides = [BOTS[level] if isinstance(level, str) else level for level in levels]
    bots = {seat: sides[level] for seat, level in level_of.items()}
    luck = f"{contest.seed} {number // 2 if contest.paired else number}"
    cards, dice = Random(f"cards {luck}"), Random(f"bots {luck}")
    random.seed(f"others {luck}")  # for the bot that does not use the dice that it is given

    def shuffle(stock: list[str]) -> None:
        stock.sort(key=lambda _: cards.random())  # a third of the cost of `cards.shuffle`

    game = Game(engine_for(rules), shuffle, cards.choice(rules.seats))
    game.begin()
    turns = 0
    while game.winners is None:
        if seat := game.turn:
            turns += 1
        else:
            seat = game.givers[0]
        game.make(seat, bots[seat](game.sight(seat), dice))
    winner = level_of[game.winners[0]] if game.winners else None
    return Outcome(winner, turns, time.process_time() - began)


def _prepare(contest: Contest) -> None:
    for level in contest.levels:
        if isinstance(level, OwnBot):
            level.prepare()


def _play_at_keyboard(contest: Contest, number: int) -> Outcome:
    """A worker starts with no standard input, and `breakpoint()` needs it."""
    with open(0, closefd=False) as sys.stdin:
        return play_game(contest, number)


async def play_games(
    contest: Contest, numbers: Sequence[int], on_end: Callable[[], object] = tuple
) -> list[Outcome]:
    """Raises `BotError` if a bot cannot be loaded, or `Stopped` at the first game that it fails."""
    # So that a bot that goes through a set of cards does it in the same order in every worker.
    os.environ.setdefault("PYTHONHASHSEED", "0")
    play = _play_at_keyboard if len(numbers) == 1 else play_game
    unplayed = iter(numbers)
    outcomes: dict[int, Outcome] = {}
    faults: dict[int, BotError] = {}

    async def keep_busy(workers: Workers) -> None:
        while not faults and (number := next(unplayed, None)) is not None:
            try:
                outcomes[number] = await workers.run(partial(play, contest, number))
                on_end()
            except BotError as fault:
                faults[number] = fault

    try:
        async with open_workers() as workers:
            await workers.run(partial(_prepare, contest))
            async with trio.open_nursery() as nursery:
                for _ in range(workers.count):
                    nursery.start_soon(keep_busy, workers)
    except* KeyboardInterrupt:
        raise KeyboardInterrupt from None
    if faults:
        raise Stopped(min(faults), faults[min(faults)])
    return [outcomes[number] for number in numbers]


def add_up(outcomes: Iterable[Outcome], *, paired: bool = False) -> Totals:
    winners, turns, seconds = zip(*outcomes, strict=True)
    won = [winners[first : first + 2].count(0) for first in range(0, len(winners), 2)]
    return Totals(
        games=len(winners),
        wins=(winners.count(0), winners.count(1)),
        draws=winners.count(None),
        turns=sum(turns),
        cpu_seconds=round(sum(seconds), 4),
        pairs=(won.count(2), won.count(1), won.count(0)) if paired else None,
    )


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Where a share of the games lies, with 95% confidence."""
    share, spread = wins / games, _Z_95**2 / games
    middle = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return round(max(0.0, middle - half), 4), round(middle + half, 4)


def paired_interval(both: int, one: int, neither: int) -> tuple[float, float]:
    """The same from pairs, whose two games are not independent.

    It is the usual interval of a mean, after one more pair won, and one more lost, so that a few
    pairs that agree do not pass for certainty.
    """
    pairs, both, neither = both + one + neither + 2, both + 1, neither + 1
    lead = (both - neither) / pairs
    half = _Z_95 * math.sqrt(((both + neither) / pairs - lead**2) / pairs)
    return round(max(0.0, (1 + lead - half) / 2), 4), round(min(1.0, (1 + lead + half) / 2), 4)


def _names(contest: Contest) -> list[str]:
    names = [level if isinstance(level, str) else level.file.name for level in contest.levels]
    if names[0] == names[1]:  # two versions of a bot, each in its folder
        return [level if isinstance(level, str) else str(level.file) for level in contest.levels]
    return names


def in_words(totals: Totals, contest: Contest) -> str:
    first, second = _names(contest)
    wins, games = totals.wins[0], totals.games
    low, high = paired_interval(*totals.pairs) if totals.pairs else wilson_interval(wins, games)
    speed = totals.turns / totals.cpu_seconds if totals.cpu_seconds else math.inf
    lines = [
        f"{first} {wins}, {second} {totals.wins[1]}, drawn {totals.draws}",
        f"{first} wins {wins / games:.1%} (95% interval {low:.1%} to {high:.1%})",
        f"{totals.turns} turns in {totals.cpu_seconds:.1f} CPU-seconds ({speed:.0f} a second)",
    ]
    if totals.pairs:
        both, one, neither = totals.pairs
        lines.insert(1, f"{first} won both games of {both} pairs, one of {one}, none of {neither}")
    return "\n".join(lines)
