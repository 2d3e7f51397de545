"""An evening at one table: its lobby, its games and their ends, until the player goes."""

import trio

from tock_client.flows.ending import after_the_game
from tock_client.flows.following import Follower
from tock_client.flows.interruptions import Interrupted
from tock_client.flows.leaving import ask_before_leaving
from tock_client.flows.lobby import Lobby
from tock_client.flows.menus import Item, Menu
from tock_client.flows.session import Session
from tock_client.flows.table_menu import table_menu
from tock_client.library.link import damaged_table
from tock_client.library.tasks import background
from tock_client.play.live import LiveTable
from tock_client.words.language import _, explain
from tock_client.words.lines import Line
from tock_client.words.tables import host_is_silent
from tock_protocol.errors import TockError

# A host who leaves at the end gives the guests this long to fetch their records.
_PARTING_SECONDS = 2
# Behind a pipe there is nobody to stop the waiting.
_PIPED_PATIENCE_SECONDS = 120


async def sit(session: Session) -> str | None:
    """Returns the last thing to tell."""
    user, ticket, client = session.user, session.ticket, session.client
    if session.first is None and client.damaged:
        return await _offer_to_forget(session)
    if session.first is None and not user.profile.home:
        raise TockError("That table has been closed, or your seat given to someone else.")
    if session.first is None:
        raise TockError(
            "That table has been closed, or your seat given to someone else. If its game was "
            "finished, 'tock replay' shows it."
        )
    table = LiveTable(user.reader, client, session.first.view)
    user.change_setting("has_played", True)
    user.console.welcome_to_table()
    user.console.hosting = bool(ticket.own and ticket.own.announced)
    if (warnings := table.warnings()) and table.view.state != "lobby":
        user.console.notice(" ".join(warnings))
    async with user.servers.serving_page(ticket, client), background() as nursery:
        await nursery.start(Follower(session, table, nursery).follow, session.first)
        if not user.console.interactive:
            nursery.start_soon(_give_up_on_a_lost_host, table)
        try:
            await _stay(session, table)
        finally:
            user.console.hosting = False
            ticket.seen = (table.view.game, len(table.journal.turns)) if table.view.game else None
            session.stamp(table.view if client.table else None)
        if ticket.own and table.view.state == "over":
            with table.only_while(lambda: table.others_here > 0):
                await trio.sleep_until(table.ended_at + _PARTING_SECONDS)
    if table.view.state == "over":
        return table.narrator.result(table.view.winners or ())
    return _("The game is saved. Go back to it with: tock resume") if ticket.unfinished else None


async def _offer_to_forget(session: Session) -> str | None:
    console, profile, own = session.user.console, session.user.profile, session.ticket.own
    damage: TockError = damaged_table()
    if own and profile.home:
        damage = TockError(
            "This game is damaged. It can go on if you restore {folder} from a backup.",
            folder=profile.home / "servers" / own.folder,
        )
    if not console.interactive:
        raise damage
    items = [Item(_("Keep it"), False), Item(_("Forget this game"), True)]
    if await console.menu(lambda: Menu("Tock", items, [Line(explain(damage), "warning")])):
        profile.forget(session.ticket)
    return None


async def _stay(session: Session, table: LiveTable) -> None:
    lobby, staying = Lobby(session, table), True
    while staying:
        stage = table.stage
        with table.only_while(lambda: table.stage == stage):  # noqa: B023
            try:
                if table.view.state == "lobby":
                    staying = await lobby.step()
                elif table.view.state == "over":
                    staying = await after_the_game(session, table)
                else:
                    await session.user.console.play(table)
                    staying = await table_menu(session, table)
            except Interrupted:
                staying = await ask_before_leaving(session, table)


async def _give_up_on_a_lost_host(table: LiveTable) -> None:
    while True:
        with table.only_while(lambda: not table.trouble):
            await trio.sleep_forever()
        with table.only_while(lambda: bool(table.trouble)):
            await trio.sleep(_PIPED_PATIENCE_SECONDS)
            raise host_is_silent(table.view.name)
