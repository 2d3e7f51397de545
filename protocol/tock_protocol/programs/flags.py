"""The flags of both programs, and the house-rules file that one of them names."""

import functools
import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import msgspec

from tock_protocol.errors import RulesError
from tock_protocol.rules.catalogue import PRESETS
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.reading import MAX_FILE_BYTES, read_house_rules, read_rule_set
from tock_protocol.rules.resolve import resolve
from tock_protocol.rules.words import nearest, recognised

DEFAULT_BOT_DELAY = 1.0

version_flag = click.version_option(package_name="tock-lan", message="%(prog)s %(version)s")


class Seconds(click.FloatRange):
    name = "seconds"

    def __init__(self) -> None:
        super().__init__(0, 86400)

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        seconds: float = super().convert(value, param, ctx)
        if math.isnan(seconds):
            self.fail(f"{value} is not a number of seconds.", param, ctx)
        return seconds


def rules_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the four flags, and hand it their result as `rules`."""

    @click.option(
        "--rules",
        "source",
        metavar="PRESET|FILE",
        help=f"A preset ({', '.join(PRESETS)}) or a house-rules file.",
    )
    @click.option("--option", "options", metavar="NAME", multiple=True, help="Add an option.")
    @click.option("--players", type=int, metavar="N", help="2 to 8.  [default: 4]")
    @click.option("--team-size", type=int, metavar="N", help="1 is each for themself.")
    @functools.wraps(command)
    def with_rules(
        source: str | None,
        options: tuple[str, ...],
        players: int | None,
        team_size: int | None,
        **others: Any,
    ) -> None:
        base = read_rule_set({}) if source is None else load_rules(source)
        fields = msgspec.structs.asdict(base) | {"options": base.options + options}
        if players is not None and players != base.players:
            fields |= {"players": players, "team_size": None}
        if team_size is not None:
            fields["team_size"] = team_size
        rules = read_rule_set(fields)
        resolve(rules)
        command(rules=rules, **others)

    return with_rules


def load_rules(source: str) -> RuleSet:
    """The preset of that name, or else the house-rules file at that path."""
    if recognised(source, PRESETS):
        return read_rule_set({"preset": source})
    try:
        # Not Path.expanduser, which raises at a name such as ~rules.toml.
        with Path(os.path.expanduser(source)).open("rb") as file:  # noqa: PTH111
            return read_house_rules(file.read(MAX_FILE_BYTES + 1))
    except FileNotFoundError:
        if Path(source).suffix:
            raise RulesError("There is no such file.").at(source) from None
        raise RulesError(
            "'{word}' is neither a file nor a preset. The nearest preset is '{nearest}'.",
            word=source,
            nearest=nearest(source, PRESETS),
        ) from None
    except OSError as error:
        raise RulesError("It cannot be read: {cause}", cause=error.strerror).at(source) from None
    except RulesError as error:
        raise error.at(source) from None
