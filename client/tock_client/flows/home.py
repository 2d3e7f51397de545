"""The home screen."""

from pathlib import Path
from typing import TypeAlias

import trio

from tock_client.flows import hosting, joining, plan, resuming
from tock_client.flows.console import Console, Item
from tock_client.flows.home_menu import HomeMenu
from tock_client.flows.preferences import ask_name, edit_settings
from tock_client.flows.tutorial import learn
from tock_client.history.results import results_of
from tock_client.library import discovery
from tock_client.library.tasks import background
from tock_client.play.replay import Replay
from tock_client.profile.records import PastGame, load_record, past_games
from tock_client.profile.tickets import Ticket, free_tickets
from tock_client.words.language import _, explain, listed
from tock_client.words.lines import Line
from tock_client.words.results import results_in_words
from tock_client.words.rules import catalogue, rules_briefly, rules_in_full
from tock_client.words.tables import nothing_found
from tock_protocol.errors import TockError
from tock_protocol.network import parse_address
from tock_protocol.rules.resolve import resolve

_Choice: TypeAlias = str | joining.TableOffer | Ticket

_SEARCH_EVERY_SECONDS = 1.5


async def home(console: Console, name: str | None) -> str | None:
    """`name`, if the player has given one, says whose seats may be taken back."""
    if console.interactive and console.settings.name is None:
        await ask_name(console)
    screen = _Home(console, name)
    while (chosen := await screen.choose()) not in (None, "quit"):
        try:
            last_words = await screen.do(chosen)
        except TockError as error:
            if not console.interactive:
                raise
            await console.page("Tock", [Line(explain(error), "warning")])
        else:
            if last_words and not console.interactive:
                return last_words
    return None


class _Home:
    def __init__(self, console: Console, name: str | None) -> None:
        self._console = console
        self._name = name
        self._plan = plan.Plan()
        self._findings: discovery.Findings | None = None
        self._seats: dict[str | None, Ticket] = {}  # by table

    async def choose(self) -> _Choice | None:
        console = self._console
        self._findings, menu = None, HomeMenu(console.settings, self._name, spoken=console.spoken)
        self._seats = {t.table: t for t in reversed(free_tickets(self._name)) if t.seated}
        start: _Choice = menu.start
        async with background() as nursery:
            nursery.start_soon(self._watch_the_network)
            return await console.menu(lambda: menu.build(self._tables(), self._warning()), start)

    async def _watch_the_network(self) -> None:
        while True:
            self._findings = await discovery.search()
            self._console.refresh()
            await trio.sleep(_SEARCH_EVERY_SECONDS)

    def _tables(self) -> list[Item[_Choice]] | None:
        if self._findings is None:
            return None
        return [
            joining.seat_item(self._seats[info.table])
            if info.table in self._seats
            else joining.table_item(host, info, watch=False)
            for _server, host in sorted(self._findings.hosts.items())
            for info in host.tables
        ]

    def _warning(self) -> str:
        found = self._findings
        return (
            explain(nothing_found(found))
            if found and (found.silent or found.refusal) and not found.hosts
            else ""
        )

    async def do(self, chosen: _Choice | None) -> str | None:
        console, wanted = self._console, self._plan
        match chosen:
            case joining.TableOffer():
                return await joining.take(console, chosen)
            case Ticket():
                return await resuming.go_back(console, chosen)
            case "play":
                if await plan.fill_in(
                    console, wanted, _("Play against bots"), _("Start the game"), plan.AGAINST_BOTS
                ):
                    # Less what only the form for hosting shows.
                    solo = plan.Plan(wanted.rules, wanted.level, wanted.bot_delay)
                    return await hosting.host_here(console, solo, announced=False)
            case "host":
                if await plan.fill_in(
                    console, wanted, _("Host a table"), _("Open the table"), plan.HOSTING
                ):
                    return await hosting.host_here(console, wanted, announced=True)
            case "resume":
                return await resuming.resume(console, self._name)
            case "address":
                if typed := await console.text(
                    _("The address shown in the host's lobby, such as 192.168.1.20:")
                ):
                    address = parse_address(typed.strip().removeprefix("tock join"))
                    return await joining.join(console, address, None, watch=False, name=self._name)
            case "learn":
                return await learn(console)
            case "rules":
                await console.page(
                    _("Rules"),
                    [*rules_in_full(wanted.rules, resolve(wanted.rules)), Line(), *catalogue()],
                )
            case "past":
                await _replay_a_past_game(console)
            case "stats":
                games, damaged = past_games()
                lines = results_in_words(results_of(game.heading for game in games))
                await console.page(
                    _("Statistics"),
                    [*lines, *(Line(explain(error), "warning") for error in damaged)],
                )
            case "settings":
                await edit_settings(console)
        return None


async def _replay_a_past_game(console: Console) -> None:
    games, damaged = past_games()
    if not games:
        raise TockError("No finished game is recorded yet.")
    entries: list[Item[Path] | Line] = [
        *map(_past_item, games),
        *(Line(explain(error), "warning") for error in damaged),
    ]
    path = None
    while path := await console.choose(_("Past games"), entries, path):
        await console.replay(Replay(load_record(path), spoken=console.spoken))


def _past_item(game: PastGame) -> Item[Path]:
    heading = game.heading
    outcome = _("won") if heading.you in heading.winners else _("lost")
    if not (heading.you and heading.winners):
        outcome = _("drawn") if heading.you else _("watched")
    label = f"{heading.date.astimezone():%Y-%m-%d %H:%M}  {heading.table}, {outcome}"
    players = listed(player.name for player in heading.players.values())
    return Item(label, game.path, f"{players}; {rules_briefly(heading.rules)}")
