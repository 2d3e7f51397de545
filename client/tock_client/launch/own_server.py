"""Keeping the server up while its host is at the table."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import NoReturn, TypeVar

import trio

from tock_client.launch.child import Child, Started
from tock_client.library.tasks import background

T = TypeVar("T")

_RESTART_SECONDS = 1


@asynccontextmanager
async def running(child: Child) -> AsyncIterator[Started]:
    try:
        started = await _waiting(child.wait_until_listening)
        async with background() as nursery:
            nursery.start_soon(_keep_up, child, started.address.port)
            yield started
    finally:
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(child.close)


async def _keep_up(child: Child, port: int) -> NoReturn:
    """If it is killed, the table's clients look for it where it was."""
    while True:
        await _waiting(child.wait_until_ended)
        child.close()
        await trio.sleep(_RESTART_SECONDS)
        child.launch(port)
        await _waiting(child.wait_until_listening)


async def _waiting(wait: Callable[[], T]) -> T:
    return await trio.to_thread.run_sync(wait, abandon_on_cancel=True)
