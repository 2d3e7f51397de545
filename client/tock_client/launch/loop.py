"""A flow on trio, for the player at this terminal, until it ends or a signal ends it."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import trio

from tock_client.consoles.plain.console import PlainConsole
from tock_client.consoles.plain.lines import StandardLines
from tock_client.flows.console import Console
from tock_client.flows.interruptions import EndOfInput, Interrupted
from tock_client.flows.user import Flow, User
from tock_client.launch.child import Child
from tock_client.launch.servers import LocalServers
from tock_client.library.tasks import background
from tock_client.profile.folder import FolderProfile


class Loop:
    def __init__(
        self, flow: Flow, profile: FolderProfile, started: Child | None, endings: Sequence[int]
    ) -> None:
        self._flow, self._profile, self._endings = flow, profile, endings
        self._servers = LocalServers(profile, started)

    def run_by_lines(self) -> str | None:
        lines = StandardLines(self._profile.settings)
        return trio.run(self.run, PlainConsole(self._profile.settings, lines), lines.read_lines)

    async def run(self, console: Console, *helpers: Callable[[], Awaitable[object]]) -> str | None:
        async def stop_on_signal() -> None:
            await anext(signals)
            nursery.cancel_scope.cancel()

        with (
            trio.open_signal_receiver(*self._endings) as signals,
            suppress(Interrupted, EndOfInput),
        ):
            async with background() as nursery:
                for helper in (stop_on_signal, *helpers):
                    nursery.start_soon(helper)
                return await self._flow(User(console, self._profile, self._servers))
        return None
