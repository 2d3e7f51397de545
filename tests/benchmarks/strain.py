"""A move at one table, while one address does its worst: python -m tests.benchmarks.strain (Linux).

All is on loopback. The server is made to treat 127.0.0.2 as another machine, so that its limits on
one address apply to the crowd that comes from there. A move is timed from its `act` until the other
three players have its update. The server's CPU over that time is given too, since it is much less
disturbed by whatever else the machine is doing.
"""

import argparse
import multiprocessing
import ssl
import statistics
import sys
import tempfile
import time
from contextlib import closing, suppress
from itertools import count, product
from random import Random

import msgspec
import trio

from tests.benchmarks.crowd import Crowd
from tests.benchmarks.load import peak_mib, running, tock
from tests.support.worst_hands import WORST_HOUSE_RULES
from tock_protocol.framing import frame
from tock_protocol.messages import CLOCK, WIDER_RULES
from tock_server import __main__ as server_program
from tock_server import limits
from tock_server.transport import listening

NEIGHBOUR = "127.0.0.2"
CONNECTIONS = limits.CONNECTIONS_AN_ADDRESS - 8
IDLE_TABLES = 200
WORST_POSITION, _, _WORST = WORST_HOUSE_RULES["every rank splits 6"]
WORST_RULES = _WORST | {"players": 8, "team_size": 4, "options": ["fast-start"]}


class Pushed(msgspec.Struct):
    """Leaves the bulk of a message unread, so that the crowd is cheap to run."""

    type: str
    table: str | None = None
    prompt: msgspec.Raw = msgspec.Raw(b"\xc0")


class Pest:
    def __init__(self, number, stream, shared):
        self.number, self.shared, self._stream = number, shared, stream
        self.prompt = msgspec.Raw(b"\xc0")
        self._buffer = bytearray()

    async def receive(self):
        buffer = self._buffer
        while len(buffer) < (end := 4 + int.from_bytes(buffer[:4], "big")):
            if not (data := await self._stream.receive_some(1 << 20)):
                raise trio.BrokenResourceError
            buffer += data
        message = msgspec.msgpack.decode(bytes(buffer[4:end]), type=Pushed)
        del buffer[:end]
        if message.type == "update":
            self.prompt = message.prompt
        return message

    async def ask(self, kind, **fields):
        return await self.ask_framed(frame({"type": kind, "id": 1, **fields}))

    async def ask_framed(self, framed):
        await self._stream.send_all(framed)
        while (message := await self.receive()).type == "update":
            pass
        return message


LARGEST_FRAME = frame({"type": "ping", "id": 1, "padding": [[0] * 64] * 950})


async def largest_frames(pest):
    await pest.ask_framed(LARGEST_FRAME)


async def listings(pest):
    await pest.ask("tables")


async def passwords(pest):
    await pest.ask("create", password="sesame")
    await pest.ask("leave")


async def worst_previews(pest):
    supposed = {"position": WORST_POSITION, "seat": "a", "rules": WORST_RULES}
    await pest.ask("preview", move="7", suppose=supposed)


async def new_boards(pest):
    """More than the server keeps ready."""
    boards = [*product((12, 14, 16, 18), range(4), (6, 8), ("pieu", "free-home", "no-passing"))]
    squares, entrance, players, option = boards[next(pest.shared["numbers"]) % len(boards)]
    rules = {"squares": squares, "entrance": entrance, "players": players, "options": [option]}
    await pest.ask("start", table=(await pest.ask("create", rules=rules)).table or "")
    await pest.ask("leave")


async def worst_games(pest):
    """As many tables as it may, with the longest lists of moves, hints and logs."""
    if not (table := (await pest.ask("create", rules=WORST_RULES)).table):
        await trio.sleep_forever()
    await pest.ask("join", table=table)
    await pest.ask("start", table=table, level="greedy")
    while True:
        if prompt := msgspec.msgpack.decode(pest.prompt):
            await pest.ask("hint" if pest.number % 4 == 0 else "log")
            move = Random(prompt["id"]).choice(prompt["moves"])["move"]
            await pest.ask("act", prompt=prompt["id"], move=move)
        else:
            await pest.receive()


