"""What the server costs under load: python -m tests.benchmarks.load (Linux, on loopback).

CPU is the server process's own, user and system, in all its threads. Each table has four clients
that answer at once with a random listed move, so one move is always in flight at each. The store
is a real one, in the system's temporary folder.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from tests.benchmarks.crowd import Crowd
from tests.benchmarks.processes import cpu_seconds
from tock_server.transport.listening import allow_many_connections

WARM_UP_MOVES_A_TABLE = 20
IDLE_SECONDS = 5
TIMED_MOVES = 1000

BARE = ["tests.benchmarks.bare_server"]


def tock(folder):
    return ["tock_server", "serve", "--bind", "127.0.0.1", "--port", "0", "--data", folder]


@contextmanager
def running(module):
    command = [sys.executable, "-m", *module]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield server.pid, int(server.stdout.readline().rpartition(b":")[2])
        finally:
            server.kill()


def peak_mib(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def microseconds_a_move(pid, crowd, moves):
    before = cpu_seconds(pid)
    crowd.play(moves)
    return (cpu_seconds(pid) - before) / moves * 1e6


def load(tables, moves, rounds):
    """The two servers take turns, so that both meet the same noise."""
    with tempfile.TemporaryDirectory() as folder:
        with (
            running(BARE) as (bare_pid, bare_port),
            running(tock(folder)) as (pid, port),
            closing(Crowd(bare_port, tables)) as bare_crowd,
            closing(Crowd(port, tables)) as crowd,
        ):
            bare_crowd.play(tables * 4)
            crowd.play(tables * WARM_UP_MOVES_A_TABLE)
            bare, ours = [], []
            for _ in range(rounds):
                bare.append(microseconds_a_move(bare_pid, bare_crowd, moves // rounds))
                ours.append(microseconds_a_move(pid, crowd, moves // rounds))
            ratios = ", ".join(f"{one / other:.2f}" for one, other in zip(ours, bare, strict=True))
            print(
                f"{tables} tables: {statistics.mean(ours):.0f} µs of CPU a move, bare "
                f"{statistics.mean(bare):.0f} µs: {sum(ours) / sum(bare):.2f} times ({ratios})"
            )
            print(f"  peak memory {peak_mib(pid):.0f} MiB, bare {peak_mib(bare_pid):.0f} MiB")
            before = cpu_seconds(pid)
            time.sleep(IDLE_SECONDS)
            idle = cpu_seconds(pid) - before
            print(f"  idle with every client connected: {idle:.2f} s of CPU in {IDLE_SECONDS} s")
        size = sum(file.stat().st_size for file in Path(folder).iterdir()) / 2**20
        began = time.perf_counter()
        with running(tock(folder)):
            waited = time.perf_counter() - began
        print(f"  after kill -9, with a store of {size:.0f} MiB, listens in {waited:.2f} s")


def latency():
    with (
        tempfile.TemporaryDirectory() as folder,
        running(tock(folder)) as (pid, port),
        closing(Crowd(port, 1)) as crowd,
    ):
        before = cpu_seconds(pid)
        waits = sorted(crowd.time_a_move() * 1000 for _ in range(TIMED_MOVES))
        cpu = (cpu_seconds(pid) - before) / TIMED_MOVES * 1e6
    print(
        f"1 table: a move reaches the other three in {statistics.median(waits):.1f} ms (median), "
        f"{waits[TIMED_MOVES * 99 // 100 - 1]:.1f} ms (99 in 100), {waits[-1]:.1f} ms (worst); "
        f"{cpu:.0f} µs of CPU a move"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="*", default=[100, 1000])
    parser.add_argument("--moves", type=int, default=30_000, help="measured, for each server")
    parser.add_argument("--rounds", type=int, default=3)
    flags = parser.parse_args()
    allow_many_connections()
    for tables in flags.tables:
        load(tables, flags.moves, flags.rounds)
    latency()


if __name__ == "__main__":
    main()
