"""Nurseries whose errors read as plain ones."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio

from tock_protocol.errors import TockError


@asynccontextmanager
async def background() -> AsyncIterator[trio.Nursery]:
    """Tasks that end with the block. An error comes out as itself, not in a group.

    So does the first of several, when tasks have met the same mishap together.
    """
    try:
        async with trio.open_nursery() as nursery:
            yield nursery
            nursery.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        error, *others = group.exceptions
        if others and not all(isinstance(each, TockError | OSError) for each in group.exceptions):
            raise
        raise error from error.__cause__
