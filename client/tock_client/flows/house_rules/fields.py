"""The part of a table's form that is about its rules."""

from tock_client.flows.house_rules.draft import RulesDraft
from tock_client.flows.house_rules.editor import edit_rules
from tock_client.flows.house_rules.shelf import choose_rules
from tock_client.flows.menus import Item, Menu
from tock_client.flows.user import User
from tock_client.play.live import LiveTable
from tock_client.words.language import _, translate
from tock_client.words.lines import Line
from tock_client.words.rules import PRESET_HELP, label_in_words, rules_in_full, teams_in_words
from tock_protocol.messages import WIDER_RULES
from tock_protocol.rules.catalogue import SEATINGS


def rules_items(draft: RulesDraft) -> list[Item[str]]:
    asked = draft.asked
    name = asked.name or label_in_words(asked.preset)
    changed = not asked.name and (asked.options or asked.changed)
    return [
        Item(
            _("Players: {count}", count=asked.players),
            "players",
            _("Bots take the seats that stay free."),
        ),
        Item(
            _("Play: {teams}", teams=teams_in_words(asked.team_size)),
            "teams",
            _("Partners win together.") if asked.team_size > 1 else "",
        ),
        Item(
            _("Rules: {preset}, changed", preset=name)
            if changed
            else _("Rules: {preset}", preset=name),
            "preset",
            "" if changed or asked.name else translate(PRESET_HELP.get(asked.preset, "")),
        ),
        Item(
            _("House rules"),
            "edit",
            _("Change the cards, the options, the board or the deals, as your family plays."),
        ),
        Item(_("Read these rules"), "read"),
    ]


async def edit_rules_item(user: User, draft: RulesDraft, chosen: str) -> None:
    console, asked = user.console, draft.asked
    match chosen:
        case "players":
            counts = [
                Item(str(count), count, _("On the board with {sides} sides.", sides=seating.sides))
                for count, seating in SEATINGS.items()
            ]
            players = await console.choose(_("How many players?"), counts, asked.players)
            if players and players != asked.players:
                draft.seat(players)
        case "teams":
            sizes = [Item(teams_in_words(n), n) for n in SEATINGS[asked.players].team_sizes]
            if size := await console.choose(_("Which teams?"), sizes, asked.team_size):
                draft.seat(asked.players, size)
        case "preset":
            await choose_rules(user, draft)
        case "edit":
            await edit_rules(user, draft)
        case "read":
            await console.page(_("Rules"), rules_in_full(asked, draft.rules))


async def change_rules(user: User, table: LiveTable) -> None:
    """In a lobby. If the server refuses them, the form stays open with all that was changed."""
    console, view, chosen = user.console, table.view, None
    draft = RulesDraft(view.rules, view.resolved, wider=WIDER_RULES in table.client.features)

    def form() -> Menu[str]:
        done = Item(_("Use these rules"), "done")
        return Menu(_("Change the rules"), [done, Line(), *rules_items(draft)], draft.summary())

    while True:
        chosen = await console.menu(form, chosen)
        untouched = draft.asked == view.rules
        if chosen in (None, "done") and untouched:
            return None
        if chosen is None and await console.confirm(_("Drop your changes to the rules?")):
            return None
        with console.or_notice():
            if chosen == "done":
                return await table.client.configure(draft.asked)
            if chosen:
                await edit_rules_item(user, draft, chosen)
