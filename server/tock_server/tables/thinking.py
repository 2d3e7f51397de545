"""Bots think in other processes, so that no table and no `ping` waits for them."""

import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from random import Random
from typing import TypeVar

import trio
import trio_parallel

from tock_protocol.messages import DEFAULT_LEVEL
from tock_protocol.messages.replies import Refusal
from tock_protocol.programs.bot_file import MOVED_FOR_BOT, PATIENCE_SECONDS, BotFile
from tock_server.bots import BOTS
from tock_server.coach.hints import Hint, hints
from tock_server.game.sight import Choice, Sight
from tock_server.own_bots.asking import LOADING_SECONDS, OwnBot
from tock_server.own_bots.faults import BotError, reported
from tock_server.own_bots.workers import Workers, open_workers, stopped_promptly
from tock_server.tables.faults import own_fault

T = TypeVar("T")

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
        self._own: dict[str, tuple[OwnBot, Workers]] = {}

    @property
    def levels(self) -> tuple[str, ...]:
        return (*BOTS, *self._own)

    async def offer(self, level: str, file: BotFile, workers: Workers) -> None:
        """The workers are this bot's alone, so it holds no other up and meets no other's cards."""
        bot = OwnBot(file, PATIENCE_SECONDS)
        await workers.run(bot.prepare)
        self._own[level] = bot, workers

    async def choose(
        self, level: str, sight: Sight, dice: Random, *, many_moves: bool = False
    ) -> Choice:
        """Always a legal move, even from a bot that fails, runs late or is wrong."""
        if level in self._own:
            return await self._ask_own(level, sight, dice) or BOTS["greedy"](sight, dice)
        # A store can outlive the level that it names.
        bot = BOTS.get(level, BOTS[DEFAULT_LEVEL])
        if level in _QUICK_LEVELS and not many_moves:
            return bot(sight, dice)
        try:
            with trio.fail_after(self._patience):
                chosen = _legal(sight, await self.run(bot, sight, dice))
            self._patience = PATIENCE_SECONDS
        except trio.TooSlowError:
            log.warning("A bot ran late.")
            chosen, self._patience = None, PATIENCE_AFTER_LATENESS_SECONDS
        except Exception as error:
            own_fault("A bot", error)
            chosen = None
        return chosen or BOTS["greedy"](sight, dice)

    async def _ask_own(self, level: str, sight: Sight, dice: Random) -> Choice | None:
        bot, workers = self._own[level]
        try:
            # A worker keeps its own time. This is for one that never starts, or has been stopped.
            with trio.fail_after(LOADING_SECONDS + bot.patience):
                return _legal(sight, await workers.run(partial(bot, sight, dice)))
        except BotError as fault:
            log.warning("%s %s.\n%s", level, MOVED_FOR_BOT, fault)
        except Exception as error:
            own_fault("A bot", error)
        return None

    async def hint(self, sight: Sight, turn: trio.CapacityLimiter) -> list[Hint]:
        try:
            with trio.fail_after(HINT_SECONDS):
                async with turn:
                    # The same dice as in a review, which then agrees with the hint.
                    return await self.run(hints, sight, Random(0))
        except trio.TooSlowError:
            raise Refusal("limit", "The bots are too busy for a hint. Ask again.") from None

    async def run(self, think: Callable[[Sight, Random], T], sight: Sight, dice: Random) -> T:
        thought: T = await trio_parallel.run_sync(think, sight, dice, kill_on_cancel=True)
        return thought


@asynccontextmanager
async def open_thinker(
    own: Mapping[str, BotFile], *, or_without: bool = False
) -> AsyncIterator[Thinker]:
    """A bot that cannot be loaded is an error, unless the caller can do without it."""
    thinker = Thinker()
    async with stopped_promptly(trio_parallel.cache_scope), AsyncExitStack() as stack:
        for level, file in own.items():
            try:
                await thinker.offer(level, file, await stack.enter_async_context(open_workers()))
            except BotError as fault:
                if not or_without:
                    raise reported(fault) from None
                log.warning("%s failed, so %s plays for it.\n%s", level, DEFAULT_LEVEL, fault)
        yield thinker


def _legal(sight: Sight, chosen: object) -> Choice | None:
    """The listed choice with that card and result. A bot's own account of the parts is not used."""
    if isinstance(chosen, Choice):
        for choice in sight.choices():
            # A `stop` and a discard of the same card both leave the position as it is.
            alike = bool(choice.parts) == bool(chosen.parts)
            if alike and (choice.card, choice.after) == (chosen.card, chosen.after):
                return choice
        log.warning("A bot chose a move that is not legal.")
    return None
