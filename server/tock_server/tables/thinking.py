"""Bots think in other processes, so that no table and no `ping` waits for them."""

import logging
from collections.abc import Callable
from random import Random
from typing import TypeVar

import trio
import trio_parallel

from tock_protocol.messages import DEFAULT_LEVEL
from tock_protocol.messages.replies import Refusal
from tock_server.bots import BOTS
from tock_server.bots.hints import hint
from tock_server.game.narration import Why
from tock_server.game.sight import Choice, Sight
from tock_server.tables.faults import own_fault

T = TypeVar("T")

PATIENCE_SECONDS = 5
# A late worker is killed. On a slow machine, the next needs more than that just to start.
PATIENCE_AFTER_LATENESS_SECONDS = 30
# Less than a client waits for a reply.
HINT_SECONDS = 10

# These cost no more than listing the moves does.
_QUICK_LEVELS = ("random", "greedy")

log = logging.getLogger(__name__)


class Thinker:
    def __init__(self) -> None:
        self._patience = PATIENCE_SECONDS

    async def choose(self, level: str, sight: Sight, dice: Random) -> Choice:
        """Always a legal move, even from a bot that fails, runs late or is wrong."""
        # A store can outlive the level that it names.
        bot = BOTS.get(level, BOTS[DEFAULT_LEVEL])
        if level in _QUICK_LEVELS:
            return bot(sight, dice)
        try:
            chosen = _legal(sight, await self._think(bot, sight, dice, self._patience))
            self._patience = PATIENCE_SECONDS
        except trio.TooSlowError:
            log.warning("A bot ran late.")
            chosen, self._patience = None, PATIENCE_AFTER_LATENESS_SECONDS
        except Exception as error:
            own_fault("A bot", error)
            chosen = None
        return chosen or BOTS["greedy"](sight, dice)

    async def hint(self, sight: Sight, dice: Random) -> tuple[Choice, Why]:
        try:
            return await self._think(hint, sight, dice, HINT_SECONDS)
        except trio.TooSlowError:
            raise Refusal("limit", "The bots are too busy for a hint. Ask again.") from None

    async def _think(
        self, think: Callable[[Sight, Random], T], sight: Sight, dice: Random, seconds: float
    ) -> T:
        with trio.fail_after(seconds):
            return await self.run(think, sight, dice)

    async def run(self, think: Callable[[Sight, Random], T], sight: Sight, dice: Random) -> T:
        thought: T = await trio_parallel.run_sync(think, sight, dice, kill_on_cancel=True)
        return thought


def _legal(sight: Sight, chosen: object) -> Choice | None:
    """The listed choice with that card and result. A bot's own account of the parts is not used."""
    if isinstance(chosen, Choice):
        for choice in sight.choices():
            if (choice.card, choice.after) == (chosen.card, chosen.after):
                return choice
        log.warning("A bot chose a move that is not legal.")
    return None
