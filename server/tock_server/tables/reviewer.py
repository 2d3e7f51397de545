"""Reviews are worked out in processes of their own, on the time that nothing else wants."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import trio
import trio_parallel

from tock_protocol.messages.failure import Failure
from tock_protocol.messages.replies import Refusal
from tock_protocol.messages.review import Retry, ReviewPage
from tock_server import limits
from tock_server.coach.review import page_of
from tock_server.own_bots.workers import stopped_promptly
from tock_server.tables.faults import own_fault

_WORKERS = min(2, os.cpu_count() or 1)
_IDLE_SECONDS = 30  # after which a worker gives its memory back
_LONGEST_SECONDS = 300  # for one page: the worker must have been stopped


@dataclass
class _Job:
    game: str
    which: int | Retry
    content: bytes
    done: trio.Event = field(default_factory=trio.Event)
    result: ReviewPage | Failure | None = None


class Reviewer:
    """A page is worked out once for all who ask, and goes on when they stop waiting."""

    def __init__(self) -> None:
        self._jobs: dict[tuple[str, int | Retry], _Job] = {}  # the oldest first
        self._queue, self._waiting = trio.open_memory_channel[_Job](limits.WAITING_REVIEW_PAGES)

    async def page(
        self, game: str, content: bytes, which: int | Retry, turn: trio.CapacityLimiter
    ) -> ReviewPage:
        """With `turn` held until the page is ready, one address cannot fill the queue."""
        with suppress(trio.WouldBlock), trio.move_on_after(limits.REVIEW_SECONDS):
            async with turn:
                job = self._job(game, content, which)
                if isinstance(which, int):
                    with suppress(trio.WouldBlock):
                        self._job(game, content, which + 1)  # for the other worker
                await job.done.wait()
            match job.result:
                case ReviewPage():
                    return job.result
                case Failure(template=template, values=values):
                    raise Refusal("bad_request", template, **values)
            raise Refusal("internal", "The server has met a fault of its own.")
        raise Refusal("limit", "The coach is busy. Ask again.").for_now(1)

    async def run(self) -> None:
        opener = partial(trio_parallel.open_worker_context, _IDLE_SECONDS, _give_way)
        async with stopped_promptly(opener) as workers, trio.open_nursery() as nursery:
            for _ in range(_WORKERS):
                nursery.start_soon(self._serve, workers)

    async def work(
        self, workers: trio_parallel.WorkerContext, content: bytes, which: int | Retry
    ) -> ReviewPage | Failure:
        # The default limiter is the bots', and no move is to wait for a review.
        page: ReviewPage | Failure = await workers.run_sync(
            page_of, content, which, kill_on_cancel=True, limiter=trio.CapacityLimiter(1)
        )
        return page

    def _job(self, game: str, content: bytes, which: int | Retry) -> _Job:
        if (job := self._jobs.get((game, which))) is None:
            self._queue.send_nowait(job := _Job(game, which, content))
            self._jobs[game, which] = job
            if len(self._jobs) > limits.KEPT_REVIEW_PAGES:
                del self._jobs[next(iter(self._jobs))]
        return job

    async def _serve(self, workers: trio_parallel.WorkerContext) -> None:
        async for job in self._waiting:
            try:
                with trio.fail_after(_LONGEST_SECONDS):
                    job.result = await self.work(workers, job.content, job.which)
            except Exception as error:
                own_fault("A review", error)
                self._jobs.pop((job.game, job.which), None)
            job.content = b""
            job.done.set()


def _give_way() -> None:
    if sys.platform == "win32":
        import psutil  # which the server itself need not load to start

        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        os.nice(19)
