"""What every table of a server shares."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import TypeAlias

from tock_server.store.store import Store
from tock_server.tables.thinking import Thinker

# Gives the randomness for one purpose. Only a seeded server looks at the purpose.
Dice: TypeAlias = Callable[[str], Random]


@dataclass(frozen=True)
class Services:
    store: Store
    thinker: Thinker
    dice: Dice
    seeded: bool
    bot_delay: float
    grace: float


def dice_for(seed: int | None) -> Dice:
    system = SystemRandom()
    return lambda purpose: system if seed is None else Random(f"{seed} {purpose}")
