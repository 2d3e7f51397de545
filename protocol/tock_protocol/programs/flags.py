"""The flags of both programs, and the house-rules file that one of them names."""

import functools
import math
import os
from collections.abc import Callable
from contextlib import suppress
from gettext import gettext as _
from pathlib import Path
from typing import Any, TypeAlias

import click
import msgspec

from tock_protocol.errors import RulesError
from tock_protocol.programs.home import tock_home
from tock_protocol.rules.catalogue import DEFAULT_PRESET, PRESETS
from tock_protocol.rules.files import MAX_FILE_BYTES, table_of
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.reading import known_keys, read_rule_set
from tock_protocol.rules.resolve import resolve
from tock_protocol.rules.words import nearest, recognised

DEFAULT_BOT_DELAY = 1.0
SAVED_RULES = "rules"  # a folder of the home

# A rule set, and its `packs` as written: it drops a number that its own table would have anyway.
_Loaded: TypeAlias = tuple[RuleSet, object]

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
            self.fail(_("{value} is not a number of seconds.").format(value=value), param, ctx)
        return seconds


def rules_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the four flags, and hand it their result as `rules`."""

    @click.option(
        "--rules",
        "source",
        metavar="NAME|FILE",
        help=f"A preset ({', '.join(PRESETS)}), saved rules, or a house-rules file.",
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
        base, packs = _load(DEFAULT_PRESET if source is None else source)
        fields = msgspec.structs.asdict(base) | {"options": base.options + options, "packs": packs}
        if players is not None and players != base.players:
            fields |= {"players": players, "team_size": None}
        if team_size is not None:
            fields["team_size"] = team_size
        rules = read_rule_set(fields)
        resolve(rules)
        command(rules=rules, **others)

    return with_rules


def load_rules(source: str) -> RuleSet:
    """The preset of that name, or else the file at that path, or else a saved rule set."""
    return _load(source)[0]


def saved_rules(folder: Path) -> dict[Path, RuleSet]:
    """The rule sets that can be read among a folder's files."""
    found = {}
    for path in sorted(folder.glob("*.toml")):
        with suppress(RulesError):
            found[path] = _read(path)[0]
    return found


def _load(source: str) -> _Loaded:
    if recognised(source, PRESETS):
        return read_rule_set({"preset": source}), None
    # Not pathlib, which raises at names such as ~rules.toml, or one that is too long.
    path, folder = os.path.expanduser(source), tock_home() / SAVED_RULES  # noqa: PTH111
    if os.path.exists(path) and not os.path.isdir(path):  # noqa: PTH110, PTH112
        return _read(Path(path))
    saved = {file.stem: file for file in folder.glob("*.toml")}
    saved |= {rules.name: file for file, rules in saved_rules(folder).items() if rules.name}
    if name := recognised(source, saved):
        return _read(saved[name])
    if Path(source).suffix or os.path.exists(path):  # noqa: PTH110
        return _read(Path(path))  # which says what is wrong
    known = [*PRESETS, *{file: name for name, file in saved.items()}.values()]
    if near := nearest(source, known):
        raise RulesError(
            "'{word}' is neither a file nor the name of a rule set. Did you mean '{nearest}'?",
            word=source,
            nearest=near,
        )
    raise RulesError(
        "'{word}' is neither a file nor the name of a rule set. The names are: {known}.",
        word=source,
        known=", ".join(known),
    )


def _read(path: Path) -> _Loaded:
    try:
        with path.open("rb") as file:
            table = table_of(file.read(MAX_FILE_BYTES + 1))
        return read_rule_set(table), known_keys(table).get("packs")
    except FileNotFoundError:
        raise RulesError("There is no such file.").at(str(path)) from None
    except OSError as error:
        raise RulesError("It cannot be read: {cause}", cause=error.strerror).at(str(path)) from None
    except RulesError as error:
        raise error.at(str(path)) from None
