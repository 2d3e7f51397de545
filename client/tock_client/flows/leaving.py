"""The ways to go from a table. Quitting keeps the seat; giving it up is another choice."""

from tock_client.flows.menus import Item
from tock_client.flows.session import Session
from tock_client.play.live import LiveTable
from tock_client.words.language import _, plural


async def ask_before_leaving(session: Session, table: LiveTable) -> bool:
    """Whether the player stays, which is the default."""
    view, others = table.view, table.others_here if session.ticket.own else 0
    if not session.user.console.interactive or (
        not others and (view.state == "over" or not view.seat)
    ):
        return False
    title = _("Leave the table? Your seat is kept.")
    if others and view.state == "playing":
        title = plural(
            "Leaving stops the game for {count} other. It is saved.",
            "Leaving stops the game for {count} others. It is saved.",
            others,
        )
    elif others:
        title = plural(
            "Leaving closes the table for {count} other.",
            "Leaving closes the table for {count} others.",
            others,
        )
    items = [Item(_("Stay"), "stay")]
    if view.state == "over":
        items.append(Item(_("Quit"), "quit"))
    else:
        items += [quit_item(session, table), *ways_out(session, table)]
    chosen = await session.user.console.choose(title, items)
    return chosen != "quit" and await take_way_out(session, table, chosen)


def quit_item(session: Session, table: LiveTable) -> Item[str]:
    if not (table.view.seat or session.ticket.own):
        return Item(_("Quit"), "quit")
    if session.user.profile.home:
        return Item(_("Quit"), "quit", _("'tock resume' brings you back."))
    return Item(_("Quit"), "quit", _("Your seat is kept."))


def ways_out(session: Session, table: LiveTable) -> list[Item[str]]:
    """Those that cannot be undone. A host has no seat to give up: the server would stop."""
    items = []
    if table.view.seat and not session.ticket.own:
        items.append(
            Item(_("Give up my seat"), "give up", _("You will not be able to come back to it."))
        )
    if table.view.owner:
        items.append(
            Item(_("Close the table for good"), "close", _("An unfinished game is deleted."))
        )
    return items


async def take_way_out(session: Session, table: LiveTable, way: str | None) -> bool:
    """Whether the player is still at the table."""
    if way not in ("give up", "close"):
        return True
    if table.view.state == "playing":
        question = (
            _("Give your seat to a bot for good?")
            if way == "give up"
            else _("Delete this game for everyone?")
        )
        if not await session.user.console.confirm(question):
            return True
    with session.user.console.or_notice():
        await (table.client.leave() if way == "give up" else table.client.close_table())
        return False
    return True
