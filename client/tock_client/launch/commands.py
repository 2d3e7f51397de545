"""The commands of `tock` that have nothing to start before the whole program has loaded."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click
import msgspec
import trio

from tock_client.consoles.plain.replaying import whole_game
from tock_client.flows import joining, replaying, resuming, reviewing, tutorial
from tock_client.flows.user import Flow
from tock_client.history import improvement
from tock_client.history.results import own_games, results_of
from tock_client.history.review import Review
from tock_client.launch.flags import (
    Flags,
    address_argument,
    json_flag,
    output_flags,
    player_flags,
    print_json,
)
from tock_client.launch.page_child import listen_for_browsers
from tock_client.launch.program import seat_bot
from tock_client.launch.running import has_screen, run_flow
from tock_client.launch.servers import LocalServers
from tock_client.library import discovery
from tock_client.play.replay import Replay
from tock_client.profile.folder import grade_key
from tock_client.profile.profile import PastGame
from tock_client.profile.records import load_record
from tock_client.profile.tickets import PAGE_PORT
from tock_client.words.language import _, explain
from tock_client.words.lines import Line
from tock_client.words.results import results_in_words
from tock_client.words.review import improvement_in_words
from tock_client.words.rules import catalogue, rules_in_full
from tock_client.words.tables import no_table_there, nothing_found, table_in_words
from tock_protocol.errors import TockError
from tock_protocol.network import parse_address
from tock_protocol.programs.bot_flags import BotFile, LevelOrFile
from tock_protocol.programs.flags import rules_flags
from tock_protocol.record.model import Record
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.resolve import resolve

commands = click.Group()


def _run(flags: Flags, flow: Flow) -> None:
    run_flow(flow, flags.profile_for_play(), plain=flags.plain)


@commands.command()
@player_flags
@address_argument
@click.option("--table", metavar="ID", help="As 'tock list' shows it.")
@click.option("--watch", is_flag=True, help="Watch without taking a seat.")
@click.option(
    "--bot",
    type=LevelOrFile(),
    metavar="FILE.py:FUNCTION",
    help="Seat a bot of your own, or of a level, in your place.",
)
def join(
    flags: Flags, address: str | None, table: str | None, watch: bool, bot: str | BotFile | None
) -> None:
    """Join a table. With no address, look for one on this network."""
    typed = None if address is None else parse_address(address)
    if bot is None:
        _run(flags, partial(joining.join, address=typed, table=table, watch=watch))
    elif watch:
        raise click.UsageError(_("A --bot plays, so it cannot --watch."))
    else:
        flow = partial(seat_bot, bot=bot, name=flags.name, address=typed, table=table)
        run_flow(flow, flags.profile(), plain=True)


@commands.command()
@player_flags
def resume(flags: Flags) -> None:
    """Go back to your unfinished game."""
    _run(flags, resuming.resume)


@commands.command()
@output_flags
@address_argument
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="By default 18019, or any if that is busy.",
)
@click.option("--bind", metavar="ADDR", default="", help="Listen on this address only.")
@click.option(
    "--host-name",
    "names",
    metavar="NAME",
    multiple=True,
    help="A name by which browsers may call this machine, beside its addresses and its own.",
)
def web(
    flags: Flags, address: str | None, port: int | None, bind: str, names: tuple[str, ...]
) -> None:
    """Serve the page for phones, with no screen. It is for that server, or one of its own."""
    from tock_client.launch.web import run_web  # takes 0.2 s, which no other command needs

    server = None if address is None else parse_address(address)
    wanted = PAGE_PORT if port is None else port
    with listen_for_browsers(bind, wanted, or_any_port=port is None) as listener:
        trio.run(run_web, flags, listener, server, names)


@commands.command("list")
@output_flags
@address_argument
@json_flag
def list_tables(flags: Flags, address: str | None, as_json: bool) -> None:
    """List the tables on this network, or those of one host."""
    if address is not None:
        hosts = [trio.run(discovery.ask_host, parse_address(address))]
    else:
        findings = trio.run(discovery.search)
        if not (hosts := list(findings.hosts.values())):
            flags.warn(explain(nothing_found(findings)))
    tables = [(host, info) for host in hosts for info in host.tables]
    if as_json:
        print_json(
            [
                msgspec.to_builtins(info) | {"address": host.address, "port": host.port}
                for host, info in tables
            ]
        )
    elif hosts and not tables:
        flags.print([Line(explain(no_table_there(hosts[0])))])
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
    flags.print([*rules_in_full(rules, resolve(rules)), Line(), *catalogue()])


@commands.command()
@output_flags
@click.argument("file", type=click.Path(path_type=Path), metavar="[FILE]", required=False)
def replay(flags: Flags, file: Path | None) -> None:
    """Step through a recorded game: FILE, or else your latest."""
    record = _record(flags, file)
    flags.plain |= not has_screen()
    if flags.plain:
        moments = trio.run(LocalServers(flags.profile()).retell, record)
        flags.print(whole_game(Replay(record, moments, spoken=True)))
    else:
        _run(flags, partial(replaying.replay, record=record))


@commands.command()
@output_flags
@click.argument("file", type=click.Path(path_type=Path), metavar="[FILE]", required=False)
@json_flag
def review(flags: Flags, file: Path | None, as_json: bool) -> None:
    """See where a game was lost, and whether it was the cards. With no FILE, your latest."""
    record = _record(flags, file)
    if as_json:
        print_json(_review(flags, record))
    elif has_screen():
        _run(flags, partial(reviewing.review, record=record))
    else:
        flags.plain = True
        flags.print(reviewing.in_full(_review(flags, record), record.heading))


@commands.command()
@click.option("--name", metavar="NAME", help="Count only the games played under this name.")
@output_flags
@click.option("--review", "reviews", is_flag=True, help="First review your latest games.")
@json_flag
def stats(flags: Flags, reviews: bool, as_json: bool) -> None:
    """Show your games and wins, and whether your play is improving."""
    games = _past_games(flags)
    own = own_games((game.heading for game in games), flags.name)
    if reviews:
        wanted = set(map(grade_key, own[: 2 * improvement.MOST])) - flags.profile().grades().keys()
        for game in (game for game in games if grade_key(game.heading) in wanted):
            with _passed_over(flags):
                _review(flags, game.read())
    results, grades = results_of(own), {}
    with _passed_over(flags):
        grades = flags.profile().grades()
    results.play = improvement.improvement_of([grades.get(grade_key(each)) for each in own])
    if as_json:
        print_json(results)
    else:
        trend = [Line(), *improvement_in_words(results.play)] if own else []
        flags.print([*results_in_words(results), *trend])


@commands.command()
@player_flags
def learn(flags: Flags) -> None:
    """Learn the game, in about ten minutes."""
    _run(flags, tutorial.learn)


def _record(flags: Flags, file: Path | None) -> Record:
    """By default, the latest."""
    if file is not None:
        return load_record(file)
    if not (games := _past_games(flags)):
        raise TockError("No finished game is recorded yet.")
    return games[0].read()


def _review(flags: Flags, record: Record) -> Review:
    profile, hidden = flags.profile(), flags.plain or not sys.stderr.isatty()
    label = f"{record.heading.date.astimezone():%Y-%m-%d %H:%M}"
    with click.progressbar(length=100, label=label, file=sys.stderr, hidden=hidden) as bar:
        found = trio.run(
            reviewing.work_out,
            *(LocalServers(profile), record, None),
            lambda done: bar.update(round(100 * done) - bar.pos),
        )
    with _passed_over(flags):
        reviewing.keep_grade(profile, record.heading, found)
    return found


@contextmanager
def _passed_over(flags: Flags) -> Iterator[None]:
    try:
        yield
    except TockError as error:
        flags.warn(_("Passed over: {cause}", cause=explain(error)))


def _past_games(flags: Flags) -> list[PastGame]:
    games, damaged = flags.profile().past_games()
    for error in damaged:
        flags.warn(_("Passed over: {cause}", cause=explain(error)))
    return games
