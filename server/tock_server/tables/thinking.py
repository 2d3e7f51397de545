"""Bots think in other processes, so that no table and no `ping` waits for them."""

import logging
from collections.abc import Callable
from random import Random
from typing import TypeVar

import trio
import trio_parallel
from msgspec.structs import replace

from tock_protocol.messages import DEFAULT_LEVEL
from tock_server.bots import BOTS
from tock_server.bots.hints import hint
from tock_server.game.narration import Why
from tock_server.game.sight import Choice, Sight

T = TypeVar("T")

PATIENCE_SECONDS = 5

# These cost no more than listing the moves does.
_QUICK_LEVELS = ("random", "greedy")

log = logging.getLogger(__name__)


class Thinker:
    async def choose(self, level: str, sight: Sight, dice: Random) -> Choice:
        """Always a legal move, even from a bot that fails, runs late or is wrong."""
        # A store can outlive the level that it names.
        bot = BOTS.get(level, BOTS[DEFAULT_LEVEL])
        if level in _QUICK_LEVELS:
            return bot(sight, dice)
        return _legal(sight, await self._attempt(bot, sight, dice)) or BOTS["greedy"](sight, dice)

    async def hint(self, sight: Sight, dice: Random) -> tuple[Choice, Why] | None:
        return await self._attempt(hint, sight, dice)

    async def _attempt(
        self, think: Callable[[Sight, Random], T], sight: Sight, dice: Random
    ) -> T | None:
        try:
            with trio.fail_after(PATIENCE_SECONDS):
                return await self.run(think, replace(sight, listed={}), dice)
        except Exception as error:
            # Not its text, which could name a card.
            log.warning("A bot failed or ran late (%s).", type(error).__name__)
            return None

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
