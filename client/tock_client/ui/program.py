"""Running a flow on the right console, and ending it cleanly however it ends."""

import os
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeAlias

import trio

from tock_client.kept.settings import Settings
from tock_client.tasks import background
from tock_client.ui.console import Console, EndOfInput, Interrupted
from tock_client.ui.lines import say
from tock_client.ui.plain.console import PlainConsole

# Returns the last thing to tell the player, which is printed once the screen is restored.
Flow: TypeAlias = Callable[[Console], Awaitable[str | None]]

_ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


def has_screen() -> bool:
    streams = (sys.stdin, sys.stdout)
    return (
        all(stream and stream.isatty() for stream in streams) and os.environ.get("TERM") != "dumb"
    )


def run_flow(flow: Flow, settings: Settings, *, plain: bool) -> None:
    if plain or not has_screen():
        lines = PlainConsole(settings)
        last_words = trio.run(_until_ended, flow, lines, lines.read_lines)
    else:
        from tock_client.ui.screen.console import ScreenConsole

        screen = ScreenConsole(settings)
        last_words = screen.terminal.run(partial(_until_ended, flow, screen))
    if last_words:
        say(last_words, ascii_only=settings.ascii)


async def _until_ended(
    flow: Flow, console: Console, *helpers: Callable[[], Awaitable[object]]
) -> str | None:
    async def stop_on_signal() -> None:
        await anext(signals)
        nursery.cancel_scope.cancel()

    with trio.open_signal_receiver(*_ENDING_SIGNALS) as signals, suppress(Interrupted, EndOfInput):
        async with background() as nursery:
            for helper in (stop_on_signal, *helpers):
                nursery.start_soon(helper)
            return await flow(console)
    return None
