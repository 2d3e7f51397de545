"""Running a program, and how a mistake is told."""

import io
import sys
from collections.abc import Callable
from typing import NoReturn

import click

from tock_protocol.errors import TockError
from tock_protocol.text import printable

# Windows gives a pipe the system's code page, which lacks most of the world's names.
_OUTPUT_ENCODING = "utf-8" if sys.platform == "win32" else None


def run_program(
    group: click.Group, name: str, say: Callable[[TockError], str] = str, state: object = None
) -> NoReturn:
    """Run a command. A user's mistake ends it with one line on standard error.

    `state` is the object of click's context.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_OUTPUT_ENCODING, errors="replace")
    try:
        sys.exit(
            group.main(prog_name=name, standalone_mode=False, obj=state, windows_expand_args=False)
        )
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(2)
    except click.ClickException as error:
        complaint, status = " ".join(error.format_message().split()), error.exit_code
    except click.Abort:
        sys.exit(130)
    except TockError as error:
        complaint, status = say(error), 1
    except OSError as error:
        complaint, status = str(error), 1
    click.echo(f"{name}: {printable(complaint)}", err=True)
    sys.exit(status)
