"""Finding the hosts of the LAN.

An announcement can outlive its host by many minutes, and lists addresses that lead nowhere. So
only a server that answers over TCP, with the id that it announced, counts as found.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import trio

from tock_client.library.errors import ConnectionLost, Refused, no_answer
from tock_client.library.tasks import background
from tock_client.library.wire import Wire
from tock_protocol.messages import PROTOCOL
from tock_protocol.messages.replies import TableInfo, TableList, Welcome
from tock_protocol.messages.requests import Hello, Tables
from tock_protocol.network import SERVICE_TYPE, Address
from tock_protocol.programs.addresses import reachable_addresses

ANSWER_SECONDS = 5

# Hosts answer within a moment of each other: this is the wait for the rest, after the first.
_GATHER_SECONDS = 0.6
_GIVE_UP_SECONDS = 2.5
_IPV4_HEAD_START_SECONDS = 0.2
_RESOLVE_MILLISECONDS = 500
_MOST_ADDRESSES = 16


@dataclass(frozen=True)
class Host:
    """A server that has just answered."""

    server_id: str
    address: str
    port: int
    tables: tuple[TableInfo, ...]
    features: tuple[str, ...] = ()


class Reach(NamedTuple):
    """How a server can be reached just now."""

    addresses: tuple[str, ...]
    features: tuple[str, ...]
    fingerprint: str | None


class _Announcement(NamedTuple):
    server: str
    addresses: tuple[Address, ...]


@dataclass
class Findings:
    hosts: dict[str, Host] = field(default_factory=dict)
    # Announced, but not answering: most likely behind a firewall.
    silent: dict[str, Address] = field(default_factory=dict)
    refusal: Refused | None = None  # from a host that answers, but not with its tables

    @property
    def on_a_network(self) -> bool:
        return bool(reachable_addresses("0.0.0.0"))


async def find_hosts() -> list[Host]:
    """The servers on the LAN, with their tables. Takes about a second, or three if none."""
    return list((await search()).hosts.values())


def anonymous_hello(server: str | None) -> Hello:
    return Hello(PROTOCOL, "Visitor", server=server, id=1)


@asynccontextmanager
async def _calling(
    address: Address, server: str | None, *, encrypt: bool
) -> AsyncIterator[tuple[Wire, Welcome]]:
    """A short connection, with no token, that must be done within the time to answer."""
    with trio.move_on_after(ANSWER_SECONDS):
        wire = await Wire.open(address, encrypt=encrypt)
        try:
            yield wire, await wire.ask(anonymous_hello(server), Welcome)
            return
        finally:
            await wire.close()
    raise no_answer(address)


async def ask_host(address: Address, server: str | None = None, *, encrypt: bool = True) -> Host:
    """Ask one server for its tables."""
    async with _calling(address, server, encrypt=encrypt) as (wire, welcome):
        tables = (await wire.ask(Tables(id=2), TableList)).tables
        return Host(welcome.server, *address, tables, welcome.features)


async def reach_of(address: Address) -> Reach:
    async with _calling(address, None, encrypt=True) as (wire, welcome):
        return Reach(welcome.addresses, welcome.features, wire.fingerprint)


async def search(only: str | None = None) -> Findings:
    """Look for every server, or for the one with this id."""
    findings, found, tried = Findings(), trio.Event(), set[tuple[str, Address]]()

    async def try_address(server: str, address: Address) -> None:
        await trio.sleep(_IPV4_HEAD_START_SECONDS if ":" in address.host else 0)
        if server in findings.hosts:
            return
        try:
            findings.hosts.setdefault(server, await ask_host(address, server))
            found.set()
        except ConnectionLost:
            return
        except Refused as refusal:
            if refusal.code != "wrong_server":  # which means only that the announcement is old
                findings.refusal = refusal
        findings.silent.pop(server, None)

    def on_heard(heard: _Announcement) -> None:
        if only not in (None, heard.server) or not listening:
            return
        for address in heard.addresses:
            if (heard.server, address) not in tried:
                tried.add((heard.server, address))
                if heard.server not in findings.hosts:
                    findings.silent.setdefault(heard.server, address)
                nursery.start_soon(try_address, heard.server, address)

    token, listening, browsers = trio.lowlevel.current_trio_token(), True, ExitStack()
    async with background() as nursery:
        try:
            await trio.to_thread.run_sync(
                _browse, browsers, lambda heard: token.run_sync_soon(on_heard, heard)
            )
            with trio.move_on_after(_GIVE_UP_SECONDS):
                await found.wait()
                await trio.sleep(0 if only else _GATHER_SECONDS)
        finally:
            listening = False
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(browsers.close)
    return findings


def _browse(browsers: ExitStack, report: Callable[[_Announcement], None]) -> None:
    import zeroconf  # slow to import, and a typed address never needs it

    def on_change(zeroconf: zeroconf.Zeroconf, name: str, **_: Any) -> None:
        with suppress(Exception):  # a stranger's malformed announcement, or a search that has ended
            info = zeroconf.get_service_info(SERVICE_TYPE, name, _RESOLVE_MILLISECONDS)
            if info and info.port and (server := info.decoded_properties.get("id")):
                hosts = info.parsed_scoped_addresses()[:_MOST_ADDRESSES]
                report(_Announcement(server, tuple(Address(host, info.port) for host in hosts)))

    # Ask in two ways. A direct answer, to a port of our own, comes at once, but firewalls often
    # drop it. A multicast one gets through, but a host ignores the same question for a second.
    ways = {True: zeroconf.DNSQuestionType.QU, False: zeroconf.DNSQuestionType.QM}
    for unicast, question in ways.items():
        with suppress(OSError, RuntimeError):  # no network, or none that this program may use
            mdns = browsers.enter_context(zeroconf.Zeroconf(unicast=unicast, use_asyncio=False))
            browser = zeroconf.ServiceBrowser(
                mdns, SERVICE_TYPE, [on_change], question_type=question
            )
            browsers.callback(browser.cancel)
