"""Running a flow on the right console, and ending it cleanly however it ends."""

import os
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from tock_client.consoles.screen.drawing.canvas import Canvas, Picture
from tock_client.consoles.screen.drawing.pages import draw_menu
from tock_client.flows.console import Console, EndOfInput, Interrupted, Item, Menu
from tock_client.flows.home_menu import HomeMenu
from tock_client.profile.settings import Settings
from tock_client.words.lines import Line, say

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


def run_flow(flow: Flow, settings: Settings, *, plain: bool, first: Picture | None = None) -> None:
    """`first` is shown while the rest of the program loads, which is why imports come late."""
    # Until trio takes these signals over, they must unwind the stack to restore the terminal.
    for ending in _ENDING_SIGNALS:
        signal.signal(ending, signal.default_int_handler)
    if plain or not has_screen():
        import trio

        from tock_client.consoles.plain.console import PlainConsole

        lines = PlainConsole(settings)
        last_words = trio.run(_until_ended, flow, lines, lines.read_lines)
    else:
        from tock_client.consoles.screen.terminal import Terminal

        async def on_screen() -> str | None:
            from tock_client.consoles.screen.console import ScreenConsole

            return await _until_ended(flow, ScreenConsole(settings, terminal))

        terminal = Terminal(lambda: settings.ascii)
        terminal.show(first or Canvas)
        last_words = terminal.run(on_screen)
    if last_words:
        say(last_words, ascii_only=settings.ascii)


def run_home(settings: Settings, name: str | None, *, plain: bool) -> None:
    async def flow(console: Console) -> str | None:
        from tock_client.flows.home import home

        return await home(console, name)

    home_menu = HomeMenu(settings, name, spoken=False)
    menu: Menu[object] = home_menu.build()
    place, item = next(
        (place, item)
        for place, item in enumerate(menu.items)
        if isinstance(item, Item) and item.value == home_menu.start
    )
    # A first-time player is asked for a name before anything else.
    first = partial(draw_menu, menu, place, Line(item.help)) if settings.name else None
    run_flow(flow, settings, plain=plain, first=first)


async def _until_ended(
    flow: Flow, console: Console, *helpers: Callable[[], Awaitable[object]]
) -> str | None:
    import trio

    from tock_client.library.tasks import background

    async def stop_on_signal() -> None:
        await anext(signals)
        nursery.cancel_scope.cancel()

    with trio.open_signal_receiver(*_ENDING_SIGNALS) as signals, suppress(Interrupted, EndOfInput):
        async with background() as nursery:
            for helper in (stop_on_signal, *helpers):
                nursery.start_soon(helper)
            return await flow(console)
    return None
