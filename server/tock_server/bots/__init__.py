"""Players that are handed one seat's `Sight`, never the game."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from tock_server.bots import easy, hard, normal, simple
from tock_server.game.sight import Choice, Sight

Bot: TypeAlias = Callable[[Sight, Random], Choice]


BOTS: dict[str, Bot] = {
    "random": simple.at_random,
    "greedy": simple.greedy,
    "easy": easy.choose,
    "normal": normal.choose,
    "hard": hard.choose,
}
