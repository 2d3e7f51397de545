"""`tock-server review`, run as a child process."""

import subprocess
from collections.abc import Callable
from functools import partial

import msgspec
import trio

from tock_client.launch.processes import SERVER
from tock_client.library.tasks import background
from tock_protocol.errors import TockError
from tock_protocol.messages.failure import Failure
from tock_protocol.messages.review import ReviewPage
from tock_protocol.record.model import Record
from tock_protocol.record.writing import write_record

_LINES = msgspec.json.Decoder(ReviewPage | Failure)


async def review_in_child(
    record: Record, take: Callable[[ReviewPage], None], retry: tuple[int, str] | None
) -> None:
    run = partial(
        trio.run_process,
        [*SERVER, "review", *(["--retry", *map(str, retry)] if retry else [])],
        stdin=write_record(record, format=2).encode(),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        check=False,
    )
    async with background() as nursery:
        child = await nursery.start(run)
        assert isinstance(child, trio.Process)
        assert child.stdout
        unread = b""
        async with child.stdout:
            async for received in child.stdout:
                lines, _newline, unread = (unread + received).rpartition(b"\n")
                for page in _LINES.decode_lines(lines):
                    if isinstance(page, Failure):
                        raise page.error()
                    take(page)
        if status := await child.wait():
            raise TockError("The engine has failed: {cause}", cause=status)
