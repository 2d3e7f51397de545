"""`tock-server`: the commands that need no screen."""

import io
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
import msgspec

from tock_protocol.messages import DEFAULT_GRACE, DEFAULT_PORT
from tock_protocol.messages.failure import Failure
from tock_protocol.messages.review import Retry
from tock_protocol.programs.bot_file import PATIENCE_SECONDS, BotFile
from tock_protocol.programs.bot_flags import LevelOrFile, named_bots
from tock_protocol.programs.flags import DEFAULT_BOT_DELAY, Seconds, rules_flags, version_flag
from tock_protocol.programs.home import tock_home
from tock_protocol.record.reading import content_of
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.resolve import resolve
from tock_server.game.replay import retell
from tock_server.move_lists import answer_line, legal_moves
from tock_server.own_bots.asking import OwnBot
from tock_server.own_bots.faults import BotError, reported
from tock_server.reviewing import pages_of

# Only the commands that need trio or the store import them: trio would double the others' start.

_data_flag = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: tock_home() / "server",
    metavar="DIR",
    help="The folder that keeps the games.",
)


@click.group(
    epilog="""\b
Examples:
  tock-server serve
  tock-server moves --position a18/-/-/- --seat a --card 4
  tock-server arena normal greedy --games 100 --seed 1
  tock-server arena mybot.py:choose greedy --paired"""
)
@version_flag
def commands() -> None:
    """A server for Tock, and tools for its rules and bots. Players use `tock`."""


@commands.command()
@click.option("--bind", metavar="ADDR", help="Listen on this address only.  [default: all]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 picks a free one.",
)
@_data_flag
@click.option(
    "--bot-delay",
    type=Seconds(),
    default=DEFAULT_BOT_DELAY,
    show_default=True,
    help="A bot's wait.",
)
@click.option(
    "--grace",
    type=Seconds(),
    default=DEFAULT_GRACE,
    show_default=True,
    help="How long a player may be away before a bot stands in.",
)
@click.option(
    "--bot",
    "bots",
    metavar="NAME=FILE.py:FUNCTION",
    multiple=True,
    callback=lambda _context, _flag, texts: named_bots(texts),
    help="Offer a bot of your own under that name, beside the levels.",
)
@click.option("--require-tls", is_flag=True, help="Refuse clients that do not encrypt.")
@click.option("--seed", type=int, help="For development: deal from this seed, and tell clients so.")
@click.option(
    "--trace",
    type=click.Path(dir_okay=False, path_type=Path),
    help="For development: append every message, cards and all, to this file as JSON lines.",
)
def serve(**flags: Any) -> None:
    """Run a server. It announces itself on the LAN unless bound to loopback."""
    from tock_server.serving import ServeFlags, run

    run(ServeFlags(**flags))


@commands.command()
@_data_flag
@click.argument("folder", type=click.Path(path_type=Path))
def backup(data: Path, folder: Path) -> None:
    """Copy a server's games into a new FOLDER, even while it runs.

    To restore them, serve that folder: tock-server serve --data FOLDER
    """
    from tock_server.store.folder import back_up

    back_up(data, folder)


@commands.command()
@_data_flag
def check(data: Path) -> None:
    """Read all of a server's store, even while it runs, and name whatever is damaged."""
    from tock_server.store.checking import damage_in

    damage = damage_in(data)
    click.echo("\n".join(damage) or "The store is sound.")
    sys.exit(1 if damage else 0)


@commands.command()
@rules_flags
@click.option("--position", metavar="P", help="Such as a18,b5/-/d2,ch4/-")
@click.option("--seat", metavar="S", help="Who plays: a side's letter.")
@click.option("--card", metavar="C", help="Such as 7H, or a rank alone.")
@click.option("--batch", is_flag=True, help="Answer JSON lines from standard input.")
def moves(
    rules: RuleSet, position: str | None, seat: str | None, card: str | None, batch: bool
) -> None:
    """List the legal moves of a card, a line each."""
    if batch:
        for line in io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "replace"):
            if line.strip():
                click.echo(answer_line(line, rules))
    elif position is None or seat is None or card is None:
        raise click.UsageError("Give --position, --seat and --card, or --batch.")
    else:
        for listed in legal_moves(rules, position, seat, card):
            click.echo(listed.move)


@commands.command()
@click.argument("levels", nargs=2, type=LevelOrFile(), metavar="BOT BOT")
@rules_flags
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--paired", is_flag=True, help="Play each deal twice, with the sides exchanged.")
@click.option(
    "--only", type=click.IntRange(0), metavar="N", help="Play only game N of this seed, from 0."
)
@click.option(
    "--patience",
    type=Seconds(),
    default=PATIENCE_SECONDS,
    show_default=True,
    help="How long your bot may think. 0 is for ever.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def arena(
    levels: tuple[str | BotFile, str | BotFile],
    rules: RuleSet,
    games: int,
    seed: int,
    paired: bool,
    only: int | None,
    patience: float,
    as_json: bool,
) -> None:
    """Play two bots against each other, changing sides at each game.

    A BOT is a level (random, greedy, easy, normal or hard) or your own, as FILE.py:FUNCTION. With
    more than two teams, they take every other team.
    """
    import trio

    from tock_server.arena import Contest, Stopped, add_up, in_words, play_games

    if paired and only is None and games % 2:
        raise click.UsageError("With --paired, --games must be even.")
    one, other = (bot if isinstance(bot, str) else OwnBot(bot, patience) for bot in levels)
    contest = Contest(resolve(rules), (one, other), seed, paired)
    numbers = range(games) if only is None else [only]
    hidden = not sys.stderr.isatty() or len(numbers) == 1
    try:
        with click.progressbar(numbers, show_pos=True, file=sys.stderr, hidden=hidden) as bar:
            outcomes = trio.run(play_games, contest, numbers, lambda: bar.update(1))
    except BotError as fault:
        raise reported(fault) from None
    except Stopped as stopped:
        click.echo(stopped.fault, err=True)
        raise click.ClickException(
            f"Stopped in game {stopped.game}. To play that game again, add: "
            f"--seed {seed} --only {stopped.game}"
        ) from None
    totals = add_up(outcomes, paired=paired and only is None)
    click.echo(msgspec.json.encode(totals) if as_json else in_words(totals, contest))


@commands.command(hidden=True)
@click.argument("bot", type=LevelOrFile())
def answer(bot: str | BotFile) -> None:
    """Think for `tock join --bot`."""
    from tock_server.answering import run

    run(bot)


@commands.command(hidden=True)
def replay() -> None:
    """For `tock replay`: print the moments of the record on standard input, as JSON."""
    _print_lines([retell(content_of(sys.stdin.buffer))])


@commands.command(hidden=True)
@click.option("--retry", type=(click.IntRange(0), str), metavar="NUMBER MOVE")
def review(retry: tuple[int, str] | None) -> None:
    """For `tock review`: print each page of the review of the record on standard input."""
    _print_lines(pages_of(content_of(sys.stdin.buffer), Retry(*retry) if retry else None))


def _print_lines(answers: Iterable[object]) -> None:
    for answer in answers:
        click.echo(msgspec.json.encode(answer))
        if isinstance(answer, Failure):
            sys.exit(1)
