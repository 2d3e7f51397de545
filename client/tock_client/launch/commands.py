"""The commands of `tock` that have nothing to start before the whole program has loaded."""

from functools import partial
from pathlib import Path

import click
import trio

from tock_client.consoles.plain.replaying import whole_game
from tock_client.flows import joining, replaying, resuming, reviewing, tutorial
from tock_client.flows.user import Flow
from tock_client.launch.flags import (
    Flags,
    address_argument,
    json_flag,
    output_flags,
    player_flags,
)
from tock_client.launch.page_child import listen_for_browsers
from tock_client.launch.printing import print_json, print_lines
from tock_client.launch.program import seat_bot
from tock_client.launch.reviews import review_with_a_bar
from tock_client.launch.running import has_screen, run_flow
from tock_client.launch.servers import LocalServers
from tock_client.play.replay import Replay
from tock_client.profile.records import load_record
from tock_client.profile.tickets import PAGE_PORT
from tock_client.words.language import _
from tock_protocol.errors import TockError
from tock_protocol.network import parse_address
from tock_protocol.programs.bot_file import BotFile
from tock_protocol.programs.bot_flags import LevelOrFile
from tock_protocol.record.model import Record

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


@commands.command()
@output_flags
@click.argument("file", type=click.Path(path_type=Path), metavar="[FILE]", required=False)
def replay(flags: Flags, file: Path | None) -> None:
    """Step through a recorded game: FILE, or else your latest."""
    record = _record(flags, file)
    flags.plain |= not has_screen()
    if flags.plain:
        moments = trio.run(LocalServers(flags.profile()).retell, record)
        print_lines(flags, whole_game(Replay(record, moments, spoken=True)))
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
        print_json(review_with_a_bar(flags, record))
    elif has_screen():
        _run(flags, partial(reviewing.review, record=record))
    else:
        flags.plain = True
        print_lines(flags, reviewing.in_full(review_with_a_bar(flags, record), record.heading))


@commands.command()
@player_flags
def learn(flags: Flags) -> None:
    """Learn the game, in about ten minutes."""
    _run(flags, tutorial.learn)


def _record(flags: Flags, file: Path | None) -> Record:
    """By default, the latest."""
    if file is not None:
        return load_record(file)
    if not (games := flags.past_games()):
        raise TockError("No finished game is recorded yet.")
    return games[0].read()
