"""Bots against bots, on every core. A game depends only on the seed and its own number."""

import math
import multiprocessing
import os
import signal
import time
from collections.abc import Iterable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from msgspec import Struct

from tock_protocol.rules.model import Rules
from tock_server.bots import BOTS
from tock_server.game.course import Game
from tock_server.game.engine import engine_for

_Z_95 = 1.96


class Outcome(NamedTuple):
    winner: int | None  # which of the two levels
    turns: int
    cpu_seconds: float


class Score(Struct):
    games: int
    wins: tuple[int, int]
    draws: int
    turns: int
    cpu_seconds: float


def play_game(rules: Rules, levels: tuple[str, str], seed: int, number: int) -> Outcome:
    """The levels take every other team, and change sides from one game to the next."""
    began = time.process_time()
    level_of = {
        seat: (place + number) % 2 for place, team in enumerate(rules.teams) for seat in team
    }
    bots = {seat: BOTS[levels[level]] for seat, level in level_of.items()}
    cards, dice = Random(f"cards {seed} {number}"), Random(f"bots {seed} {number}")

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


def play_games(rules: Rules, levels: tuple[str, str], seed: int, games: int) -> Iterator[Outcome]:
    workers = min(games, os.cpu_count() or 1)
    # Ctrl-C is the parent's to answer.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.get_context("spawn").Pool(workers, signal.signal, deaf) as pool:
        play = partial(play_game, rules, levels, seed)
        yield from pool.imap_unordered(play, range(games), chunksize=1 + games // 500)


def tally(outcomes: Iterable[Outcome]) -> Score:
    winners, turns, seconds = zip(*outcomes, strict=True)
    return Score(
        games=len(winners),
        wins=(winners.count(0), winners.count(1)),
        draws=winners.count(None),
        turns=sum(turns),
        cpu_seconds=round(sum(seconds), 4),
    )


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Where a share of the games lies, with 95% confidence."""
    share, spread = wins / games, _Z_95**2 / games
    middle = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return round(max(0.0, middle - half), 4), round(middle + half, 4)
