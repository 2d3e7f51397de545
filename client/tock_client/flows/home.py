"""The home screen."""

from typing import TypeAlias

import trio

from tock_client.flows import hosting, joining, plan, resuming
from tock_client.flows.home_menu import Club, HomeMenu
from tock_client.flows.menus import Item
from tock_client.flows.preferences import ask_name, edit_settings
from tock_client.flows.replaying import replay_a_past_game
from tock_client.flows.tutorial import learn
from tock_client.flows.user import User
from tock_client.history.results import results_of
from tock_client.library import discovery
from tock_client.library.tasks import background
from tock_client.profile.tickets import Ticket
from tock_client.words.language import _, explain
from tock_client.words.lines import Line
from tock_client.words.results import results_in_words
from tock_client.words.rules import catalogue, rules_in_full
from tock_client.words.tables import nothing_found
from tock_protocol.errors import TockError
from tock_protocol.messages import CLUB, FEATURES
from tock_protocol.network import Address, parse_address
from tock_protocol.rules.resolve import resolve

_Choice: TypeAlias = str | joining.TableOffer | Ticket | Club

_SEARCH_EVERY_SECONDS = 1.5


async def home(user: User, drawn: HomeMenu | None = None) -> str | None:
    """`drawn` is the menu, if it has been on the screen while the program loaded."""
    console = user.console
    if console.interactive and console.settings.name is None:
        await ask_name(user)
    screen = _Home(user, drawn)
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
    def __init__(self, user: User, drawn: HomeMenu | None) -> None:
        self._user, self._console = user, user.console
        self._drawn = drawn
        self._solo, self._hosted = plan.against_bots(), plan.Plan()
        self._findings: discovery.Findings | None = None
        self._seats: dict[str | None, Ticket] = {}  # by table

    async def choose(self) -> _Choice | None:
        console, profile = self._console, self._user.profile
        menu = self._drawn or HomeMenu(profile, spoken=console.spoken)
        self._findings = self._drawn = None
        self._seats = {t.table: t for t in reversed(profile.seats(lambda ticket: ticket.seated))}
        async with background() as nursery:
            nursery.start_soon(self._watch_the_network)
            return await console.menu(lambda: menu.build(self._tables(), self._warning()))

    async def _watch_the_network(self) -> None:
        while True:
            self._findings = await self._user.servers.search()
            self._console.refresh()
            await trio.sleep(_SEARCH_EVERY_SECONDS)

    def _tables(self) -> list[Item[_Choice] | Line] | None:
        if self._findings is None:
            return None
        hosts = [host for _server, host in sorted(self._findings.hosts.items())]
        entries: list[Item[_Choice] | Line] = []
        # A club's heading must not seem to cover the tables of others.
        for host in sorted(hosts, key=_is_a_club):
            address, ways_in = Address(host.address, host.port), self._ways_in(host)
            if _is_a_club(host):
                title = Line(_("The club at {address}", address=address.host), "faint")
                how = _("It stays open on that server when you leave.")
                opening = Item(_("Open a table here"), Club(address, host.features), how)
                entries += [title, *ways_in, opening]
            else:
                entries += ways_in
        return entries

    def _ways_in(self, host: discovery.Host) -> list[Item[_Choice]]:
        return [
            joining.seat_item(self._seats[info.table])
            if info.table in self._seats
            else joining.table_item(host, info, self._user.profile.name, watch=False)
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
        user, console = self._user, self._console
        match chosen:
            case joining.TableOffer():
                return await joining.take(user, chosen)
            case Ticket():
                return await resuming.go_back(user, chosen)
            case Club():
                return await self._open_at(chosen)
            case "play":
                title, done = _("Play against bots"), _("Start the game")
                if await plan.fill_in(user, self._solo, title, done, plan.AGAINST_BOTS):
                    return await hosting.host_here(user, self._solo, announced=False)
            case "host":
                if await self._plan_hosting(FEATURES, plan.HOSTING):
                    return await hosting.host_here(user, self._hosted, announced=True)
            case "resume":
                return await resuming.resume(user)
            case "address":
                if typed := await console.text(
                    _("The address shown in the host's lobby, such as 192.168.1.20:")
                ):
                    address = parse_address(typed.strip().removeprefix("tock join"))
                    if not (host := (await joining.find(user, address))[0]).tables:
                        return await self._open_at(Club(address, host.features))
                    return await joining.join(user, address, None, watch=False)
            case "learn":
                return await learn(user)
            case "rules":
                rules = user.profile.rules_for_a_form()
                await console.page(
                    _("Rules"), [*rules_in_full(rules, resolve(rules)), Line(), *catalogue()]
                )
            case "past":
                await replay_a_past_game(user)
            case "stats":
                await _show_statistics(user)
            case "settings":
                await edit_settings(user)
        return None

    async def _open_at(self, club: Club) -> str | None:
        if await self._plan_hosting(club.features, plan.AT_A_CLUB):
            return await hosting.host_on(self._user, self._hosted, club.address)
        return None

    async def _plan_hosting(self, features: tuple[str, ...], fields: plan.Fields) -> bool:
        self._hosted.features = features
        title, done = _("Host a table"), _("Open the table")
        return await plan.fill_in(self._user, self._hosted, title, done, fields)


async def _show_statistics(user: User) -> None:
    games, damaged = user.profile.past_games()
    try:
        grades = user.profile.grades()
    except TockError as error:
        grades, damaged = {}, [*damaged, error]
    lines = results_in_words(results_of((game.heading for game in games), grades))
    warnings = [Line(explain(error), "warning") for error in damaged]
    await user.console.page(_("Statistics"), lines + warnings)


def _is_a_club(host: discovery.Host) -> bool:
    """A server of the first release does not say, but a player's own is never empty for long."""
    return CLUB in host.features or not host.tables
