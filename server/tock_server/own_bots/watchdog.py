"""Inside a worker: ends it when a bot hangs, and leaves word of where it hung or crashed."""

import faulthandler
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import TextIO, TypeVar

from tock_server.own_bots.faults import BotError, authors_frames

T = TypeVar("T")

_FRAME = re.compile(r'File "(.*)", line (\d+) in (.*)')

_report: TextIO | None = None


def watched(report: Path, work: Callable[[], T]) -> T:
    global _report
    with report.open("w", encoding="utf-8") as _report:
        faulthandler.enable(_report, all_threads=False)
        try:
            return work()
        finally:
            faulthandler.disable()
            _report = None


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """It holds even in a call that no exception can interrupt. 0 is no limit."""
    if seconds and _report:
        faulthandler.dump_traceback_later(seconds, file=_report, exit=True)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


def read_report(report: Path) -> BotError:
    """In the parent, once the worker has died. The main thread comes last, innermost first."""
    text = report.read_text("utf-8") if report.exists() else ""
    frames = [
        traceback.FrameSummary(_unescaped(file), int(line), _unescaped(name))
        for file, line, name in _FRAME.findall(text.rpartition("most recent call first")[2])
    ]
    inside = takewhile(lambda frame: Path(frame.filename).parent.name != "own_bots", frames)
    if trace := "".join(authors_frames([*inside][::-1]).format()):
        trace = f"Traceback (most recent call last):\n{trace}"
    if late := re.match(r"Timeout \((\d+):(\d+):([\d.]+)\)", text):
        seconds = int(late[1]) * 3600 + int(late[2]) * 60 + float(late[3])
        return BotError(f"A bot was still busy after {seconds:g} s.", trace)
    return BotError("A bot ended its process.", trace)


def _unescaped(text: str) -> str:
    """faulthandler writes `é` as `\\xe9`."""
    return re.sub(
        r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4}))", lambda m: chr(int(m[1] or m[2], 16)), text
    )
