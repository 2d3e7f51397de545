"""Players that are handed one seat's `Sight`, never the game."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from tock_server.bots import simple
from tock_server.game.sight import Choice, Sight

Bot: TypeAlias = Callable[[Sight, Random], Choice]

DEFAULT_LEVEL = "normal"

BOTS: dict[str, Bot] = {
    "random": simple.at_random,
    "greedy": simple.greedy,
    "easy": simple.greedy,
    "normal": simple.greedy,
    "hard": simple.greedy,
}
