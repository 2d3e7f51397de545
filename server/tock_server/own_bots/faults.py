"""What went wrong in a bot, told to its author without Tock's own frames."""

import sys
import traceback
from collections.abc import Iterable
from pathlib import Path

from tock_protocol.errors import TockError

_OURS = ("tock_server", "tock_protocol")


class BotError(Exception):
    """Plain text, so that it crosses from a worker whatever the bot had raised."""

    def __init__(self, cause: str, trace: str = "") -> None:
        super().__init__(cause, trace)
        self.cause = cause  # one line
        self.trace = trace

    def __str__(self) -> str:
        return self.trace + self.cause


def raised(who: str, error: BaseException) -> BotError:
    told = traceback.TracebackException.from_exception(error)
    told.stack = authors_frames(told.stack)
    summary = f"{type(error).__name__}: {error}".removesuffix(": ").splitlines()[0]
    place = [f" ({Path(at.filename).name}, line {at.lineno})" for at in told.stack[-1:]]
    return BotError(f"{who} raised {summary}{''.join(place)}", "".join(told.format()))


def reported(fault: BotError) -> TockError:
    """Print the traceback, and give the line that ends the program."""
    print(fault.trace, end="", file=sys.stderr)
    return TockError("The bot cannot play: {cause}", cause=fault.cause)


def authors_frames(frames: Iterable[traceback.FrameSummary]) -> traceback.StackSummary:
    return traceback.StackSummary.from_list(
        [frame for frame in frames if not any(map(Path(frame.filename).parts.__contains__, _OURS))]
    )
