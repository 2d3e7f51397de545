"""How quickly `tock` answers: `python -m tests.benchmarks.client`, as root on Linux.

Whatever browses the network runs in network namespaces of its own.
"""

import compileall
import statistics
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from tests.benchmarks.processes import cpu_seconds
from tests.support.lan import Lan
from tests.support.programs import InTerminal, Piped, run
from tests.support.translations import PACKAGES, ROOT
from tock_protocol.record.reading import read_record
from tock_protocol.record.writing import write_record

RUNS = 7
RECORD = Path(__file__).parents[1] / "data" / "format-1.tock"


def report(what, seconds, target):
    middle, worst = statistics.median(seconds) * 1000, max(seconds) * 1000
    print(f"{what}: median {middle:.0f} ms, worst {worst:.0f} ms (target {target} ms)")


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def until_shown(text, *words, **others):
    """Up to the arrival of the text, before the slow terminal of the tests has drawn it."""
    began = time.perf_counter()
    tock = InTerminal(*words, **others)
    tock.expect(text)
    taken = next(moment for moment, size in tock.arrivals if text.encode() in tock.output[:size])
    taken -= began
    tock.kill()
    return taken


def redraws(home, size):
    """From a key's byte going in to the first byte of the new picture, which is written whole."""
    tock = InTerminal("play", "--players", "8", "--option", "fast-start", home=home, size=size)
    tock.expect("EXCHANGE")
    time.sleep(4)  # the bots give their cards
    seconds = []
    for _ in range(200):
        tock.wait_until(lambda: True)
        began = time.perf_counter()
        tock.press("right")
        tock.wait_for_output()
        seconds.append(time.perf_counter() - began)
        time.sleep(0.03)
    idle = cpu_seconds(tock.process.pid)
    time.sleep(10)
    print(f"idle client at a table: {(cpu_seconds(tock.process.pid) - idle) * 10:.1f}% of a core")
    tock.kill()
    return seconds


def thousand_records(home):
    record = read_record(RECORD.read_bytes())
    (home / "records").mkdir(parents=True)
    for number in range(1000):
        copy = replace(record, heading=replace(record.heading, game=str(number)))
        (home / "records" / f"{number}.tock").write_text(write_record(copy), "utf-8")


def main(scratch, lan):
    home, alone = scratch / "home", {"prefix": lan.on(2), "home": scratch / "guest"}
    for language, greeting in (("en", "Hello"), ("fr", "Bonjour")):
        words = (greeting, "--name", "Léa", "--lang", language)
        report(f"home screen, {language}", [until_shown(*words, **alone) for _ in range(RUNS)], 500)
    dealt = [until_shown("EXCHANGE", "play", home=scratch / str(n)) for n in range(RUNS)]
    report("a dealt hand", dealt, 1500)
    for size in ((80, 24), (120, 40)):
        report(f"a key redrawn, board for eight, {size[0]}×{size[1]}", redraws(home, size), 16)

    host = Piped("host", home=scratch / "host", prefix=lan.on(1))
    host.expect("1. Start")
    time.sleep(2)
    report("tock list", [timed(lambda: run("list", **alone)) for _ in range(RUNS)], 2000)
    guests = [{"prefix": lan.on(2), "home": scratch / f"guest {n}"} for n in range(3)]
    report("tock join, to the lobby", [until_shown("Waiting", "join", **g) for g in guests], 2000)
    host.kill()

    thousand_records(home)
    counted = [timed(lambda: run("stats", home=home)) for _ in range(RUNS)]
    report("tock stats, 1,000 records", counted, 1000)


if __name__ == "__main__":
    for package in PACKAGES:
        compileall.compile_dir(ROOT / package, quiet=1)  # as an installed copy is
    network = Lan(2)
    try:
        with tempfile.TemporaryDirectory() as folder:
            main(Path(folder), network)
    finally:
        network.close()
