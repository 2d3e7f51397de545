"""`FILE.py:FUNCTION`: how a command line, and nothing else, names a bot of one's own."""

import os
import re
from collections.abc import Iterable
from gettext import gettext as _
from pathlib import Path
from typing import Any

import click

from tock_protocol.messages import LEVELS
from tock_protocol.programs.bot_file import BotFile
from tock_protocol.text import MAX_NAME_LENGTH, is_name


def parse_bot_file(text: str) -> BotFile:
    """The file is neither read nor run."""
    file, _colon, function = text.rpartition(":")
    if not (file.lower().endswith(".py") and function.isidentifier()):
        raise click.BadParameter(
            _("'{text}' names no bot. Write FILE.py:FUNCTION, such as mybot.py:choose.").format(
                text=text
            )
        )
    # Not Path.expanduser, which raises at a name such as ~bot.py.
    return BotFile(str(Path(os.path.expanduser(file)).absolute()), function)  # noqa: PTH111


def named_bots(texts: Iterable[str]) -> dict[str, BotFile]:
    """Each is `NAME=FILE.py:FUNCTION`, or is named after its file and function."""
    bots: dict[str, BotFile] = {}
    for text in texts:
        named = re.fullmatch(r"([^=/\\]*)=(.*)", text)
        file = parse_bot_file(named[2] if named else text)
        name = named[1] if named else file.name
        # A record writes a level as one word.
        if not is_name(name) or name.split() != [name]:
            raise click.BadParameter(
                f"A bot's name is one word of at most {MAX_NAME_LENGTH} characters, not '{name}'."
            )
        if name.lower() in LEVELS or name in bots:
            raise click.BadParameter(f"There is already a bot named '{name}'.")
        bots[name] = file
    return bots


class LevelOrFile(click.Choice[Any]):
    """Gives a level's name, or a `BotFile`."""

    def __init__(self, *, or_any_name: bool = False) -> None:
        """Any name may be that of a bot which another server offers."""
        super().__init__(LEVELS, case_sensitive=False)
        self._or_any_name = or_any_name

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(value, BotFile):
            return value
        if ".py:" in f"{value.lower()}:":
            return parse_bot_file(value)
        if self._or_any_name and value.lower() not in LEVELS:
            return value
        return super().convert(value, param, ctx)

    def get_invalid_choice_message(self, value: Any, ctx: click.Context | None) -> str:
        complaint = _("'{value}' is not one of {levels}, or FILE.py:FUNCTION.")
        return complaint.format(value=value, levels=", ".join(LEVELS))
