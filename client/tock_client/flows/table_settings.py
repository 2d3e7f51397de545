"""How a table is run: the same menu in the form, in the lobby and during a game."""

from collections.abc import Awaitable, Callable, Collection

from msgspec.structs import replace

from tock_client.flows.console import Console
from tock_client.flows.menus import Item, Menu
from tock_client.play.live import LiveTable
from tock_client.words.language import _, yes_or_no
from tock_client.words.seats import clock_in_words, match_in_words, settings_in_words
from tock_protocol.messages import CLOCK
from tock_protocol.messages.fields import TableSettings
from tock_protocol.messages.update import View

# What a server must name for each setting. They all have hints.
_FEATURE_OF = {"take_back": "take-back", "best_of": "match", "clock": CLOCK}
_MATCHES = (0, 3, 5)
_CLOCKS = (0, 15, 30, 60, 120)


def settings_of(view: View) -> TableSettings:
    """A server of the first release tells only `hints`."""
    return replace(view.settings, hints=view.hints)


def settings_item(settings: TableSettings) -> Item[str]:
    return Item(_("Table settings"), "table", settings_in_words(settings))


async def configure(console: Console, table: LiveTable) -> None:
    client = table.client
    await edit(console, lambda: settings_of(table.view), client.configure, client.features)


async def edit(
    console: Console,
    present: Callable[[], TableSettings],
    change: Callable[..., Awaitable[None]],
    features: Collection[str],
) -> None:
    """Each change takes effect at once: `change` is given it as a keyword."""

    def menu() -> Menu[str]:
        lacking = [name for name, feature in _FEATURE_OF.items() if feature not in features]
        items = [item for item in _items(present()) if item.value not in lacking]
        return Menu(_("Table settings"), [Item(_("Done"), ""), *items])

    chosen = None
    while chosen := await console.menu(menu, chosen):
        if (value := await _new_value(console, chosen, getattr(present(), chosen))) is not None:
            with console.or_notice():
                await change(**{chosen: value})


def _items(settings: TableSettings) -> list[Item[str]]:
    return [
        Item(
            _("Hints: {allowed}", allowed=yes_or_no(settings.hints)),
            "hints",
            _("Whether players may ask what a bot would do."),
        ),
        Item(
            _("Taking back: {allowed}", allowed=yes_or_no(settings.take_back)),
            "take_back",
            _("A player can undo their last move, until another person has played."),
        ),
        Item(
            _("Match: {length}", length=match_in_words(settings.best_of)),
            "best_of",
            _("The games won are counted until the teams change."),
        ),
        Item(
            _("Clock: {limit}", limit=clock_in_words(settings.clock)),
            "clock",
            _("When a player's time runs out, a bot makes that one move."),
        ),
    ]


async def _new_value(console: Console, setting: str, value: int) -> int | None:
    if setting == "best_of":
        matches = [Item(match_in_words(games), games) for games in _MATCHES]
        return await console.choose(_("How long a match?"), matches, value)
    if setting == "clock":
        clocks = [Item(clock_in_words(seconds), seconds) for seconds in sorted({*_CLOCKS, value})]
        return await console.choose(_("How long may a turn take?"), clocks, value)
    return not value
