"""Telling the LAN that this server is here, at whatever addresses it has now."""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

import trio

from tock_protocol.network import SERVICE_TYPE, Address, service_name, service_text
from tock_protocol.programs.addresses import reachable_addresses

if TYPE_CHECKING:
    from zeroconf import Zeroconf

_LOOK_EVERY_SECONDS = 2

log = logging.getLogger(__name__)


class Announcer:
    def __init__(self, server: str, bound: Address) -> None:
        self._server = server
        self._bound = bound
        self._zeroconf: Zeroconf | None = None
        self._failing = False
        self.addresses = reachable_addresses(bound.host)

    async def run(self) -> NoReturn:
        announced = None
        try:
            while True:
                if self.addresses != announced or self._failing:
                    await trio.to_thread.run_sync(self._announce)
                    announced = self.addresses
                await trio.sleep(_LOOK_EVERY_SECONDS)
                with suppress(OSError):  # an interface that went away while it was being read
                    self.addresses = await trio.to_thread.run_sync(
                        reachable_addresses, self._bound.host
                    )
        finally:
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(self._withdraw)

    def _announce(self) -> None:
        import zeroconf  # slow to import, and a server on loopback never needs it

        self._withdraw()
        if not self.addresses:
            log.warning("This machine is on no network. It will be announced once it is.")
            self._failing = False
            return
        service = zeroconf.ServiceInfo(
            SERVICE_TYPE,
            service_name(self._server),
            self._bound.port,
            properties=service_text(self._server),
            server=f"tock-{self._server}.local.",
            parsed_addresses=list(self.addresses),
        )
        try:
            self._zeroconf = zeroconf.Zeroconf(use_asyncio=False)
            # The name is a random id, so there is no need to spend 1.7 s probing for a clash.
            self._zeroconf.register_service(service, cooperating_responders=True)
        except (OSError, RuntimeError, zeroconf.Error) as error:
            if not self._failing:
                log.warning(
                    "Cannot announce this server (%s). Players must type its address.", error
                )
            self._failing = True
        else:
            log.info("Announced at %s", ", ".join(self.addresses))
            self._failing = False

    def _withdraw(self) -> None:
        if self._zeroconf:
            self._zeroconf.close()
            self._zeroconf = None
