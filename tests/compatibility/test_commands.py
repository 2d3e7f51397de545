"""`commands.txt` holds every command and flag that has been released. Lines may only be added."""

from pathlib import Path

import click

from tock_client.launch.cli import commands as tock
from tock_server.cli import commands as tock_server


def surface(name, command):
    yield name
    for parameter in command.params:
        if isinstance(parameter, click.Argument):
            yield f"{name} <{parameter.name}>" + " required" * parameter.required
        elif not parameter.hidden:
            yield f"{name} {parameter.opts[0]}" + " VALUE" * (not parameter.is_flag)
        for choice in getattr(parameter.type, "choices", ()):
            yield f"{name} {parameter.opts[0]} {choice}"
    context = click.Context(command)
    for word in command.list_commands(context) if isinstance(command, click.Group) else ():
        if not (inner := command.get_command(context, word)).hidden:
            yield from surface(f"{name} {word}", inner)


def test_every_released_command_and_flag_is_still_there_and_new_ones_are_listed():
    today = [*surface("tock", tock), *surface("tock-server", tock_server)]
    released = Path(__file__).with_name("commands.txt").read_text().splitlines()
    assert [line for line in released if line not in today] == []
    # A language is added with one file, and needs no line here.
    assert [line for line in today if line not in released and " --lang " not in line] == []
