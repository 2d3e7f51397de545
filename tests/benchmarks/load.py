"""What the server costs under load: python -m tests.benchmarks.load (Linux, on loopback).

CPU is the server process's own, user and system, in all its threads. Each table has four clients
that answer at once with a random listed move, so one move is always in flight at each. The store
is a real one, in the system's temporary folder.
"""

import argparse
import operator
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from tests.benchmarks.crowd import Crowd
from tests.benchmarks.processes import cpu_seconds
from tests.support.releases import FIRST_RELEASE, installed

WARM_UP_MOVES_A_TABLE = 10
IDLE_SECONDS = 5
TIMED_MOVES = 1000


def tock(folder):
    return ["tock_server", "serve", "--bind", "127.0.0.1", "--port", "0", "--data", folder]


@contextmanager
def running(module, python=sys.executable):
    command = [python, "-m", *module]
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


def load(tables, moves, rounds, release):
    """The servers take turns, so that all meet the same noise."""
    kinds = {"the release": release, "plain": sys.executable, "TLS": sys.executable}
    with tempfile.TemporaryDirectory() as scratch:
        with ExitStack() as stack:
            servers = {}
            for kind, python in kinds.items():
                pid, port = stack.enter_context(running(tock(Path(scratch, kind)), python))
                crowd = stack.enter_context(closing(Crowd(port, tables, encrypted=kind == "TLS")))
                crowd.play(tables * WARM_UP_MOVES_A_TABLE)
                servers[kind] = pid, crowd
            costs = {kind: [] for kind in kinds}
            for _ in range(rounds):
                for kind, (pid, crowd) in servers.items():
                    costs[kind].append(microseconds_a_move(pid, crowd, moves // rounds))
            before = {kind: cpu_seconds(pid) for kind, (pid, _) in servers.items()}
            time.sleep(IDLE_SECONDS)
            print(f"{tables} tables")
            for kind, (pid, _) in servers.items():
                ratios = list(map(operator.truediv, costs[kind], costs["the release"]))
                print(
                    f"  {kind}: {statistics.median(costs[kind]):.0f} µs of CPU a move, "
                    f"{statistics.median(ratios):.2f} times the release "
                    f"({min(ratios):.2f} to {max(ratios):.2f}); peak {peak_mib(pid):.0f} MiB; "
                    f"idle {cpu_seconds(pid) - before[kind]:.2f} s of CPU in {IDLE_SECONDS} s"
                )
        began = time.perf_counter()
        with running(tock(Path(scratch, "plain"))):
            print(f"  after kill -9, listens in {time.perf_counter() - began:.2f} s")


def latency():
    with (
        tempfile.TemporaryDirectory() as folder,
        running(tock(folder)) as (pid, port),
        closing(Crowd(port, 1)) as crowd,
    ):
        before = cpu_seconds(pid)
        waits = []
        for _ in range(TIMED_MOVES):
            crowd.settle()
            waits.append(crowd.time_a_move() * 1000)
        waits.sort()
        cpu = (cpu_seconds(pid) - before) / TIMED_MOVES * 1e6
    print(
        f"1 table: a move reaches the other three in {statistics.median(waits):.1f} ms (median), "
        f"{waits[TIMED_MOVES * 99 // 100 - 1]:.1f} ms (99 in 100), {waits[-1]:.1f} ms (worst); "
        f"{cpu:.0f} µs of CPU a move"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="*", default=[1000])
    parser.add_argument("--moves", type=int, default=20_000, help="measured, for each server")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--release", help="its Python; by default, one installed from history")
    flags = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    release = flags.release or installed(FIRST_RELEASE)
    for tables in flags.tables:
        load(tables, flags.moves, flags.rounds, release)
    latency()


if __name__ == "__main__":
    main()
