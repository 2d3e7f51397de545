"""Telling the LAN that this server is here, at whatever addresses it has now."""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

import trio

from tock_protocol.network import DUPLICATED, UNANNOUNCED, Address
from tock_protocol.programs.addresses import reachable_addresses

if TYPE_CHECKING:
    from tock_server.transport.announcement import Announcement

_LOOK_EVERY_SECONDS = 2

log = logging.getLogger(__name__)


class Announcer:
    def __init__(self, server: str, bound: Address) -> None:
        self._server = server
        self._bound = bound
        self._announcement: Announcement | None = None
        self._failing = self._copied = False
        self.addresses = reachable_addresses(bound.host)

    @property
    def troubles(self) -> tuple[str, ...]:
        """As names for the `features` of a welcome, so that the host's lobby can tell of them."""
        return (UNANNOUNCED,) * self._failing + (DUPLICATED,) * self._copied

    async def run(self) -> NoReturn:
        announced = None
        try:
            while True:
                if self.addresses != announced or self._failing:
                    await trio.to_thread.run_sync(self._announce)
                    announced = self.addresses
                self._look_for_a_copy()
                await trio.sleep(_LOOK_EVERY_SECONDS)
                with suppress(OSError):  # an interface that went away while it was being read
                    self.addresses = await trio.to_thread.run_sync(
                        reachable_addresses, self._bound.host
                    )
        finally:
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(self._withdraw)

    def _announce(self) -> None:
        # zeroconf is slow to import, and a server on loopback never needs it.
        from tock_server.transport.announcement import Announcement

        self._withdraw()
        if not self.addresses:
            log.warning("This machine is on no network. It will be announced once it is.")
            self._failing = False
            return
        try:
            self._announcement = Announcement(self._server, self._bound.port, self.addresses)
        except OSError as error:
            if not self._failing:
                log.warning(
                    "Cannot announce this server (%s). Players must type its address.", error
                )
            self._failing = True
        else:
            log.info("Announced at %s", ", ".join(self.addresses))
            self._failing = False

    def _look_for_a_copy(self) -> None:
        was_copied, self._copied = self._copied, False
        if self._announcement and self._announcement.has_a_copy:
            self._copied = True
            self._announcement.ask_for_copies()
            if not was_copied:
                log.warning(
                    "A copy of this data folder is being served on this network. Players will "
                    "find only one of the two. Stop the other."
                )

    def _withdraw(self) -> None:
        if self._announcement:
            self._announcement.withdraw()
            self._announcement = None
