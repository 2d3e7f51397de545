"""A player's way to connect: which servers they can find, reach or start."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import NamedTuple

import trio

from tock_client.library import discovery
from tock_client.library.client import Client, connect
from tock_client.library.discovery import Findings, Host
from tock_client.library.errors import Refused
from tock_client.library.link import Encryption
from tock_client.profile.certificates import Certificates
from tock_client.profile.tickets import OwnServer, Ticket
from tock_protocol.errors import TockError
from tock_protocol.messages import CLOCK, WIDER_RULES
from tock_protocol.messages.moments import Moment
from tock_protocol.messages.review import ReviewPage
from tock_protocol.network import Address
from tock_protocol.programs.addresses import reachable_addresses
from tock_protocol.record.model import Record

_BUSY_SECONDS = 1


class Running(NamedTuple):
    """A server that can take a table."""

    address: Address
    server: str
    own: OwnServer | None = None
    fingerprint: str | None = None  # for `OneServer`, which is otherwise met in the clear


class Servers(ABC):
    certificates: Certificates | None = None  # if this player is the one who decides whom to trust
    is_relayed = False  # whether the player is at the far end of a link that is not encrypted
    is_program = False  # which a server is told

    def connect(
        self, ticket: Ticket, on_link_change: Callable[[bool], None] | None = None
    ) -> AbstractAsyncContextManager[Client]:
        encrypt, fingerprint = self.encryption(ticket.server)
        return connect(
            *ticket.address,
            name=ticket.name,
            token=ticket.token,
            server_id=ticket.server,
            on_connection_change=on_link_change,
            understands=(WIDER_RULES, CLOCK),
            program=self.is_program,
            encrypt=encrypt,
            fingerprint=fingerprint,
        )

    @abstractmethod
    def encryption(self, server: str) -> Encryption: ...

    @abstractmethod
    async def search(self, only: str | None = None) -> Findings:
        """For every server, or for the one with this id."""

    @abstractmethod
    async def ask(self, address: Address, server: str | None = None) -> Host: ...

    @abstractmethod
    def for_new_table(
        self, *, announced: bool, bot_delay: float
    ) -> AbstractAsyncContextManager[Running]: ...

    @abstractmethod
    def for_old_table(self, ticket: Ticket, own: OwnServer) -> AbstractAsyncContextManager[Running]:
        """The server that this player once started, started again."""

    @abstractmethod
    async def retell(self, record: Record, client: Client | None) -> Sequence[Moment]:
        """A game as an engine tells it. `client`, if any, is at the table where it was played."""

    @abstractmethod
    async def review(
        self,
        record: Record,
        client: Client | None,
        take: Callable[[ReviewPage], None],
        retry: tuple[int, str] | None = None,
    ) -> None:
        """Hand over each page in turn, or else the one that judges another move at a decision."""

    def serving_page(self, ticket: Ticket, client: Client) -> AbstractAsyncContextManager[None]:
        """For the phones at a table, if this player hosts it."""
        return nullcontext()

    def page_address(self) -> str:
        """Empty if no page is served, or no phone can reach it."""
        return ""


def address_for_phones(bound: Address) -> str:
    """Of a page that listens there. Empty if this machine is on no network."""
    hosts = [bound.host] if bound.is_loopback else reachable_addresses(bound.host)
    return f"http://{Address(hosts[0], bound.port)}" if hosts else ""


class OneServer(Servers):
    """For a guest of one server, who can reach no other and start no process."""

    def __init__(self, address: Address, server: str, fingerprint: str | None = None) -> None:
        self._running = Running(address, server, fingerprint=fingerprint)

    def encryption(self, server: str) -> Encryption:
        return Encryption(self._running.fingerprint is not None, self._running.fingerprint)

    async def search(self, only: str | None = None) -> Findings:
        host = await self.ask(self._running.address)
        return Findings({host.server_id: host})

    async def ask(self, address: Address, server: str | None = None) -> Host:
        address, server, _own, fingerprint = self._running
        return await discovery.ask_host(address, server, encrypt=fingerprint is not None)

    def for_new_table(
        self, *, announced: bool, bot_delay: float
    ) -> AbstractAsyncContextManager[Running]:
        return nullcontext(self._running)

    def for_old_table(self, ticket: Ticket, own: OwnServer) -> AbstractAsyncContextManager[Running]:
        return nullcontext(self._running)

    async def retell(self, record: Record, client: Client | None) -> Sequence[Moment]:
        if client is None:
            raise TockError("A game can be replayed here only at its table.")
        return await client.replay(record.heading.game)

    async def review(
        self,
        record: Record,
        client: Client | None,
        take: Callable[[ReviewPage], None],
        retry: tuple[int, str] | None = None,
    ) -> None:
        if client is None:
            raise TockError("A game can be reviewed here only at its table.")
        taken, pages = 0, 1
        while taken < pages:
            try:
                take(page := await client.review(record.heading.game, taken, retry=retry))
                taken, pages = taken + 1, page.pages
            except Refused as refused:
                if refused.code != "limit":
                    raise
                await trio.sleep(_BUSY_SECONDS)
