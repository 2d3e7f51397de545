"""Opening a table: against bots, for the LAN, or on a club's server."""

import msgspec

from tock_client.flows.at_table import sit
from tock_client.flows.connecting import Visit, player_name, visiting_afresh
from tock_client.flows.console import Console
from tock_client.flows.plan import Plan
from tock_client.launch.child import Child, for_new_table
from tock_client.launch.own_server import running
from tock_client.library.discovery import ask_host
from tock_client.words.language import _
from tock_protocol.network import Address
from tock_protocol.text import MAX_NAME_LENGTH


async def host_here(
    console: Console, plan: Plan, *, announced: bool, port: int | None = None
) -> str | None:
    with for_new_table(announced=announced, bot_delay=plan.bot_delay, port=port) as child:
        return await host_with(console, plan, child)


async def host_with(console: Console, plan: Plan, child: Child) -> str | None:
    """Unannounced, the table is for bots alone and its game starts at once."""
    console.busy(_("Setting up the table..."))
    async with running(child) as started, visiting_afresh(console, *started, child.own) as visit:
        await _open_table(visit, plan)
        if not child.own.announced:
            await visit.client.start(level=plan.level)
            while (await visit.arrive()).view.state == "lobby":
                pass
        return await sit(visit, plan.level)


async def host_on(console: Console, plan: Plan, address: Address) -> str | None:
    console.busy(_("Connecting to {address}...", address=address))
    async with visiting_afresh(console, address, (await ask_host(address)).server_id) as visit:
        await _open_table(visit, plan)
        return await sit(visit, plan.level)


async def _open_table(visit: Visit, plan: Plan) -> None:
    usual = _("{player}'s table", player=player_name(visit.console))[:MAX_NAME_LENGTH]
    table = await visit.client.create(
        msgspec.to_builtins(plan.rules),
        name=plan.table_name or plan.rules.name or usual,
        password=plan.password,
        hints=plan.hints,
    )
    await visit.client.join(table)
    await visit.arrive()
