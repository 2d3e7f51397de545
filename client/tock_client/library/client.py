"""The client library's front: a method for each request, and the updates as they come."""

from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, TypeAlias

import msgspec

from tock_client.library.errors import Refused
from tock_client.library.inbox import Inbox
from tock_client.library.link import Encryption, Link
from tock_client.library.tasks import background
from tock_protocol.errors import TockError, checked_name
from tock_protocol.fingerprints import checked_fingerprint
from tock_protocol.messages import DEFAULT_PORT, PROTOCOL, replies
from tock_protocol.messages import requests as ask
from tock_protocol.messages.moments import Moment
from tock_protocol.messages.replies import Ok, TableInfo
from tock_protocol.messages.review import Retry, ReviewPage
from tock_protocol.messages.update import Prompt, Update, View
from tock_protocol.network import Address
from tock_protocol.rules.model import RuleSet

# The keys of a house-rules file, or the `rules` of a view or a listed table.
AnyRules: TypeAlias = Mapping[str, Any] | RuleSet

_MOST_RECORD_PAGES = 64
_NO_TABLE = "You are at no table."  # in the server's words


@asynccontextmanager
async def connect(
    address: str,
    port: int = DEFAULT_PORT,
    *,
    name: str,
    token: str | None = None,
    server_id: str | None = None,
    reconnect: bool = True,
    on_connection_change: Callable[[bool], None] | None = None,
    understands: Iterable[str] = (),
    program: bool = False,
    encrypt: bool = False,
    fingerprint: str | None = None,
) -> AsyncIterator["Client"]:
    """Connect and say hello. With the `token` of an earlier client, return to its table.

    After a drop the client connects again by itself, unless `reconnect` is false, and looks for
    the server on the LAN if it has moved. `on_connection_change` is told whether the link is up
    each time that changes. Leaving the block only disconnects: the seat is kept.

    With `encrypt`, the link is inside TLS if the server has it. With the `fingerprint` of an
    earlier client, it is inside TLS under that very certificate, or `Untrusted` is raised.
    """
    hello = ask.Hello(PROTOCOL, checked_name(name), token, server_id, id=0)
    hello.understands = tuple(understands) or None
    hello.program = program or None
    expected = None if fingerprint is None else checked_fingerprint(fingerprint)
    encryption = Encryption(encrypt or expected is not None, expected)
    client = Client(Address(address, port), hello, encryption, on_connection_change)
    await client._link.open()
    async with background() as nursery:
        nursery.start_soon(partial(client._link.run, reconnect=reconnect))
        yield client


