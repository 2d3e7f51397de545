"""Going back to an unfinished game: by starting its server again, or by finding it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import trio

from tock_client.flows.at_table import sit
from tock_client.flows.joining import seat_item
from tock_client.flows.menus import Item
from tock_client.flows.session import connected
from tock_client.flows.user import User
from tock_client.library.errors import ConnectionLost, Refused
from tock_client.library.tasks import background
from tock_client.profile.tickets import OwnServer, Ticket
from tock_client.words.language import _, explain
from tock_client.words.tables import host_is_silent
from tock_protocol.errors import TockError
from tock_protocol.network import Address

_PIPED_PATIENCE_SECONDS = 10
_QUIET_SEARCH_SECONDS = 3
_GLANCE_SECONDS = 1


async def resume(user: User) -> str | None:
    tickets = [*await _begun_again(user), *user.profile.unfinished_games()]
    _sound, damaged = user.profile.tickets()
    if not tickets:
        raise (
            damaged[0]
            if damaged
            else TockError("You have no unfinished game. Start one with: tock")
        )
    for error in damaged:
        user.console.notice(_("Passed over: {cause}", cause=explain(error)))
    ticket: Ticket | None = tickets[0]
    if len(tickets) > 1 or tickets[0].name != user.profile.name:
        ticket = await user.console.choose(_("Which game?"), list(map(seat_item, tickets)))
    return await go_back(user, ticket) if ticket else None


async def _begun_again(user: User) -> list[Ticket]:
    """The player's latest seat as a guest, if its table has gone on to another game."""
    seats = iter(user.profile.seats(lambda ticket: ticket.seated and not ticket.own))
    if (ticket := next(seats, None)) and ticket.state == "over":
        with trio.move_on_after(_GLANCE_SECONDS), suppress(ConnectionLost, Refused):
            tables = (await user.servers.ask(ticket.address, ticket.server)).tables
            return [
                ticket for info in tables if info.table == ticket.table and info.state != "over"
            ]
    return []


async def go_back(user: User, ticket: Ticket) -> str | None:
    if ticket.own:
        return await _as_host(user, ticket, ticket.own)
    if (address := await _wait_for_host(user, ticket)) is None:
        return None
    return await _return_to(user, ticket, address)


async def _as_host(user: User, ticket: Ticket, own: OwnServer) -> str | None:
    user.console.busy(_("Setting up the table..."))
    async with user.servers.for_old_table(ticket, own) as running:
        ticket.server = running.server
        return await _return_to(user, ticket, running.address)


async def _return_to(user: User, ticket: Ticket, address: Address) -> str | None:
    ticket.host, ticket.port = address
    async with connected(user, ticket) as session:
        if (level := ticket.level) and level not in session.client.levels:
            ticket.level = None
            user.console.notice(
                _("The bot {name} is no longer there, so a normal one plays for it.", name=level)
            )
        return await sit(session)


async def _wait_for_host(user: User, ticket: Ticket) -> Address | None:
    found: list[Address] = []
    looking = _("Looking for {table}... The game is saved.", table=ticket.table_name)

    async def at_last_address() -> None:
        with suppress(ConnectionLost, Refused):
            await user.servers.ask(ticket.address, ticket.server)
            found.append(ticket.address)

    async def on_the_network() -> None:
        hosts = (await user.servers.search(ticket.server)).hosts.values()
        found.extend(Address(host.address, host.port) for host in hosts)

    async def keep_trying(look: Callable[[], Awaitable[None]]) -> None:
        while not found:
            await look()
            await trio.sleep(0 if found else 1)
        nursery.cancel_scope.cancel()

    user.console.busy(looking)
    async with background() as nursery:
        nursery.start_soon(keep_trying, at_last_address)
        if not ticket.address.is_loopback:
            nursery.start_soon(keep_trying, on_the_network)
        await trio.sleep(
            _QUIET_SEARCH_SECONDS if user.console.interactive else _PIPED_PATIENCE_SECONDS
        )
        if not user.console.interactive:
            raise host_is_silent(ticket.table_name)
        items = [
            Item(
                _("Stop looking"),
                False,
                _("The game goes on by itself once its host runs 'tock resume'."),
            ),
            Item(
                _("Forget this game"), True, _("You will no longer be able to take your seat back.")
            ),
        ]
        if await user.console.choose(looking, items):
            user.profile.forget(ticket)
    return found[0] if found else None
