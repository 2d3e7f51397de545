"""A whole server inside the test's process, on a mock clock, with a real store.

Its loop runs in a thread of its own, and is left with nothing to do after each step of a test.
"""

import queue
import secrets
import socket
import threading
from contextlib import ExitStack, contextmanager
from random import Random

import msgspec
import pytest
import trio
import trio.testing

from tests.support.guests import Remote, Room
from tock_protocol.board import COLOUR_OF
from tock_server.coach.review import page_of
from tock_server.sessions.session import Session, Sessions
from tock_server.store.database import Database
from tock_server.store.folder import open_database
from tock_server.store.store import Store
from tock_server.tables.open_tables import OpenTables
from tock_server.tables.reviewer import Reviewer
from tock_server.tables.services import Services, dice_for
from tock_server.tables.shares import Shares
from tock_server.tables.state import Change
from tock_server.tables.thinking import Thinker
from tock_server.transport.backlog import Backlogs
from tock_server.transport.connection import Connection
from tock_server.transport.direct_stream import DirectStream

BOT_DELAY = 1
GRACE = 60


class ThinkerOnTheLoop(Thinker):
    async def run(self, think, sight, dice):
        return think(sight, dice)


class ReviewerOnTheLoop(Reviewer):
    def __init__(self, gate):
        super().__init__()
        self._gate = gate

    async def work(self, workers, content, which):
        await self._gate.passed()
        return page_of(content, which)


class Gate:
    """Holds up whatever passes through it, while it is shut."""

    def __init__(self, club):
        self._club = club
        self._opened = None

    async def passed(self):
        await trio.lowlevel.checkpoint()
        if self._opened is not None:
            await self._opened.wait()

    @contextmanager
    def shut(self):
        self._opened = trio.Event()
        yield
        self._club.settle()
        opened, self._opened = self._opened, None
        self._club.do(opened.set)


class Club(Room):
    def __init__(self, folder, dice=None):
        super().__init__()
        self.folder = folder
        self.dice = dice or dice_for(1)
        self.thinker = ThinkerOnTheLoop()
        self.writes, self.reviews = Gate(self), Gate(self)
        self._clock = trio.testing.MockClock()
        self.start()

    def start(self):
        self._files = ExitStack()
        self.database = self._files.enter_context(open_database(self.folder))
        self.sql = self.database._writer.execute
        self.sql("PRAGMA synchronous = OFF")
        started = queue.Queue()
        self._thread = threading.Thread(
            target=lambda: trio.run(self._serve, started, clock=self._clock), daemon=True
        )
        self._thread.start()
        self._token = started.get(timeout=30)

    async def _serve(self, started):
        store = Store(self.database, self._off_loop)
        async with trio.open_nursery() as self._nursery:
            shares, now = Shares(self._off_loop), self._clock.current_time
            reviewer = ReviewerOnTheLoop(self.reviews)
            self._nursery.start_soon(reviewer.run)
            services = Services(
                store, self.thinker, self.dice, False, BOT_DELAY, GRACE, shares, now, reviewer
            )
            self.open_tables = OpenTables(services, self._nursery)
            self.open_tables.load(await store.read(Database.unfinished_tables))
            self.backlogs = Backlogs(self._nursery)
            self.sessions = Sessions(self.open_tables, store)
            started.put(trio.lowlevel.current_trio_token())
            await store.run()

    async def _off_loop(self, work, *arguments):
        await trio.lowlevel.checkpoint()
        if work == self.database.save:
            await self.writes.passed()
        return work(*arguments)

    def crash(self):
        """Nothing more is stored, and nobody is told."""
        trio.from_thread.run_sync(self._nursery.cancel_scope.cancel, trio_token=self._token)
        self._thread.join()
        self._files.close()
        for guest in self.guests:
            guest.hang_up()

    def restart(self, *returning):
        self.crash()
        self.start()
        for guest in returning:
            guest.come_back()

    def close(self):
        if self._thread.is_alive():
            self.crash()

    def dial(self, address):
        ours, theirs = socket.socketpair()

        def accept():
            connection = Connection(DirectStream(theirs), self.backlogs)
            self._nursery.start_soon(Session(self.sessions, connection, address).run)

        trio.from_thread.run_sync(accept, trio_token=self._token)
        return ours

    def do(self, action, *arguments):
        trio.from_thread.run_sync(action, *arguments, trio_token=self._token)
        self.settle()

    def settle(self):
        came = [True]
        while any(came):
            trio.from_thread.run(trio.testing.wait_all_tasks_blocked, trio_token=self._token)
            readers = [guest for guest in self.guests if guest.connected and guest.reads]
            came = [guest.read(wait=False) for guest in readers]

    def wait(self, seconds):
        """One jump of the clock, so a bot makes at most one move."""
        self.do(self._clock.jump, seconds)

    def state(self, guest):
        return self.open_tables.tables[guest.table].state

    def everything(self):
        kept = ("tables", "players", "history", "finished", "played")
        return (
            super().everything(),
            [msgspec.msgpack.encode(table.state) for table in self.open_tables.tables.values()],
            [self.sql(f"SELECT * FROM {name}").fetchall() for name in kept],
        )

    @contextmanager
    def read_only_disk(self):
        self.sql("PRAGMA query_only = ON")
        yield
        self.sql("PRAGMA query_only = OFF")

    def rewrite(self, guest, change):
        """Put another state in the store, and restart. Whoever was connected comes back."""
        present = [other for other in self.guests if other.connected]
        self.database.save([Change(change(self.state(guest)), [], [])])
        self.restart(*present)

    def bring_to_the_last_move(self, guest, seat="a"):
        """That seat holds an ace, and wins with it."""

        def nearly_won(state):
            rules, board = state.resolved, state.resolved.board
            pawns = {mate: [f"{mate}h{n}" for n in "1234"] for mate in rules.team_of(seat)}
            pawns[seat][0] = board.squares[board.entrance[COLOUR_OF[seat]]]
            snapshot = msgspec.structs.replace(
                state.snapshot,
                position="/".join(
                    ",".join(pawns.get(side, "-" if side in rules.seats else "x"))
                    for side in "abcdefgh"[: rules.sides]
                ),
                hands=state.snapshot.hands | {seat: ("AS",)},
                givers=(),
                turn=seat,
            )
            prompt = state.last_prompt + 1
            return msgspec.structs.replace(
                state, snapshot=snapshot, prompts={seat: prompt}, last_prompt=prompt
            )

        self.rewrite(guest, nearly_won)

    def finish(self, guest):
        self.bring_to_the_last_move(guest, guest.view["seat"])
        win(guest)


def win(guest):
    [move] = [listed["move"] for listed in guest.prompt["moves"] if listed["move"].endswith("h1")]
    guest.ok("act", prompt=guest.prompt["id"], move=move)


@pytest.fixture
def clubs(tmp_path, monkeypatch):
    """Opens clubs, one after another, that give out the same ids and tokens."""
    opened = []

    def open_club(folder=None, dice=None):
        identities = Random(0)
        monkeypatch.setattr(secrets, "token_hex", lambda size: identities.randbytes(size).hex())
        opened.append(Club(folder or tmp_path / f"club-{len(opened)}", dice))
        return opened[-1]

    yield open_club
    for club in opened:
        club.close()


@pytest.fixture
def club(clubs):
    return clubs()


@pytest.fixture
def remote(serve):
    """Starts a real server, as `serve` does, with a room for its guests."""
    rooms = []

    def start(*flags, **settings):
        rooms.append(Remote(serve(*flags, **settings)))
        return rooms[-1]

    yield start
    for room in rooms:
        room.close()