async def replays(pest):
    await pest.ask("replay" if pest.number % 2 else "record", game=pest.shared["game"])


async def restless_spectators(pest):
    await pest.ask("watch", table=pest.shared["tables"][pest.number % 3])
    for asleep in (True, False):
        await pest.ask("sleep", asleep=asleep)


async def reconnections(_):
    await trio.lowlevel.checkpoint()
    raise trio.BrokenResourceError


def client_hello():
    context, outgoing = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), ssl.MemoryBIO()
    with suppress(ssl.SSLWantReadError):
        context.wrap_bio(ssl.MemoryBIO(), outgoing, server_hostname="tock").do_handshake()
    return outgoing.read()


CLIENT_HELLO = client_hello()


async def handshakes(stream):
    """The server does its half of each, and the pest none."""
    await stream.send_all(CLIENT_HELLO)
    await stream.receive_some()
    raise trio.BrokenResourceError


WAYS = [
    handshakes,
    largest_frames,
    listings,
    passwords,
    worst_previews,
    new_boards,
    worst_games,
    replays,
    restless_spectators,
    reconnections,
]


async def pester(way, port, shared, seconds):
    async def one(number):
        while True:
            with suppress(OSError, trio.BrokenResourceError):
                opened = await trio.open_tcp_stream("127.0.0.1", port, local_address=NEIGHBOUR)
                async with opened as stream:
                    if way is handshakes:
                        await handshakes(stream)
                    pest = Pest(number, stream, shared | {"numbers": numbers})
                    understands = [WIDER_RULES, CLOCK]
                    await pest.ask("hello", protocol=1, name="Pest", understands=understands)
                    while True:
                        await way(pest)

    numbers = count()
    with trio.move_on_after(seconds):
        async with trio.open_nursery() as nursery:
            for number in range(CONNECTIONS):
                nursery.start_soon(one, number)


def finished_game(port):
    with closing(Crowd(port, 1)) as crowd:
        while not crowd.clients[0].finished_game:
            crowd.play(200)
        return crowd.clients[0].finished_game


def measure(way, seconds):
    with (
        tempfile.TemporaryDirectory() as folder,
        running(["tests.benchmarks.strain", *tock(folder)[1:], "--bot-delay", "0"]) as (pid, port),
        closing(Crowd(port, IDLE_TABLES if way is listings else 3)) as idle,
        closing(Crowd(port, 1)) as honest,
    ):
        shared = {"tables": idle.tables, "game": finished_game(port) if way is replays else None}
        crowd = multiprocessing.Process(target=trio.run, args=(pester, way, port, shared, seconds))
        crowd.start()
        server_clock = ~pid << 3 | 2  # as clock_getcpuclockid gives it
        waits, work = [], []
        while crowd.is_alive():
            honest.settle()
            before = time.clock_gettime(server_clock)
            waits.append(honest.time_a_move() * 1000)
            work.append((time.clock_gettime(server_clock) - before) * 1000)
            time.sleep(0.01)
        assert crowd.exitcode == 0
        print(
            f"{way.__name__:20} {spread(waits)}   {spread(work)}   {peak_mib(pid):4.0f}", flush=True
        )


def spread(times):
    times = sorted(times)
    return f"{statistics.median(times):6.1f} {times[len(times) * 99 // 100]:6.1f} {times[-1]:6.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="for each way")
    parser.add_argument("ways", nargs="*", help=", ".join(way.__name__ for way in WAYS))
    flags = parser.parse_args()
    print(f"{'':20} {'ms for a move':>20}   {'ms of server CPU':>20}   peak")
    print(f"{'':20} {'median    99%  worst':>20}   {'median    99%  worst':>20}    MiB")
    for way in WAYS:
        if way.__name__ in flags.ways or not flags.ways:
            measure(way, flags.seconds)


if __name__ == "__main__":
    if sys.argv[1:2] == ["serve"]:
        listening.remote_address = {NEIGHBOUR: NEIGHBOUR}.get
        server_program.main()
    else:
        main()
