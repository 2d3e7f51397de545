"""The menu of a game under way."""

from tock_client.flows import seat_requests, table_settings
from tock_client.flows.house_rules import shelf
from tock_client.flows.invitation import Invitation
from tock_client.flows.leaving import ask_before_leaving, quit_item, take_way_out, ways_out
from tock_client.flows.menus import Item, Menu
from tock_client.flows.preferences import edit_settings
from tock_client.flows.seats import Seats
from tock_client.flows.session import Session
from tock_client.library.tasks import background
from tock_client.play.live import LiveTable
from tock_client.words.language import _
from tock_client.words.rules import rules_in_full


async def table_menu(session: Session, table: LiveTable) -> bool:
    """Whether the player stays."""
    console, view = session.user.console, table.view
    invitation, start = Invitation(session), "resume" if view.paused else None
    async with background() as nursery:
        nursery.start_soon(invitation.follow)
        chosen = await console.menu(lambda: _menu(session, table, invitation), start)
    with console.or_notice():
        match chosen:
            case "pause" | "resume":
                await table.client.pause(chosen == "pause")
            case "ask":
                await seat_requests.ask_or_withdraw(console, table)
            case "rules":
                await console.page(_("Rules"), rules_in_full(view.rules, view.resolved))
            case "keep":
                await shelf.keep(session.user, view)
            case "settings":
                await edit_settings(session.user)
            case "seats":
                await Seats(session, table).manage()
            case "table":
                await table_settings.configure(console, table)
            case "quit":
                stops_others = bool(session.ticket.own and table.others_here)
                return stops_others and await ask_before_leaving(session, table)
    return await take_way_out(session, table, chosen)


def _menu(session: Session, table: LiveTable, invitation: Invitation) -> Menu[str]:
    view = table.view
    items = [Item(_("Back to the game"), "back"), *seat_requests.asking_items(table)]
    if view.seat:
        pause = Item(_("Pause for everyone"), "pause")
        items.append(Item(_("Resume play"), "resume") if view.paused else pause)
    items += [Item(_("Rules"), "rules"), Item(_("Settings"), "settings")]
    if view.owner:
        seats = _("Give a seat to a newcomer or to a bot, or remove a player.")
        items += [
            Item(_("Seats"), "seats", seats),
            table_settings.settings_item(table_settings.settings_of(view)),
        ]
    items += shelf.keeping_items(session.user, view)
    items += [quit_item(session, table), *ways_out(session, table)]
    return Menu(view.name, items, invitation.lines(), page=session.user.servers.page_address())
