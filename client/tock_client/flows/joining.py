"""Finding a table and sitting down at it, or going back to one's own seat there."""

from collections.abc import Sequence
from typing import NamedTuple

from tock_client.flows import seat_requests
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
    watch: bool  # and nothing else
    awaited: bool  # whether a seat is free, or waits for someone of the player's name


class _Entry(NamedTuple):
    watch: bool
    asks: str | None = None  # for this seat, while watching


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
    offers = _tables_to_offer(user, hosts, table, watch=watch)
    items = ways_in(hosts, seats, own, offers, watch=watch)
    if not items:
        raise (
            TockError("There is no table '{table}' here.", table=table)
            if table
            else no_table_there(hosts[0])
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
    a_table_has_room = any(watch or offer.value.awaited for offer in offers)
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


def table_item(host: Host, info: TableInfo, name: str, *, watch: bool) -> Item[TableOffer]:
    may_ask = seat_requests.ASK_SEAT in host.features
    awaited = _has_room(info) or bool(may_ask and seat_requests.lost_seat(info.seats, name))
    watch = watch or not (awaited or (may_ask and seat_requests.seats_to_give(info.seats)))
    address = Address(host.address, host.port)
    offer = TableOffer(address, host.server_id, info.table, info.locked, watch, awaited)
    label = _("Watch {table}", table=info.name) if watch else _("Join {table}", table=info.name)
    return Item(label, offer, table_in_words(host, info))


def _has_room(info: TableInfo) -> bool:
    return any(seat.name is None for seat in info.seats)


def _tables_to_offer(
    user: User, hosts: Sequence[Host], table: str | None, *, watch: bool
) -> list[Item[TableOffer]]:
    piped, name = not user.console.interactive, user.profile.name
    items = [
        table_item(host, info, name, watch=watch or (piped and not _has_room(info)))
        for host in hosts
        for info in host.tables
        if table in (None, info.table)
    ]
    return [item for item in items if item.value.awaited and not item.value.watch] or items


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
    """The table may have changed since it was listed, and may again at each question."""
    console, client, password = session.user.console, session.client, None
    entry, may_look_again = _Entry(watch=True) if way.watch else None, console.interactive
    while entry := entry or await _choose_entry(session, way.table):
        if way.locked and not (
            password := password or await console.text(_("The table's password:"), secret=True)
        ):
            break
        try:
            await (client.watch if entry.watch else client.join)(way.table, password=password)
        except Refused as refusal:
            if refusal.code == "table_full" and may_look_again:  # once: it may not be listed
                entry, may_look_again = None, False
            elif refusal.code == "bad_password" and way.locked and console.interactive:
                console.notice(explain(refusal))
                password = None
            else:
                raise
        else:
            if entry.asks:
                with console.or_notice():
                    await client.ask_seat(entry.asks)
            return True
    return False


async def _choose_entry(session: Session, table: str) -> _Entry | None:
    """With no question, if there is only a free seat to take."""
    console, client = session.user.console, session.client
    listed = await client.tables() if console.interactive else []
    if (info := next((info for info in listed if info.table == table), None)) is None:
        return _Entry(watch=False)
    may_ask = seat_requests.ASK_SEAT in client.features
    lost = seat_requests.lost_seat(info.seats, client.name) if may_ask else None
    if _has_room(info) and not lost:
        return _Entry(watch=False)
    items: list[Item[_Entry | str]] = []
    if lost:
        back = _("If you are {player}, and were here before.", player=lost.name)
        items.append(Item(_("Ask for my seat back"), _Entry(True, lost.seat), back))
    if _has_room(info):
        items.append(Item(_("Take a free seat"), _Entry(watch=False)))
    elif may_ask and set(seat_requests.seats_to_give(info.seats)) - {lost}:
        items.append(seat_requests.ask_item())
    items.append(Item(_("Watch"), _Entry(watch=True)))
    while isinstance(chosen := await console.choose(_why_not_at_once(info), items), str):
        if seat := await seat_requests.pick_seat_to_give(console, info.seats):
            return _Entry(True, seat)
    return chosen


def _why_not_at_once(info: TableInfo) -> str:
    if _has_room(info):
        return _("Someone of your name has a seat at {table}.", table=info.name)
    if info.state == "playing":
        return _("The game at {table} has started.", table=info.name)
    return _("Every seat at {table} is taken.", table=info.name)
