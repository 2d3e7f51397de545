"""Processes apart, where a bot can hang, crash or meddle and harm nothing else."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import trio
import trio_parallel

from tock_server.own_bots.watchdog import read_report, watched

T = TypeVar("T")

_STOP_SECONDS = 1


class Workers:
    """Up to one for each core, each started when it is needed."""

    def __init__(self, context: trio_parallel.WorkerContext) -> None:
        self.count = int(trio_parallel.current_default_worker_limiter().total_tokens)
        self._context = context
        self._cores = trio.CapacityLimiter(self.count)

    async def run(self, work: Callable[[], T]) -> T:
        """A worker that dies is a `BotError`."""
        with TemporaryDirectory(prefix="tock-", ignore_cleanup_errors=True) as folder:
            report = Path(folder, "report")
            try:
                done: T = await self._context.run_sync(
                    watched, report, work, kill_on_cancel=True, limiter=self._cores
                )
            except trio_parallel.BrokenWorkerError:
                raise read_report(report) from None
        return done


@asynccontextmanager
async def open_workers() -> AsyncIterator[Workers]:
    async with stopped_promptly(trio_parallel.open_worker_context) as context:
        yield Workers(context)


@asynccontextmanager
async def stopped_promptly(
    opener: Callable[..., AbstractAsyncContextManager[Any]],
) -> AsyncIterator[Any]:
    """A worker that has been killed, or that must be, is no reason to hang or fail at the end."""
    stack = AsyncExitStack()
    try:
        yield await stack.enter_async_context(opener(grace_period=_STOP_SECONDS))
    finally:
        with suppress(trio_parallel.BrokenWorkerError):
            await stack.aclose()
