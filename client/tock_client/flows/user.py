"""All that a flow is handed. It reaches for nothing else, so one process can serve many."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias

from tock_client.flows.console import Console
from tock_client.flows.servers import Servers
from tock_client.play.table import Reader
from tock_client.profile.profile import Profile


@dataclass(frozen=True)
class User:
    console: Console
    profile: Profile
    servers: Servers

    @property
    def reader(self) -> Reader:
        return Reader(self.profile.settings, self.console.spoken, self.console.refresh)

    def change_setting(self, setting: str, value: object) -> None:
        with self.console.or_notice():
            self.profile.remember(**{setting: value})


# Returns the last thing to tell the player, once they have left the console.
Flow: TypeAlias = Callable[[User], Awaitable[str | None]]
