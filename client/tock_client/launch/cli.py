"""`tock`: the home screen, and the commands that start a server.

Each begins what the player waits for, a picture or a server, and only then loads the rest.
"""

import importlib
import sys
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING, NoReturn

import click

from tock_client.consoles.plain.output import as_shown
from tock_client.launch.child import Child, for_new_table
from tock_client.launch.flags import Flags, bot_flags, clock_flag, player_flags, settings_flags
from tock_client.launch.help import speak_before_parsing, translated
from tock_client.launch.running import has_screen, run_flow
from tock_client.words.language import _, explain, plural
from tock_protocol.errors import TockError, checked_name
from tock_protocol.messages.fields import TableSettings
from tock_protocol.network import parse_address
from tock_protocol.programs.bot_file import BotFile
from tock_protocol.programs.bot_flags import LevelOrFile
from tock_protocol.programs.flags import DEFAULT_BOT_DELAY, rules_flags, version_flag
from tock_protocol.programs.running import run_program
from tock_protocol.rules.model import RuleSet

if TYPE_CHECKING:
    from tock_client.flows.user import User


class _WithTheOthers(click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = next((group[cmd_name] for group in self.groups() if cmd_name in group), None)
        return command and translated(command)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(name for group in self.groups() for name in group)

    def groups(self) -> Iterator[Mapping[str, click.Command]]:
        """Each is loaded only if the one before lacks the command."""
        yield self.commands
        for module in ("reports", "listing", "commands"):
            yield importlib.import_module(f"tock_client.launch.{module}").commands.commands


@click.group(
    cls=_WithTheOthers,
    invoke_without_command=True,
    subcommand_metavar="[COMMAND] [ARGS]...",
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
        _home(flags)


def _home(flags: Flags) -> None:
    from tock_client.consoles.screen.drawing.menu import draw_menu
    from tock_client.flows.home_menu import HomeMenu

    profile = flags.profile_for_play()
    menu = HomeMenu(profile, spoken=flags.plain or not has_screen())

    async def flow(user: "User") -> str | None:
        from tock_client.flows.home import home

        return await home(user, menu)

    # A first-time player is asked for a name before anything else.
    first = partial(draw_menu, menu.build(), None, "", profile.settings)
    run_flow(flow, profile, plain=flags.plain, first=first if flags.settings.name else None)


@commands.command()
@player_flags
@rules_flags
@bot_flags(or_any_name=False)
@settings_flags(take_back=True)
def play(
    flags: Flags, rules: RuleSet, bots: str | BotFile, bot_delay: float, settings: TableSettings
) -> None:
    """Play against bots, on this machine alone."""
    profile = flags.profile_for_play()
    level, file = _level_and_file(bots)
    with for_new_table(profile, announced=False, bot_delay=bot_delay, bot=file) as child:
        from tock_client.flows import hosting, plan

        wanted = plan.Plan(rules, level, bot_delay, settings=settings)
        flow = partial(hosting.host_here, plan=wanted, announced=False)
        run_flow(flow, profile, plain=flags.plain, started=child)
        _tell_of_faults(flags, child)


@commands.command()
@player_flags
@rules_flags
@bot_flags(or_any_name=True)
@settings_flags(take_back=False)
@clock_flag
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="By default 18018, or any if that is busy.",
)
@click.option(
    "--on", metavar="HOST[:PORT]", help="Open the table on a server that is already running."
)
@click.option("--table-name", metavar="NAME", help="What the others see in their list.")
@click.option("--password", is_flag=True, help="Ask for a password that guests must give.")
@click.option(
    "--web-port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port of the page for phones. By default 18019, or any if that is busy.",
)
@click.option("--no-web", is_flag=True, help="Serve no page for phones.")
def host(
    flags: Flags,
    rules: RuleSet,
    bots: str | BotFile,
    bot_delay: float,
    port: int | None,
    on: str | None,
    table_name: str | None,
    password: bool,
    settings: TableSettings,
    web_port: int | None,
    no_web: bool,
) -> None:
    """Open a table that the others on this network can join."""
    if on is not None and port is not None:
        raise click.UsageError(_("--port is for a server of your own. With --on, write HOST:PORT."))
    if no_web and web_port is not None:
        raise click.UsageError(_("--web-port is for the page, which --no-web turns off."))
    level, file = _level_and_file(bots if on else LevelOrFile()(bots))
    if on is not None and file:
        raise click.UsageError(
            _("Another server cannot run your file. Seat it there with: tock join --bot")
        )
    address = None if on is None else parse_address(on)
    title = None if table_name is None else checked_name(table_name)
    profile = flags.profile_for_play()

    async def flow(user: "User") -> str | None:
        if password:
            wanted.password = await user.console.text(_("A password for this table:"), secret=True)
            if not wanted.password:
                raise TockError("No password was given, so the table was not opened.")
        if address is None:
            return await hosting.host_here(user, wanted, announced=True)
        if bot_delay != DEFAULT_BOT_DELAY:
            user.console.notice(
                _("That server sets the pace of its bots, so --bot-delay does nothing.")
            )
        return await hosting.host_on(user, wanted, address)

    own_server = for_new_table(profile, announced=True, bot_delay=bot_delay, port=port, bot=file)
    with nullcontext() if address else own_server as child:
        from tock_client.flows import hosting, plan
        from tock_client.launch.page_child import listen_for_browsers

        if web_port:
            listen_for_browsers("127.0.0.1", web_port, or_any_port=False).close()
        wanted = plan.Plan(rules, level, bot_delay, title, settings=settings)
        if no_web or web_port is not None:
            wanted.page_port = web_port
        run_flow(flow, profile, plain=flags.plain, started=child)
        _tell_of_faults(flags, child)


def _level_and_file(bots: str | BotFile) -> tuple[str, BotFile | None]:
    return (bots, None) if isinstance(bots, str) else (bots.name, bots)


def _tell_of_faults(flags: Flags, child: Child | None) -> None:
    if child and (count := child.faults_of_bot()):
        flags.warn(
            plural(
                "Your bot failed once, and greedy made that move. See {log}",
                "Your bot failed {count} times, and greedy made those moves. See {log}",
                count,
                log=child.log,
            )
        )


def run() -> NoReturn:
    flags = Flags()
    speak_before_parsing(sys.argv[1:])
    translated(commands)
    run_program(commands, "tock", lambda error: as_shown(explain(error), flags.settings), flags)
