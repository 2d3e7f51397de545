"""The flags that commands share, and the profile that they lead to."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import click
import msgspec

from tock_client.consoles.plain.output import as_shown, has_the_signs
from tock_client.profile.folder import FolderProfile, load_settings
from tock_client.profile.profile import PastGame
from tock_client.profile.settings import Settings
from tock_client.words.language import _, explain, languages, speak_for
from tock_protocol.errors import TockError, checked_name
from tock_protocol.messages import DEFAULT_LEVEL
from tock_protocol.messages.fields import TableSettings
from tock_protocol.programs.bot_flags import LevelOrFile
from tock_protocol.programs.flags import DEFAULT_BOT_DELAY, Seconds
from tock_protocol.programs.home import tock_home


@dataclass
class Flags:
    """What they have set, over the remembered settings."""

    settings: Settings = field(default_factory=Settings)
    name: str | None = None
    language: str | None = None
    plain: bool = False

    def apply(self) -> None:
        try:
            stored = load_settings(tock_home())
            self.settings = msgspec.structs.replace(
                stored, ascii=stored.ascii or self.settings.ascii
            )
        finally:  # so that damaged settings, too, are told in the right language
            self.settings.language = self.language or self.settings.language
            speak_for(self.settings)
        if self.name is not None:
            self.name = self.settings.name = checked_name(self.name)

    def profile(self) -> FolderProfile:
        return FolderProfile(tock_home(), self.settings, self.name)

    def profile_for_play(self) -> FolderProfile:
        """A name or a language that one plays under is remembered."""
        profile, given = self.profile(), {"name": self.name, "language": self.language}
        profile.remember(**{setting: value for setting, value in given.items() if value})
        return profile

    def warn(self, text: str) -> None:
        click.echo(as_shown(text, self.settings), err=True)

    @contextmanager
    def passing_over(self) -> Iterator[None]:
        try:
            yield
        except TockError as error:
            self.warn(_("Passed over: {cause}", cause=explain(error)))

    def past_games(self) -> list[PastGame]:
        games, damaged = self.profile().past_games()
        for error in damaged:
            self.warn(_("Passed over: {cause}", cause=explain(error)))
        return games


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
        flags.settings.ascii |= ascii_only or not has_the_signs()
        if context.invoked_subcommand is None:
            flags.apply()
        command(flags=flags, **others)

    return with_flags


def player_flags(command: Callable[..., None]) -> Callable[..., None]:
    name = click.option("--name", metavar="NAME", help="Your name. It is remembered.")
    return name(output_flags(command))


def bot_flags(*, or_any_name: bool) -> Callable[[Callable[..., None]], Callable[..., None]]:
    level = click.option(
        "--bots",
        type=LevelOrFile(or_any_name=or_any_name),
        default=DEFAULT_LEVEL,
        show_default=True,
        help="How well they play, or a bot of your own as FILE.py:FUNCTION.",
    )
    delay = click.option(
        "--bot-delay",
        type=Seconds(),
        default=DEFAULT_BOT_DELAY,
        metavar="S",
        help=f"Seconds that a bot waits before it moves.  [default: {DEFAULT_BOT_DELAY:g}]",
    )
    return lambda command: level(delay(command))


def settings_flags(*, take_back: bool) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the flags of a table's settings, and hand it their result as `settings`."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @click.option("--no-hints", is_flag=True, help="Turn hints off at this table.")
        @click.option(
            "--take-back/--no-take-back",
            default=take_back,
            show_default=True,
            help="Whether a player can take their last move back.",
        )
        @click.option("--best-of", type=click.Choice([3, 5]), help="Play a match of so many games.")
        @functools.wraps(command)
        def with_settings(
            no_hints: bool, take_back: bool, best_of: int | None, clock: int = 0, **others: Any
        ) -> None:
            settings = TableSettings(not no_hints, take_back, best_of or 0, clock)
            command(settings=settings, **others)

        return with_settings

    return decorate


clock_flag = click.option(
    "--clock",
    type=click.IntRange(0, 3600),
    default=0,
    metavar="S",
    help="Seconds for each turn, after which a bot makes that move. By default, no limit.",
)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
address_argument = click.argument("address", metavar="[HOST[:PORT]]", required=False)
