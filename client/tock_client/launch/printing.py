"""What a command prints as its result: lines for people, or JSON."""

import json
import shutil
from collections.abc import Iterable

import click
import msgspec

from tock_client.consoles.plain.output import say
from tock_client.launch.flags import Flags
from tock_client.words.lines import Line, wrap

_WIDEST_TEXT = 100


def print_lines(flags: Flags, lines: Iterable[Line]) -> None:
    columns = min(shutil.get_terminal_size((_WIDEST_TEXT, 24)).columns, _WIDEST_TEXT)
    for line in lines:
        for row in [line] if flags.plain else wrap(line, max(columns, 40)):
            say(row.text, flags.settings)


def print_json(value: object) -> None:
    # In ASCII, so that no stranger's text reaches a terminal as it is.
    click.echo(json.dumps(msgspec.to_builtins(value)))
