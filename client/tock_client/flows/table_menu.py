"""The menu of a game under way, and what the owner can do about the seats."""

from tock_client.flows.leaving import ask_before_leaving, take_way_out, ways_out
from tock_client.flows.menus import Item, Menu
from tock_client.flows.preferences import edit_settings
from tock_client.flows.session import Session
from tock_client.play.live import LiveTable
from tock_client.words.language import _, yes_or_no
from tock_client.words.rules import rules_in_full


async def table_menu(session: Session, table: LiveTable) -> bool:
    """Whether the player stays."""
    console, view = session.user.console, table.view
    items = [Item(_("Back to the game"), "back")]
    if view.seat:
        items.append(Item(_("Resume play") if view.paused else _("Pause for everyone"), "pause"))
    items += [Item(_("Rules"), "rules"), Item(_("Settings"), "settings")]
    if view.owner:
        items += [
            Item(
                _("Seats"), "seats", _("Give a seat to a newcomer or to a bot, or remove a player.")
            ),
            Item(_("Hints: {allowed}", allowed=yes_or_no(view.hints)), "hints"),
        ]
    items += [
        Item(_("Quit"), "quit", _("'tock resume' brings you back.")),
        *ways_out(session, table),
    ]
    menu = Menu(view.name, items, page=session.user.servers.page_address())
    chosen = await console.menu(lambda: menu, "pause" if view.paused else None)
    with console.or_notice():
        match chosen:
            case "pause":
                await table.client.pause(not view.paused)
            case "rules":
                await console.page(_("Rules"), rules_in_full(view.rules, view.resolved))
            case "settings":
                await edit_settings(session.user)
            case "seats":
                await _manage_seats(session, table)
            case "hints":
                await table.client.configure(hints=not view.hints)
            case "quit":
                stops_others = bool(session.ticket.own and table.others_here)
                return stops_others and await ask_before_leaving(session, table)
    return await take_way_out(session, table, chosen)


async def _manage_seats(session: Session, table: LiveTable) -> None:
    view, client = table.view, table.client
    items: list[Item[tuple[str, str, str]]] = []
    for seat in (seat for seat in view.seats if seat.seat != view.seat):
        name = table.narrator.name(seat.seat)
        if seat.away and not seat.bot:
            label = _("Let a bot play until {player} is back", player=name)
            items.append(Item(label, ("stand in", seat.seat, "")))
        for spectator in view.spectators if seat.away or seat.bot else ():
            label = _(
                "Give the seat of {player} to {newcomer}", player=name, newcomer=spectator.name
            )
            items.append(Item(label, ("give", seat.seat, spectator.id)))
        if seat.away or not seat.bot:
            label = _("Remove {player}", player=name)
            items.append(
                Item(label, ("remove", seat.seat, ""), _("A bot takes the seat for good."))
            )
    items.sort(key=lambda item: item.value[0] == "remove")
    how = _("A newcomer first joins this table to watch, and can then be given a seat.")
    match await session.user.console.choose(
        _("Seats"), [Item(_("Back"), ("", "", ""), how), *items]
    ):
        case "stand in", letter, _spectator:
            await client.add_bot(seat=letter)
        case "give", letter, newcomer:
            await client.give_seat(letter, newcomer)
        case "remove", letter, _spectator:
            question = _("Remove {player} for good?", player=table.narrator.name(letter))
            if await session.user.console.confirm(question):
                await client.remove(letter)
