"""The end of a game: its result, and what can follow."""

from tock_client.flows import seat_requests
from tock_client.flows.leaving import ask_before_leaving
from tock_client.flows.menus import Item, Menu
from tock_client.flows.replaying import replay
from tock_client.flows.reviewing import review
from tock_client.flows.session import Session
from tock_client.play.live import LiveTable
from tock_client.play.overview import resting_scene, score
from tock_client.words.language import _
from tock_client.words.lines import Line


async def after_the_game(session: Session, table: LiveTable) -> bool:
    """Whether the player stays. Another game, or the lobby, ends this by cancelling it."""
    console, chosen = session.user.console, None
    if standing := score(table.view, table.narrator):
        console.narrate([Line(standing)])
    if console.spoken and table.story:
        await console.story(table.story, table.narrator)
    await console.settle()
    answering = seat_requests.Answering(console, table)
    while console.interactive:
        chosen = await answering.menu(lambda: _menu(table), chosen)
        with console.or_notice():
            match chosen:
                case "again":
                    await table.client.start(level=session.ticket.level)
                case "teams":
                    await table.client.reopen()
                case "ask":
                    await seat_requests.ask_or_withdraw(console, table)
                case "story" if table.story:
                    await console.story(table.story, table.narrator)
                case "replay" if table.record:
                    await replay(session.user, table.record, table.client)
                case "review" if table.record:
                    await review(session.user, table.record, table.client)
        if chosen in ("leave", None) and not await ask_before_leaving(session, table):
            break
    return False


def _menu(table: LiveTable) -> Menu[str]:
    view, narrator = table.view, table.narrator
    title, items = narrator.result(view.winners or ()), []
    if table.trouble:
        title = f"{title} {table.trouble}"
    elif view.owner:
        mid_match = view.settings.best_of and view.match and not view.match.winners
        again = _("Next game") if mid_match else _("Play again")
        items += [Item(again, "again"), Item(_("Change teams"), "teams")]
    elif view.owner_seat:
        owner = narrator.name(view.owner_seat)
        title += " " + _("{player} can start another game.", player=owner)
    items += seat_requests.asking_items(table)
    if table.record:
        items += [
            Item(_("Story"), "story"),
            Item(_("Replay"), "replay"),
            Item(_("Review"), "review"),
        ]
    return Menu(title, [*items, Item(_("Leave"), "leave")], board=resting_scene(table))
