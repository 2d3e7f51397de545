"""What is written down during play. A full disk is told to the player, and stops no game."""

from collections.abc import Iterator
from contextlib import contextmanager

import trio

from tock_client.flows.console import Console
from tock_client.library.client import Client
from tock_client.library.errors import lost
from tock_client.profile.records import record_path, save_record
from tock_client.profile.settings import remember
from tock_client.profile.tickets import Ticket
from tock_client.words.language import _, explain
from tock_protocol.errors import TockError
from tock_protocol.messages.update import View
from tock_protocol.record.model import Record

_RECORD_SECONDS = 5


@contextmanager
def or_notice(console: Console) -> Iterator[None]:
    try:
        yield
    except TockError as error:
        console.notice(explain(error))


def change_setting(console: Console, setting: str, value: object) -> None:
    setattr(console.settings, setting, value)
    with or_notice(console):
        remember(**{setting: value})


def stamp(console: Console, ticket: Ticket, client: Client, view: View | None) -> None:
    """Bring a ticket up to date with where its player is."""
    ticket.name, ticket.token, ticket.table = client.name, client.token, client.table
    ticket.host, ticket.port = client.address
    ticket.state, ticket.table_name = (view.state, view.name) if view else (None, "")
    ticket.seated = bool(view and view.seat)
    with or_notice(console):
        ticket.save()


async def fetch_record(console: Console, client: Client, game: str) -> Record | None:
    try:
        with trio.move_on_after(_RECORD_SECONDS):
            return save_record(game, client.token, await client.record(game))
        raise lost(client.address)
    except TockError as error:
        cause = explain(error)
        console.notice(_("The record of the game could not be saved: {cause}", cause=cause))
        return None


async def collect_records(console: Console, client: Client) -> None:
    """Those of games that ended while the player was away."""
    for game in client.records:
        if record_path(game, client.token) is None:
            await fetch_record(console, client, game)
