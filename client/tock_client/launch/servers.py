"""The way to connect of a player at this machine: its network, and servers of their own."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import (
    AbstractAsyncContextManager,
    AbstractContextManager,
    asynccontextmanager,
    nullcontext,
)
from typing import NoReturn, TypeVar

import msgspec
import trio

from tock_client.flows.servers import Running, Servers, address_for_phones
from tock_client.launch.child import Child, for_new_table, for_old_table
from tock_client.launch.page_child import keep_page_up, listen_for_browsers
from tock_client.launch.processes import SERVER
from tock_client.launch.review_child import review_in_child
from tock_client.library import discovery
from tock_client.library.client import Client
from tock_client.library.discovery import Findings, Host
from tock_client.library.link import Encryption
from tock_client.library.tasks import background
from tock_client.profile.certificates import Certificates
from tock_client.profile.folder import FolderProfile
from tock_client.profile.tickets import OwnServer, Ticket
from tock_protocol.errors import TockError
from tock_protocol.messages.failure import Failure
from tock_protocol.messages.moments import Moment
from tock_protocol.messages.review import ReviewPage
from tock_protocol.network import Address
from tock_protocol.record.model import Record
from tock_protocol.record.writing import write_record

T = TypeVar("T")

_RESTART_SECONDS = 1

_RETOLD: msgspec.json.Decoder[list[Moment] | Failure] = msgspec.json.Decoder(list[Moment] | Failure)


class LocalServers(Servers):
    certificates: Certificates

    def __init__(self, profile: FolderProfile, started: Child | None = None) -> None:
        """`started` is for the first new table. It has been loading beside this program."""
        self._profile = profile
        self._started = started
        self._page: Address | None = None
        self._children: set[str] = set()  # by their ids
        self.certificates = Certificates(profile.home)

    def encryption(self, server: str) -> Encryption:
        if server in self._children:
            return Encryption(False, None)
        return Encryption(True, self.certificates.fingerprint(server))

    async def search(self, only: str | None = None) -> Findings:
        return await discovery.search(only)

    async def ask(self, address: Address, server: str | None = None) -> Host:
        return await discovery.ask_host(address, server)

    def for_new_table(
        self, *, announced: bool, bot_delay: float
    ) -> AbstractAsyncContextManager[Running]:
        started, self._started = self._started, None
        if started:
            return self._running(nullcontext(started))
        return self._running(for_new_table(self._profile, announced=announced, bot_delay=bot_delay))

    def for_old_table(self, ticket: Ticket, own: OwnServer) -> AbstractAsyncContextManager[Running]:
        return self._running(for_old_table(self._profile, ticket, own))

    @asynccontextmanager
    async def serving_page(self, ticket: Ticket, client: Client) -> AsyncIterator[None]:
        if ticket.page_port is None:
            yield
            return
        fingerprint = self.encryption(ticket.server).fingerprint
        server = Running(ticket.address, ticket.server, fingerprint=fingerprint)
        # The page opens to the network no server that keeps to this machine.
        private = not ticket.own and ticket.address.is_loopback and not client.addresses
        bind = "127.0.0.1" if private else ""
        with listen_for_browsers(bind, ticket.page_port, or_any_port=True) as listener:
            self._page = Address(*listener.getsockname())
            ticket.page_port = self._page.port
            try:
                async with background() as nursery:
                    nursery.start_soon(keep_page_up, listener, server, self._profile.home)
                    yield
            finally:
                self._page = None

    def page_address(self) -> str:
        return address_for_phones(self._page) if self._page else ""

    async def retell(self, record: Record, client: Client | None = None) -> Sequence[Moment]:
        text = write_record(record, format=2).encode()
        done = await trio.run_process(
            [*SERVER, "replay"], stdin=text, capture_stdout=True, capture_stderr=True, check=False
        )
        if not done.stdout:
            raise TockError("The engine has failed: {cause}", cause=done.stderr.decode()[-200:])
        retold = _RETOLD.decode(done.stdout)
        if isinstance(retold, Failure):
            raise retold.error()
        return retold

    async def review(
        self,
        record: Record,
        client: Client | None,
        take: Callable[[ReviewPage], None],
        retry: tuple[int, str] | None = None,
    ) -> None:
        await review_in_child(record, take, retry)

    @asynccontextmanager
    async def _running(self, starting: AbstractContextManager[Child]) -> AsyncIterator[Running]:
        """Keeps the server up while its host is at the table."""
        with starting as child:
            server = ""
            try:
                address, server = await _waiting(child.wait_until_listening)
                self._children.add(server)
                async with background() as nursery:
                    nursery.start_soon(_keep_up, child, address.port)
                    yield Running(address, server, child.own)
            finally:
                self._children.discard(server)
                with trio.CancelScope(shield=True):
                    await trio.to_thread.run_sync(child.close)


async def _keep_up(child: Child, port: int) -> NoReturn:
    """If it is killed, the table's clients look for it where it was."""
    while True:
        await _waiting(child.wait_until_ended)
        child.close()
        await trio.sleep(_RESTART_SECONDS)
        child.launch(port)
        await _waiting(child.wait_until_listening)


async def _waiting(wait: Callable[[], T]) -> T:
    return await trio.to_thread.run_sync(wait, abandon_on_cancel=True)
