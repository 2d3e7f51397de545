"""One DNS-SD announcement, at fixed addresses. Everything here blocks."""

import asyncio
import math
import threading
import time
from contextlib import ExitStack

import zeroconf

from tock_protocol.network import SERVICE_TYPE, service_name, service_text

_QUERY, _SRV, _INTERNET = 0, 33, 1
_COPY_GONE_AFTER_SECONDS = 7


class Announcement(zeroconf.RecordUpdateListener):
    """Raises OSError if it cannot be made."""

    def __init__(self, server: str, port: int, addresses: tuple[str, ...]) -> None:
        self._service = zeroconf.ServiceInfo(
            SERVICE_TYPE,
            service_name(server),
            port,
            properties=service_text(server),
            server=f"tock-{server}.local.",
            parsed_addresses=list(addresses),
        )
        self._own_records = {*self._service.dns_addresses(), self._service.dns_service()}
        self._copy_heard_at = -math.inf
        with ExitStack() as undoing:
            try:
                starting = asyncio.run_coroutine_threadsafe(self._start(), _new_loop(undoing))
                self._mdns = undoing.enter_context(starting.result())
                # The name is a random id, so there is no need to spend 1.7 s probing for a clash.
                self._mdns.register_service(self._service, cooperating_responders=True)
            except (RuntimeError, zeroconf.Error) as error:
                raise OSError(error) from error
            self.withdraw = undoing.pop_all().close
        self.ask_for_copies()

    @property
    def has_a_copy(self) -> bool:
        """Whether another server has lately announced this one's id."""
        return time.monotonic() < self._copy_heard_at + _COPY_GONE_AFTER_SECONDS

    def ask_for_copies(self) -> None:
        query = zeroconf.DNSOutgoing(_QUERY)
        query.add_question(zeroconf.DNSQuestion(self._service.name, _SRV, _INTERNET))
        self._mdns.send(query)

    def async_update_records(
        self, zc: zeroconf.Zeroconf, now: float, records: list[zeroconf.RecordUpdate]
    ) -> None:
        for record in (update.new for update in records):
            if (
                isinstance(record, zeroconf.DNSAddress | zeroconf.DNSService)
                and record.name in (self._service.name, self._service.server)
                and record not in self._own_records
                and not record.is_expired(now)
            ):
                self._copy_heard_at = time.monotonic()

    async def _start(self) -> zeroconf.Zeroconf:
        mdns = zeroconf.Zeroconf()  # which takes up the loop that it is made in
        mdns.async_add_listener(self, None)
        return mdns


def _new_loop(undoing: ExitStack) -> asyncio.AbstractEventLoop:
    """Windows's usual loop can stop reading UDP for good once it has answered a closed port."""
    loop = asyncio.SelectorEventLoop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    undoing.callback(loop.close)
    undoing.callback(thread.join)
    undoing.callback(loop.call_soon_threadsafe, loop.stop)
    return loop
