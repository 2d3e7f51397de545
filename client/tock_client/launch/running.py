"""Running a flow on the right console, and ending it cleanly however it ends.

trio and prompt-toolkit each take about a third of the time to start. So lines never load the
second, and the full screen shows its first picture before it loads the first.
"""

import os
import signal
import sys
from typing import TYPE_CHECKING

from tock_client.consoles.plain.output import is_terminal, say
from tock_client.launch.child import Child
from tock_client.profile.folder import FolderProfile

if TYPE_CHECKING:
    from tock_client.consoles.screen.drawing.canvas import Picture
    from tock_client.flows.user import Flow

_ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


def has_screen() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stdout) and os.environ.get("TERM") != "dumb"


def run_flow(
    flow: "Flow",
    profile: FolderProfile,
    *,
    plain: bool,
    first: "Picture | None" = None,
    started: Child | None = None,
) -> None:
    """`first` is shown, and the server `started` loads, while the rest of the program does."""
    # Until trio takes these signals over, they must unwind the stack to restore the terminal.
    for ending in _ENDING_SIGNALS:
        signal.signal(ending, signal.default_int_handler)
    if plain or not has_screen():
        from tock_client.launch.loop import Loop

        last_words = Loop(flow, profile, started, _ENDING_SIGNALS).run_by_lines()
    else:
        from tock_client.consoles.screen.terminal import Terminal

        async def on_screen() -> str | None:
            from tock_client.consoles.screen.console import ScreenConsole
            from tock_client.launch.loop import Loop

            console = ScreenConsole(profile.settings, terminal)
            return await Loop(flow, profile, started, _ENDING_SIGNALS).run(console)

        terminal = Terminal(profile.settings)
        if first:
            terminal.show(first)
        last_words = terminal.run(on_screen)
    if last_words:
        say(last_words, profile.settings)