class Client:
    """One player on one server, as `connect` gives it. A refusal raises `Refused`."""

    def __init__(
        self,
        address: Address,
        hello: ask.Hello,
        encryption: Encryption,
        on_connection_change: Callable[[bool], None] | None,
    ) -> None:
        self._inbox = Inbox(lambda: self.failure)
        self._link = Link(address, hello, encryption, self._inbox.add, self._link_changed)
        self._on_connection_change = on_connection_change
        self._was_connected = True

    @property
    def server_id(self) -> str:
        """The server's lasting id."""
        return self._link.welcome.server

    @property
    def token(self) -> str:
        """Keep it, and keep it secret, to come back from another process."""
        return self._link.welcome.token

    @property
    def fingerprint(self) -> str | None:
        """That of the server's certificate, or None if the link is not encrypted."""
        return self._link.encryption.fingerprint

    @property
    def name(self) -> str:
        return self._link.hello.name

    @property
    def address(self) -> Address:
        """Where the server last answered, which changes if it is found again elsewhere."""
        return self._link.address

    @property
    def addresses(self) -> tuple[str, ...]:
        """Where the server says that other machines can reach it."""
        return self._link.welcome.addresses

    @property
    def features(self) -> tuple[str, ...]:
        return self._link.welcome.features

    @property
    def levels(self) -> tuple[str, ...]:
        """The bots that this server can seat."""
        return self._link.welcome.levels

    @property
    def records(self) -> tuple[str, ...]:
        """The ids of this player's latest finished games, when the link last came up."""
        return self._link.welcome.records

    @property
    def damaged(self) -> bool:
        """Whether this player is at a table that the server cannot read from its store."""
        return self._link.welcome.damaged

    @property
    def table(self) -> str | None:
        return self._link.table

    @property
    def view(self) -> View | None:
        """The latest one received."""
        return latest.view if (latest := self._inbox.latest) else None

    @property
    def connected(self) -> bool:
        return self._link.connected

    @property
    def failure(self) -> TockError | None:
        """Why the link has ended for good, once it has."""
        return self._link.failure

    async def updates(self) -> AsyncIterator[Update]:
        """Each update once, in order. Raises when the link has ended for good."""
        while True:
            yield await self._inbox.next()

    def prompts(self) -> AsyncIterator[Prompt]:
        """Each open prompt once, until a game ends. It reads `updates` for you."""
        return self._inbox.prompts()

    async def act(self, prompt: Prompt, move: str) -> None:
        """Answer a prompt, once, even across a drop. A withdrawn prompt is let go."""
        try:
            await self._link.ask(ask.Act(prompt.id, move, id=0), Ok, repeatable=True)
        except Refused as refusal:
            if refusal.code != "stale_prompt":
                raise

    async def tables(self) -> list[TableInfo]:
        return list(
            (await self._link.ask(ask.Tables(id=0), replies.TableList, repeatable=True)).tables
        )

    async def create(
        self,
        rules: AnyRules | None = None,
        *,
        name: str | None = None,
        password: str | None = None,
        hints: bool = True,
        take_back: bool = False,
        best_of: int = 0,
        clock: int = 0,
    ) -> str:
        """Open a table and own it. `rules` has the keys of a house-rules file."""
        request = ask.Create(
            _as_written(rules or {}), name, password, hints, take_back, best_of, clock, id=0
        )
        self._link.table = table = (await self._link.ask(request, replies.Created)).table
        return table

    async def join(
        self, table: str, *, seat: str | None = None, password: str | None = None
    ) -> str:
        """Take a seat, or change seats in the lobby. Returns the seat."""
        seated = await self._link.ask(ask.Join(table, seat, password, id=0), replies.Seated)
        self._link.table = table
        return seated.seat

    async def watch(self, table: str, *, password: str | None = None) -> None:
        await self._link.ask(ask.Watch(table, password, id=0), Ok)
        self._link.table = table

    async def leave(self) -> None:
        """Give up the seat. In a game, a bot takes it."""
        await self._part(ask.Leave(id=0))

    async def rename(self, name: str) -> None:
        await self._link.ask(ask.Rename(name := checked_name(name), id=0), Ok)
        self._link.hello.name = name

    async def pause(self, paused: bool = True) -> None:
        await self._link.ask(ask.Pause(paused, id=0), Ok)

    async def sleep(self, asleep: bool = True) -> None:
        """Say that the player is not looking, or is again. It holds across a drop."""
        self._link.hello.asleep = asleep or None
        await self._link.ask(ask.Sleep(asleep, id=0), Ok, repeatable=True)

    async def ask_seat(self, seat: str | None) -> None:
        """As a spectator, ask the owner for a seat. `None` withdraws the asking."""
        await self._link.ask(ask.AskSeat(seat, id=0), Ok)

    async def take_back(self, prompt: int | None = None) -> None:
        """With the `take_back` of a view, take back that move and no other."""
        await self._link.ask(ask.TakeBack(prompt, id=0), Ok)

    async def nudge(self) -> None:
        await self._link.ask(ask.Nudge(id=0), Ok)

    async def preview(
        self,
        move: str,
        *,
        position: str | None = None,
        seat: str = "a",
        rules: AnyRules | None = None,
    ) -> replies.Previewed:
        """How a card, or a card and its first parts, can go on; or why it cannot.

        With a `position`, it asks about that `seat` under those `rules`, and needs no table.
        """
        supposed = (
            None if position is None else ask.Supposed(position, seat, _as_written(rules or {}))
        )
        request = ask.Preview(move, supposed, id=0)
        return await self._link.ask(request, replies.Previewed, repeatable=True)

    async def hint(self) -> replies.Hinted:
        return await self._link.ask(ask.Hint(id=0), replies.Hinted)

    async def log(self) -> replies.Logged:
        """The events of the game so far."""
        return await self._link.ask(ask.Log(id=0), replies.Logged, repeatable=True)

    async def record(self, game: str | None = None, *, format: int = 1) -> str:
        """The text of a finished game's `*.tock` file; by default, that of this table's game."""
        text = ""
        for page in range(_MOST_RECORD_PAGES):
            part = await self._link.ask(ask.GetRecord(game, page, format, id=0), replies.Recorded)
            text += part.text
            if not part.more:
                return text
        raise TockError("The server's record of this game has no end.")

    async def replay(self, game: str | None = None) -> list[Moment]:
        """Every event of a finished game, with the hands; by default, of this table's game."""
        moments: list[Moment] = []
        for page in range(_MOST_RECORD_PAGES):
            part = await self._link.ask(ask.Replay(game, page, id=0), replies.Replayed)
            moments += part.moments
            if not part.more:
                return moments
        raise TockError("The server's record of this game has no end.")

    async def review(
        self, game: str, page: int = 0, *, retry: tuple[int, str] | None = None
    ) -> ReviewPage:
        """A page of the review of this table's finished game.

        `retry` is a decision's number and a move, to be judged in place of the one made.
        """
        request = ask.Review(game, page, Retry(*retry) if retry else None, id=0)
        return (await self._link.ask(request, replies.Reviewed, repeatable=True)).review

    # For the table's owner

    async def add_bot(self, level: str | None = None, *, seat: str | None = None) -> str:
        """Seat a bot or, on the seat of a player who is away, have one stand in now."""
        request = ask.AddBot(self._own_table, seat, level, id=0)
        return (await self._link.ask(request, replies.Seated)).seat

    async def remove(self, seat: str) -> None:
        await self._link.ask(ask.Remove(self._own_table, seat, id=0), Ok)

    async def give_seat(self, seat: str, spectator: str) -> None:
        await self._link.ask(ask.GiveSeat(self._own_table, seat, spectator, id=0), Ok)

    async def decline_seat(self, spectator: str) -> None:
        await self._link.ask(ask.DeclineSeat(self._own_table, spectator, id=0), Ok)

    async def swap_seats(self, seat: str, other: str) -> None:
        await self._link.ask(ask.SwapSeats(self._own_table, seat, other, id=0), Ok)

    async def draw_teams(self) -> None:
        await self._link.ask(ask.DrawTeams(self._own_table, id=0), Ok)

    async def move_for(self, seat: str) -> None:
        """Have a bot make one move for a seat of `view.overdue`."""
        await self._link.ask(ask.MoveFor(self._own_table, seat, id=0), Ok)

    async def configure(
        self,
        rules: AnyRules | None = None,
        *,
        name: str | None = None,
        hints: bool | None = None,
        take_back: bool | None = None,
        best_of: int | None = None,
        clock: int | None = None,
    ) -> None:
        changed = None if rules is None else _as_written(rules)
        request = ask.Configure(
            self._own_table, changed, name, hints, take_back, best_of, clock, id=0
        )
        await self._link.ask(request, Ok)

    async def start(self, *, dealer: str | None = None, level: str | None = None) -> None:
        """Start the game, or the next one. Bots of this `level` take the free seats."""
        await self._link.ask(ask.Start(self._own_table, dealer, level, id=0), Ok)

    async def reopen(self) -> None:
        """Take a finished table back to its lobby."""
        await self._link.ask(ask.Reopen(self._own_table, id=0), Ok)

    async def close_table(self) -> None:
        """End the table for everyone. An unfinished game is deleted."""
        await self._part(ask.Close(self._own_table, id=0))

    @property
    def _own_table(self) -> str:
        if self.table is None:
            raise Refused(replies.Error(None, "not_allowed", _NO_TABLE, _NO_TABLE))
        return self.table

    async def _part(self, request: ask.Request) -> None:
        await self._link.ask(request, Ok)
        self._link.table = None
        self._inbox.clear()

    def _link_changed(self) -> None:
        self._inbox.wake()
        if self._on_connection_change and self.connected != self._was_connected:
            self._was_connected = self.connected
            self._on_connection_change(self.connected)


def _as_written(rules: AnyRules) -> ask.RulesAsWritten:
    return dict(msgspec.to_builtins(rules) if isinstance(rules, RuleSet) else rules)
