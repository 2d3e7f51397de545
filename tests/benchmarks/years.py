"""A store after years of play: python -m tests.benchmarks.years (Linux).

Some games are played, by a client that takes the hint against `normal` bots, and their rows are
copied under new ids. Each game leaves its table and four players behind, the most that one can.
"""

import argparse
import os
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import msgspec
import trio

import tock_client
from tests.benchmarks.load import peak_mib, running, tock
from tock_server.store.folder import FILE_NAME, open_database
from tock_server.store.formats import read_archive
from tock_server.tables.state import Change

TRIES = 7


async def play(port, players):
    async with tock_client.connect("127.0.0.1", port, name="Ada") as client:
        await client.join(await client.create({"players": players}))
        await client.start(level="normal")
        async for prompt in client.prompts():
            await client.act(prompt, (await client.hint()).move)


def fill(folder, games):
    with open_database(folder) as database:
        run = database._writer.execute
        states = [database.table(table) for (table,) in run("SELECT id FROM tables").fetchall()]
        moves = [
            len(read_archive(database._reader, state.game.id).history.seq_gaps) for state in states
        ]
        copies = list(islice(cycle(states), games - len(states)))
        for state in copies:
            game, table = secrets.token_hex(8), secrets.token_hex(5)
            players = [secrets.token_hex(16) for _ in "abcd"]
            run(
                "INSERT INTO finished SELECT ?, archive FROM finished WHERE game = ?",
                (game, state.game.id),
            )
            for player in players:
                run("INSERT INTO played VALUES (?, ?, 'a')", (player, game))
            copy = msgspec.structs.replace(state, id=table)
            database.save([Change(copy, [], [], arrived=set(players))])
    return statistics.mean(moves)


def start(folder, *, cold):
    """Seconds until it listens, and its peak memory."""
    if cold:
        with (folder / FILE_NAME).open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    began = time.perf_counter()
    with running(tock(folder)) as (pid, _):
        return time.perf_counter() - began, peak_mib(pid)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000)
    parser.add_argument("--played", type=int, default=8, help="how many of them are really played")
    parser.add_argument("--players", type=int, default=4)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        empty, full = Path(scratch, "empty"), Path(scratch, "full")
        start(empty, cold=False)
        with running([*tock(full), "--bot-delay", "0"]) as (_, port):
            for _ in range(flags.played):
                trio.run(play, port, flags.players)
        moves, size = fill(full, flags.games), (full / FILE_NAME).stat().st_size
        print(
            f"{flags.games} games of {moves:.0f} moves: {size / 2**20:.0f} MiB, "
            f"{size / flags.games / 1024:.1f} KiB each"
        )
        for cold in (False, True):
            tries = [(*start(empty, cold=cold), *start(full, cold=cold)) for _ in range(TRIES)]
            little, _, much, memory = map(statistics.median, zip(*tries, strict=True))
            print(
                f"{'cold' if cold else 'warm'}: listens in {much:.2f} s, empty in {little:.2f} s: "
                f"{much / little:.2f} times; {memory:.0f} MiB"
            )
        began = time.perf_counter()
        subprocess.run([sys.executable, "-m", "tock_server", "check", "--data", full], check=True)
        print(f"checked in {time.perf_counter() - began:.0f} s")


if __name__ == "__main__":
    main()
