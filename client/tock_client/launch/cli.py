"""`tock`: the player's commands."""

import functools
import gc
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click
import msgspec
from msgspec.structs import replace

from tock_client.profile.settings import Settings, load_settings, remember
from tock_client.words.language import _, explain, languages, use_language
from tock_protocol.errors import TockError, checked_name
from tock_protocol.messages import DEFAULT_LEVEL, LEVELS
from tock_protocol.network import parse_address
from tock_protocol.programs.flags import DEFAULT_BOT_DELAY, Seconds, rules_flags, version_flag
from tock_protocol.programs.running import run_program
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.resolve import resolve
from tock_protocol.text import printable

# Commands import what they need when they run, so that each starts quickly.
if TYPE_CHECKING:
    from tock_client.flows.console import Console
    from tock_client.launch.running import Flow
    from tock_client.words.lines import Line

_WIDEST_TEXT = 100


class Flags(msgspec.Struct):
    """What the flags that commands share have set, over the remembered settings."""

    settings: Settings = msgspec.field(default_factory=Settings)
    name: str | None = None
    language: str | None = None
    plain: bool = False

    def apply(self) -> None:
        try:
            stored = load_settings()
            self.settings = replace(stored, ascii=stored.ascii or self.settings.ascii)
        finally:  # so that damaged settings, too, are told in the right language
            self.settings.language = self.language or self.settings.language
            use_language(self.settings.language)
        if self.name is not None:
            self.name = self.settings.name = checked_name(self.name)

    def run(self, flow: "Flow") -> None:
        from tock_client.launch.running import run_flow

        self.remember_flags()
        run_flow(flow, self.settings, plain=self.plain)

    def remember_flags(self) -> None:
        given = {"name": self.name, "language": self.language}
        remember(**{setting: value for setting, value in given.items() if value})

    def print(self, lines: Iterable["Line"]) -> None:
        import shutil

        from tock_client.words.lines import say, wrap

        columns = min(shutil.get_terminal_size((_WIDEST_TEXT, 24)).columns, _WIDEST_TEXT)
        for line in lines:
            for row in [line] if self.plain else wrap(line, max(columns, 40)):
                say(row.text, ascii_only=self.settings.ascii)

    def worded(self, text: str) -> str:
        """For standard error."""
        if not self.settings.ascii:
            return text
        from tock_client.words.lines import in_ascii

        return in_ascii(text)

    def warn(self, text: str) -> None:
        click.echo(self.worded(printable(text)), err=True)


def output_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the three flags, and hand it their result as `flags`."""

    @click.option(
        "--lang",
        type=click.Choice(languages(), case_sensitive=False),
        help="The language. By default, the last one played in, or the system's.",
    )
    @click.option("--ascii", "ascii_only", is_flag=True, help="Use ASCII characters only.")
    @click.option("--plain", is_flag=True, help="A line at a time, for screen readers and pipes.")
    @functools.wraps(command)
    def with_flags(
        lang: str | None, ascii_only: bool, plain: bool, name: str | None = None, **others: Any
    ) -> None:
        # The flags may stand before the command's name as well as after it.
        context = click.get_current_context()
        flags = context.ensure_object(Flags)
        flags.language = lang or flags.language
        flags.name = flags.name if name is None else name
        flags.plain |= plain
        flags.settings.ascii |= ascii_only
        if context.invoked_subcommand is None:
            flags.apply()
        command(flags=flags, **others)

    return with_flags


def player_flags(command: Callable[..., None]) -> Callable[..., None]:
    name = click.option("--name", metavar="NAME", help="Your name. It is remembered.")
    return name(output_flags(command))


def bot_flags(command: Callable[..., None]) -> Callable[..., None]:
    level = click.option(
        "--bots",
        type=click.Choice(LEVELS, case_sensitive=False),
        default=DEFAULT_LEVEL,
        show_default=True,
        help="How well they play.",
    )
    delay = click.option(
        "--bot-delay",
        type=Seconds(),
        default=DEFAULT_BOT_DELAY,
        metavar="S",
        help=f"Seconds that a bot waits before it moves.  [default: {DEFAULT_BOT_DELAY:g}]",
    )
    return level(delay(command))


json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
address_argument = click.argument("address", metavar="[HOST[:PORT]]", required=False)


@click.group(
    invoke_without_command=True,
    epilog="""\b
