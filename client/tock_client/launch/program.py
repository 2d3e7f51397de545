"""`tock join --bot`: this program holds the seat, and a child process of the server's thinks."""

import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import msgspec
import trio

from tock_client.flows.joining import find
from tock_client.flows.menus import Item
from tock_client.flows.servers import Running
from tock_client.flows.session import Session, connected, connected_afresh
from tock_client.flows.user import User
from tock_client.launch.child import checked_report
from tock_client.launch.processes import APART, SERVER
from tock_client.library.discovery import Host
from tock_client.profile.profile import Profile
from tock_client.words.language import _
from tock_client.words.narrator import Narrator, told_apart
from tock_client.words.tables import table_in_words
from tock_protocol.errors import TockError
from tock_protocol.messages.replies import TableInfo
from tock_protocol.messages.update import Update
from tock_protocol.network import Address
from tock_protocol.programs.bot_file import BotFile

_PARTING_SECONDS = 3


class _Answerer:
    """The pipes to `tock-server answer`."""

    def __init__(self, process: trio.Process) -> None:
        assert process.stdin is not None
        assert process.stdout is not None
        self._questions, self._answers = process.stdin, process.stdout

    async def tell(self, update: Update) -> None:
        with suppress(trio.BrokenResourceError):  # the next answer will be missed
            await self._questions.send_all(msgspec.json.encode(update) + b"\n")

    async def answer(self) -> bytes:
        line = b""
        while not line.endswith(b"\n"):
            if not (more := await self._answers.receive_some()):
                raise TockError("The bot's process has ended.")
            line += more
        return line.strip()


@asynccontextmanager
async def _thinking(bot: str | BotFile) -> AsyncIterator[_Answerer]:
    process = await trio.lowlevel.open_process(
        [*SERVER, "answer", str(bot)], stdin=subprocess.PIPE, stdout=subprocess.PIPE, **APART
    )
    try:
        answerer = _Answerer(process)
        checked_report(await answerer.answer())
        yield answerer
    finally:
        with trio.move_on_after(_PARTING_SECONDS, shield=True):
            assert process.stdin is not None
            await process.stdin.aclose()
            await process.wait()
        process.kill()


async def seat_bot(
    user: User, bot: str | BotFile, name: str | None, address: Address | None, table: str | None
) -> None:
    """The player's own name, seats and records are left alone."""
    name = name or (bot if isinstance(bot, str) else bot.name)
    user = replace(user, profile=Profile(msgspec.structs.replace(user.profile.settings, name=name)))
    user.servers.is_program = True
    async with _thinking(bot) as answerer:
        if (chosen := await _choose_table(user, address, table)) is None:
            return
        host, info = chosen
        password = None
        if info.locked:
            password = await user.console.text(_("The table's password:"), secret=True)
        server = Running(Address(host.address, host.port), host.server_id)
        session = None

        def tell_of_link(up: bool) -> None:
            user.console.notice(
                _(
                    "{player} sits at {table}. Ctrl-C gives up the seat.",
                    player=name,
                    table=info.name,
                )
                if up
                else _("Looking for {table}... The game is saved.", table=info.name)
            )

        try:
            async with connected_afresh(user, server) as session:
                await session.client.join(info.table, password=password)
                tell_of_link(True)
                session.on_link_change = tell_of_link
                try:
                    await _play(session, answerer)
                finally:
                    session.on_link_change = lambda _up: None
        finally:
            if session and session.client.table:
                await _give_up_seat(session)


async def _give_up_seat(ended: Session) -> None:
    """On a new connection, since Ctrl-C has cancelled the old one. Nobody could come back to it."""
    with trio.move_on_after(_PARTING_SECONDS, shield=True), suppress(TockError):
        async with connected(ended.user, ended.ticket) as session:
            await session.client.leave()


async def _choose_table(
    user: User, address: Address | None, table: str | None
) -> tuple[Host, TableInfo] | None:
    items = [
        Item(info.name, (host, info), table_in_words(host, info))
        for host in await find(user, address)
        for info in host.tables
        if table in (None, info.table) and any(seat.name is None for seat in info.seats)
    ]
    if not items and table:
        raise TockError("There is no table '{table}' with a free seat here.", table=table)
    if not items:
        raise TockError("No table has a free seat.")
    return (
        items[0].value if len(items) == 1 else await user.console.choose(_("Which table?"), items)
    )


async def _play(session: Session, answerer: _Answerer) -> None:
    """For as long as the table goes on; with nobody at the keyboard, for one game."""
    console, client = session.user.console, session.client
    answered, playing = None, False
    async for update in client.updates():
        view, prompt = update.view, update.prompt
        if prompt and prompt.id != answered:
            answered = prompt.id
            await answerer.tell(update)
            await client.act(prompt, (await answerer.answer()).decode())
        else:
            await answerer.tell(msgspec.structs.replace(update, prompt=None))
        if playing and view.state == "over":
            names = told_apart({seat.seat: seat.name or "" for seat in view.seats})
            console.notice(Narrator(view.resolved, names, None, True).result(view.winners or ()))
            if not console.interactive:
                return
        playing = view.state == "playing"
