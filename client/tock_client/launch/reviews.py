"""A review for a command that prints it, with a progress bar on standard error."""

import sys

import click
import trio

from tock_client.flows import reviewing
from tock_client.history.review import Review
from tock_client.launch.flags import (
    Flags,
)
from tock_client.launch.servers import LocalServers
from tock_protocol.record.model import Record


def review_with_a_bar(flags: Flags, record: Record) -> Review:
    profile, hidden = flags.profile(), flags.plain or not sys.stderr.isatty()
    label = f"{record.heading.date.astimezone():%Y-%m-%d %H:%M}"
    with click.progressbar(length=100, label=label, file=sys.stderr, hidden=hidden) as bar:
        found = trio.run(
            reviewing.work_out,
            *(LocalServers(profile), record, None),
            lambda done: bar.update(round(100 * done) - bar.pos),
        )
    with flags.passing_over():
        reviewing.keep_grade(profile, record.heading, found)
    return found
