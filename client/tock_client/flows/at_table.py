"""An evening at one table: its lobby, its games and their ends, until the player goes."""

import trio

from tock_client.flows.connecting import Visit
from tock_client.flows.console import Interrupted, Item, Menu
from tock_client.flows.leaving import ask_before_leaving
from tock_client.flows.lobby import Lobby
from tock_client.flows.saving import change_setting, stamp
from tock_client.flows.table_menu import table_menu
from tock_client.library.link import damaged_table
from tock_client.library.tasks import background
from tock_client.play.live import LiveTable
from tock_client.play.replay import Replay
from tock_client.profile.files import folder
from tock_client.words.language import _, explain
from tock_client.words.lines import Line
from tock_client.words.tables import host_is_silent
from tock_protocol.errors import TockError
from tock_protocol.messages import DEFAULT_LEVEL

# A host who leaves at the end gives the guests this long to fetch their records.
_PARTING_SECONDS = 2
# Behind a pipe there is nobody to stop the waiting.
_PIPED_PATIENCE_SECONDS = 120


async def sit(visit: Visit, level: str = DEFAULT_LEVEL) -> str | None:
    """Returns the last thing to tell the player."""
    if visit.first is None and visit.table_is_damaged:
        return await _offer_to_forget(visit)
    if visit.first is None:
        raise TockError(
            "That table has been closed, or your seat given to someone else. If its game was "
            "finished, 'tock replay' shows it."
        )
    console = visit.console
    table = visit.table = LiveTable(console, visit.client, visit.ticket, visit.first.view)
    change_setting(console, "has_played", True)
    console.welcome_to_table()
    if (warnings := table.warnings()) and table.view.state != "lobby":
        console.notice(" ".join(warnings))
    async with background() as nursery:
        await nursery.start(table.follow, visit.first)
        if not console.interactive:
            nursery.start_soon(_give_up_on_a_lost_host, table)
        try:
            await _stay(table, Lobby(table, level))
        finally:
            if visit.client.table is None:
                stamp(console, visit.ticket, visit.client, None)
        await _see_guests_off(table)
    if table.view.state == "over":
        return table.narrator.result(table.view.winners or ())
    return (
        _("The game is saved. Go back to it with: tock resume") if visit.ticket.unfinished else None
    )


async def _offer_to_forget(visit: Visit) -> str | None:
    damage: TockError = damaged_table()
    if own := visit.ticket.own:
        damage = TockError(
            "This game is damaged. It can go on if you restore {folder} from a backup.",
            folder=folder("servers", own.folder),
        )
    if not visit.console.interactive:
        raise damage
    items = [Item(_("Keep it"), False), Item(_("Forget this game"), True)]
    if await visit.console.menu(lambda: Menu("Tock", items, [Line(explain(damage), "warning")])):
        visit.ticket.forget()
    return None


async def _stay(table: LiveTable, lobby: Lobby) -> None:
    staying = True
    while staying:
        stage = table.stage
        with table.only_while(lambda: table.stage == stage):  # noqa: B023
            try:
                if table.view.state == "lobby":
                    staying = await lobby.step()
                elif table.view.state == "over":
                    staying = await _end(table)
                else:
                    await table.console.play(table)
                    staying = await table_menu(table)
            except Interrupted:
                staying = await ask_before_leaving(table)


async def _end(table: LiveTable) -> bool:
    console = table.console
    if console.spoken and table.story:
        await console.story(table.story, table.narrator)
    chosen = None
    while console.interactive:
        chosen = await console.menu(lambda: _end_menu(table), chosen)
        with table.asking():
            if chosen == "again":
                await table.client.start()
            elif chosen == "teams":
                await table.client.reopen()
        if chosen == "story" and table.story:
            await console.story(table.story, table.narrator)
        elif chosen == "replay" and table.record:
            await console.replay(Replay(table.record, spoken=console.spoken))
        elif chosen in ("leave", None) and not await ask_before_leaving(table):
            break
    return False


def _end_menu(table: LiveTable) -> Menu[str]:
    view, narrator = table.view, table.narrator
    title, items = narrator.result(view.winners or ()), []
    if table.trouble:
        title = f"{title} {table.trouble}"
    elif view.owner:
        items += [Item(_("Play again"), "again"), Item(_("Change teams"), "teams")]
    elif view.owner_seat:
        owner = narrator.name(view.owner_seat)
        title += " " + _("{player} can start another game.", player=owner)
    if table.record:
        items += [Item(_("Story"), "story"), Item(_("Replay"), "replay")]
    return Menu(title, [*items, Item(_("Leave"), "leave")], board=table)


async def _give_up_on_a_lost_host(table: LiveTable) -> None:
    while True:
        with table.only_while(lambda: not table.trouble):
            await trio.sleep_forever()
        with table.only_while(lambda: bool(table.trouble)):
            await trio.sleep(_PIPED_PATIENCE_SECONDS)
            raise host_is_silent(table.view.name)


async def _see_guests_off(table: LiveTable) -> None:
    if table.ticket.own and table.view.state == "over":
        with table.only_while(lambda: table.others_here > 0):
            await trio.sleep_until(table.ended_at + _PARTING_SECONDS)
