"""Finding a table and sitting down at it, or going back to one's own seat there."""

from collections.abc import Sequence
from typing import NamedTuple

from tock_client.flows.at_table import sit
from tock_client.flows.menus import Item
from tock_client.flows.servers import Running
from tock_client.flows.session import Session, connected, connected_afresh
from tock_client.flows.user import User
from tock_client.library.discovery import Host
from tock_client.library.errors import Refused
from tock_client.profile.tickets import Ticket
from tock_client.words.language import _, explain
from tock_client.words.tables import no_table_there, nothing_found, table_in_words
from tock_protocol.errors import TockError
from tock_protocol.messages.replies import TableInfo
from tock_protocol.network import Address


class TableOffer(NamedTuple):
    """A way to a table."""

    address: Address
    server: str
    table: str
    locked: bool
    watch: bool


async def find(user: User, address: Address | None) -> list[Host]:
    if address:
        user.console.busy(_("Connecting to {address}...", address=address))
        return [await user.servers.ask(address)]
    user.console.busy(_("Looking for tables on this network..."))
    if not (findings := await user.servers.search()).hosts:
        raise nothing_found(findings)
    return list(findings.hosts.values())


async def join(
    user: User, address: Address | None, table: str | None, *, watch: bool
) -> str | None:
    hosts = await find(user, address)
    seats = [] if watch else [t for host in hosts for t in await _seats_at(user, host)]
    seats = [ticket for ticket in seats if table in (None, ticket.table)]
    own = [ticket for ticket in seats if ticket.name == user.profile.name]
    items = ways_in(hosts, seats, own, _tables_to_offer(hosts, table, watch=watch), watch=watch)
    if not items:
        raise (
            TockError("There is no table '{table}' here.", table=table)
            if table
            else no_table_there()
        )
    way = items[0].value if len(items) == 1 else None
    # Nobody lands unasked in another's seat, or among the spectators.
    if not (way in own or (isinstance(way, TableOffer) and way.watch == watch)):
        way = await user.console.choose(_("Which table?"), items)
    return await take(user, way) if way else None


def ways_in(
    hosts: Sequence[Host],
    seats: list[Ticket],
    own: list[Ticket],
    offers: list[Item[TableOffer]],
    *,
    watch: bool,
) -> Sequence[Item[Ticket | TableOffer]]:
    """The first case that holds leaves out the others. `own` seats are under the player's name."""
    under_way = {info.table for host in hosts for info in host.tables if info.state != "over"}
    awaited_at_a_table = any(ticket.table in under_way for ticket in own)
    if awaited_at_a_table:
        return [seat_item(ticket) for ticket in seats if ticket.table in under_way]
    a_table_has_room = any(offer.value.watch == watch for offer in offers)
    if a_table_has_room:
        return [*(seat_item(ticket) for ticket in seats if ticket.unfinished), *offers]
    if seats and seats == own:
        return [seat_item(ticket) for ticket in seats]
    return [*map(seat_item, seats), *offers]


async def take(user: User, way: Ticket | TableOffer) -> str | None:
    if isinstance(way, Ticket):
        async with connected(user, way) as session:
            return await sit(session)
    async with connected_afresh(user, Running(way.address, way.server)) as session:
        if not await _get_in(session, way):
            return None
        await session.arrive()
        return await sit(session)


def seat_item(ticket: Ticket) -> Item[Ticket]:
    return Item(
        _("Back to {table}, as {player}", table=ticket.table_name, player=ticket.name), ticket
    )


def table_item(host: Host, info: TableInfo, *, watch: bool) -> Item[TableOffer]:
    watch = watch or not _has_room(info)
    offer = TableOffer(
        Address(host.address, host.port), host.server_id, info.table, info.locked, watch
    )
    label = _("Watch {table}", table=info.name) if watch else _("Join {table}", table=info.name)
    return Item(label, offer, table_in_words(host, info))


def _has_room(info: TableInfo) -> bool:
    return any(seat.name is None for seat in info.seats)


def _tables_to_offer(
    hosts: Sequence[Host], table: str | None, *, watch: bool
) -> list[Item[TableOffer]]:
    items = [
        table_item(host, info, watch=watch)
        for host in hosts
        for info in host.tables
        if table in (None, info.table)
    ]
    return [item for item in items if item.value.watch == watch] or items


async def _seats_at(user: User, host: Host) -> list[Ticket]:
    """The player's unfinished games there. Those that are not listed may have ended since."""
    states = {info.table: info.state for info in host.tables}
    tickets = user.profile.seats(lambda t: t.server == host.server_id and t.seated)
    for ticket in tickets:
        ticket.host, ticket.port = host.address, host.port
        if states.get(ticket.table or "") == "playing":
            ticket.state = "playing"
        elif ticket.unfinished or ticket.table in states:
            async with connected(user, ticket):
                pass
    return [
        ticket
        for ticket in tickets
        if ticket.unfinished or (ticket.seated and ticket.table in states)
    ]


async def _get_in(session: Session, way: TableOffer) -> bool:
    console, password = session.user.console, None
    while True:
        if way.locked and not (
            password := await console.text(_("The table's password:"), secret=True)
        ):
            return False
        try:
            await (session.client.watch if way.watch else session.client.join)(
                way.table, password=password
            )
        except Refused as refusal:
            if refusal.code != "bad_password" or not (way.locked and console.interactive):
                raise
            console.notice(explain(refusal))
        else:
            return True