Examples:
  tock                          the home screen, which leads to all the rest
  tock play --bots easy         a game against bots, at once
  tock host --players 6         open a table for this network
  tock join                     find it from another machine
  tock rules --rules pioche     explain a rule set""",
)
@version_flag
@player_flags
def commands(flags: Flags) -> None:
    """Tock, the French-Canadian race game of pawns and cards."""
    if click.get_current_context().invoked_subcommand is None:
        from tock_client.launch.running import run_home

        flags.remember_flags()
        run_home(flags.settings, flags.name, plain=flags.plain)


@commands.command()
@player_flags
@rules_flags
@bot_flags
def play(flags: Flags, rules: RuleSet, bots: str, bot_delay: float) -> None:
    """Play against bots, on this machine alone."""
    from tock_client.launch.child import for_new_table

    # The server loads while this program does.
    with for_new_table(announced=False, bot_delay=bot_delay) as child:
        from tock_client.flows.hosting import host_with
        from tock_client.flows.plan import Plan

        flags.run(lambda console: host_with(console, Plan(rules, bots, bot_delay), child))


@commands.command()
@player_flags
@rules_flags
@bot_flags
@click.option(
    "--port", type=click.IntRange(0, 65535), help="By default 18018, or any if that is busy."
)
@click.option(
    "--on", metavar="HOST[:PORT]", help="Open the table on a server that is already running."
)
@click.option("--table-name", metavar="NAME", help="What the others see in their list.")
@click.option("--password", is_flag=True, help="Ask for a password that guests must give.")
@click.option("--no-hints", is_flag=True, help="Turn hints off at this table.")
def host(
    flags: Flags,
    rules: RuleSet,
    bots: str,
    bot_delay: float,
    port: int | None,
    on: str | None,
    table_name: str | None,
    password: bool,
    no_hints: bool,
) -> None:
    """Open a table that the others on this network can join."""
    from tock_client.flows.hosting import host_here, host_on
    from tock_client.flows.plan import Plan

    if on is not None and port is not None:
        raise click.UsageError("--port is for a server of your own. With --on, write HOST:PORT.")
    address = None if on is None else parse_address(on)
    title = None if table_name is None else checked_name(table_name)
    plan = Plan(rules, bots, bot_delay, title, hints=not no_hints)

    async def flow(console: "Console") -> str | None:
        if password:
            plan.password = await console.text(_("A password for this table:"), secret=True)
            if not plan.password:
                raise TockError("No password was given, so the table was not opened.")
        if address:
            if bot_delay != DEFAULT_BOT_DELAY:
                console.notice(
                    _("That server sets the pace of its bots, so --bot-delay does nothing.")
                )
            return await host_on(console, plan, address)
        return await host_here(console, plan, announced=True, port=port)

    flags.run(flow)


@commands.command()
@player_flags
@address_argument
@click.option("--table", metavar="ID", help="As 'tock list' shows it.")
@click.option("--watch", is_flag=True, help="Watch without taking a seat.")
def join(flags: Flags, address: str | None, table: str | None, watch: bool) -> None:
    """Join a table. With no address, look for one on this network."""
    from tock_client.flows import joining

    typed = None if address is None else parse_address(address)
    flags.run(lambda console: joining.join(console, typed, table, watch=watch, name=flags.name))


@commands.command()
@player_flags
def resume(flags: Flags) -> None:
    """Go back to your unfinished game."""
    from tock_client.flows import resuming

    flags.run(lambda console: resuming.resume(console, flags.name))


@commands.command("list")
@output_flags
@address_argument
@json_flag
def list_tables(flags: Flags, address: str | None, as_json: bool) -> None:
    """List the tables on this network, or those of one host."""
    import trio

    from tock_client.library import discovery
    from tock_client.words.lines import Line
    from tock_client.words.tables import no_table_there, nothing_found, table_in_words

    if address is not None:
        hosts = [trio.run(discovery.ask_host, parse_address(address))]
    else:
        findings = trio.run(discovery.search)
        if not (hosts := list(findings.hosts.values())):
            flags.warn(explain(nothing_found(findings)))
    tables = [(host, info) for host in hosts for info in host.tables]
    if as_json:
        _print_json(
            [
                msgspec.to_builtins(info) | {"address": host.address, "port": host.port}
                for host, info in tables
            ]
        )
    elif hosts and not tables:
        flags.print([Line(explain(no_table_there()))])
    else:
        flags.print(
            Line(f"{info.table}  {info.name}: {table_in_words(host, info)}", hang=12)
            for host, info in tables
        )


@commands.command("rules")
@output_flags
@rules_flags
def explain_rules(flags: Flags, rules: RuleSet) -> None:
    """Explain a rule set, and list the presets and options."""
    from tock_client.words.lines import Line
    from tock_client.words.rules import catalogue, rules_in_full

    flags.print([*rules_in_full(rules, resolve(rules)), Line(), *catalogue()])


@commands.command()
@output_flags
@click.argument("file", type=click.Path(path_type=Path), required=False)
def replay(flags: Flags, file: Path | None) -> None:
    """Step through a recorded game: FILE, or else your latest."""
    from tock_client.consoles.plain.replaying import whole_game
    from tock_client.launch.running import has_screen
    from tock_client.play.replay import Replay
    from tock_client.profile.records import load_record, past_games

    if file is None:
        games, damaged = past_games()
        _pass_over(flags, damaged)
        if not games:
            raise TockError("No finished game is recorded yet.")
        file = games[0].path
    flags.plain |= not has_screen()
    game = Replay(load_record(file), spoken=flags.plain)
    if flags.plain:
        flags.print(whole_game(game))
    else:
        flags.run(lambda console: console.replay(game))


@commands.command()
@click.option("--name", metavar="NAME", help="Count only the games played under this name.")
@output_flags
@json_flag
def stats(flags: Flags, as_json: bool) -> None:
    """Show your games and wins."""
    from tock_client.history.results import results_of
    from tock_client.profile.records import past_games

    games, damaged = past_games()
    _pass_over(flags, damaged)
    results = results_of((game.heading for game in games), flags.name)
    if as_json:
        _print_json(results)
    else:
        from tock_client.words.results import results_in_words

        flags.print(results_in_words(results))


@commands.command()
@player_flags
def learn(flags: Flags) -> None:
    """Learn the game, in about ten minutes."""
    from tock_client.flows import tutorial

    flags.run(tutorial.learn)


def _print_json(value: object) -> None:
    import json

    # In ASCII, so that no stranger's text reaches a terminal as it is.
    click.echo(json.dumps(msgspec.to_builtins(value)))


def _pass_over(flags: Flags, damaged: Iterable[TockError]) -> None:
    for error in damaged:
        flags.warn(_("Passed over: {cause}", cause=explain(error)))


def main() -> NoReturn:
    gc.set_threshold(100_000)  # by default, collecting takes a fifth of the time to start
    flags = Flags()
    run_program(commands, "tock", lambda error: flags.worded(explain(error)), flags)
