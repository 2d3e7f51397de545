"""Opening a table: against bots, for the LAN, or on a club's server."""

from contextlib import ExitStack

import msgspec

from tock_client.discovery import visit as ask_server
from tock_client.kept import own_server
from tock_client.kept.tickets import OwnServer
from tock_client.language import _
from tock_client.ui.console import Console
from tock_client.ui.flows.at_table import sit
from tock_client.ui.flows.plan import Plan
from tock_client.ui.flows.visiting import Visit, player_name, visiting_afresh
from tock_protocol.network import Address
from tock_protocol.text import MAX_NAME_LENGTH


async def host_here(
    console: Console, plan: Plan, *, announced: bool, port: int | None = None
) -> str | None:
    """Unannounced, the table is for bots alone and its game starts at once."""
    console.busy(_("Setting up the table..."))
    with ExitStack() as holding:
        folder = own_server.take_spare_folder("hosted" if announced else "solo", holding)
        own = OwnServer(folder, announced, plan.bot_delay)
        async with (
            own_server.running(own, port) as started,
            visiting_afresh(console, *started, own) as visit,
        ):
            await _open_table(visit, plan)
            if not announced:
                await visit.client.start(level=plan.level)
                while (await visit.arrive()).view.state == "lobby":
                    pass
            return await sit(visit, plan.level)


async def host_on(console: Console, plan: Plan, address: Address) -> str | None:
    console.busy(_("Connecting to {address}...", address=address))
    async with visiting_afresh(console, address, (await ask_server(address)).server) as visit:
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
