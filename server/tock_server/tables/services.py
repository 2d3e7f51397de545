"""What every table of a server is handed."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Protocol, TypeAlias

from tock_server.tables.reviewer import Reviewer
from tock_server.tables.shares import Shares
from tock_server.tables.state import Change, TableState
from tock_server.tables.thinking import Thinker

# Gives the randomness for one purpose. Only a seeded server looks at the purpose.
Dice: TypeAlias = Callable[[str], Random]


class Storage(Protocol):
    """Where tables are kept. A failure is a `Refusal`."""

    async def save(self, change: Change) -> None:
        """Returns once the change is on disk."""

    async def table(self, identity: str) -> TableState | None: ...


@dataclass(frozen=True)
class Services:
    storage: Storage
    thinker: Thinker
    dice: Dice
    seeded: bool
    bot_delay: float
    grace: float
    shares: Shares = field(default_factory=Shares)
    unix_time: Callable[[], float] = time.time
    reviewer: Reviewer = field(default_factory=Reviewer)


def dice_for(seed: int | None) -> Dice:
    system = SystemRandom()
    return lambda purpose: system if seed is None else Random(f"{seed} {purpose}")
