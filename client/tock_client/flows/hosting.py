"""Opening a table: against bots, for the LAN, or on a club's server."""

from msgspec.structs import asdict

from tock_client.flows.at_table import sit
from tock_client.flows.plan import Plan
from tock_client.flows.servers import Running
from tock_client.flows.session import Session, connected_afresh
from tock_client.flows.table_settings import settings_of
from tock_client.flows.user import User
from tock_client.words.language import _
from tock_protocol.errors import TockError
from tock_protocol.network import Address
from tock_protocol.text import MAX_NAME_LENGTH


async def host_here(user: User, plan: Plan, *, announced: bool) -> str | None:
    """Unannounced, the table is for bots alone and its game starts at once."""
    user.console.busy(_("Setting up the table..."))
    server = user.servers.for_new_table(announced=announced, bot_delay=plan.bot_delay)
    async with server as running, connected_afresh(user, running) as session:
        await _open_table(session, plan)
        if announced:
            session.ticket.page_port = plan.page_port
        else:
            await session.client.start(level=plan.level)
            while (await session.arrive()).view.state == "lobby":
                pass
        return await sit(session)


async def host_on(user: User, plan: Plan, address: Address) -> str | None:
    user.console.busy(_("Connecting to {address}...", address=address))
    host = await user.servers.ask(address)
    async with connected_afresh(user, Running(address, host.server_id)) as session:
        if plan.level not in (levels := session.client.levels):
            raise TockError(
                "There is no level '{level}'. The levels are: {levels}.",
                level=plan.level,
                levels=", ".join(levels),
            )
        await _open_table(session, plan)
        session.ticket.page_port = plan.page_port
        return await sit(session)


async def _open_table(session: Session, plan: Plan) -> None:
    usual = _("{player}'s table", player=session.user.profile.name)[:MAX_NAME_LENGTH]
    table = await session.client.create(
        plan.rules,
        name=plan.table_name or plan.rules.name or usual,
        password=plan.password,
        **asdict(plan.settings),
    )
    await session.client.join(table)
    session.ticket.level = plan.level
    if settings_of((await session.arrive()).view) != plan.settings:
        session.user.console.notice(
            _("That server runs an earlier Tock, with no taking back, match or clock.")
        )
