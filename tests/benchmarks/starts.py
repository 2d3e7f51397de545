"""How quickly `tock` starts beside Tock 1.0: `python -m tests.benchmarks.starts`, as root on Linux.

Both are installed from history, so only what is committed counts. They take turns, each on a
private LAN of its own.
"""

import argparse
import contextlib
import operator
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from tests.benchmarks.client import thousand_records, timed, until_shown
from tests.support.lan import Lan
from tests.support.programs import TOCK, InTerminal, run
from tests.support.releases import FIRST_RELEASE, ROOT, installed


def starts(scratch, lan):
    """Seconds, by what was waited for."""
    at = {"prefix": lan.on(2), "home": scratch / "guest"}
    yield "the home screen", until_shown("Hello", "--name", "Léa", "--lang", "en", **at)
    yield "tock stats", timed(lambda: run("stats", home=scratch.parent / "records"))
    yield "a dealt hand", until_shown("EXCHANGE", "play", home=scratch / "solo")
    time.sleep(1)  # its server stops
    host = InTerminal("host", home=scratch / "host", prefix=lan.on(1))
    host.expect("Start the game")
    time.sleep(2.5)  # it is announced
    yield "tock list", timed(lambda: run("list", **at))
    yield "tock join", until_shown("Waiting", "join", **at)
    host.kill()
    time.sleep(1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--commit", default="HEAD", help=f"{FIRST_RELEASE} measures the noise")
    flags = parser.parse_args()
    name = ["git", "-C", ROOT, "rev-parse", "--short", flags.commit]
    pythons = installed(FIRST_RELEASE), installed(subprocess.check_output(name, text=True).strip())
    seconds = {}
    # Outside the checkout, whose packages would be found first.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        thousand_records(Path(folder) / "records")
        for number in range(flags.rounds):
            for turn in (0, 1) if number % 2 else (1, 0):
                TOCK[0] = pythons[turn]
                with contextlib.closing(Lan(2)) as lan:
                    for what, taken in starts(Path(tempfile.mkdtemp(dir=folder)), lan):
                        seconds.setdefault(what, ([], []))[turn].append(taken)
    for what, (old, new) in seconds.items():
        low, middle, high = statistics.quantiles(map(operator.truediv, new, old))
        before, now = (statistics.median(taken) * 1000 for taken in (old, new))
        print(f"{what}: {before:.0f} and {now:.0f} ms, {middle:.2f} ({low:.2f} to {high:.2f})")


if __name__ == "__main__":
    main()
