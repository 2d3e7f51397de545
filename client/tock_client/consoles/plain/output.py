"""The standard streams: what they can do, and the one way to print outside the full screen."""

import io
import sys
from typing import TextIO

from tock_client.profile.settings import Settings
from tock_client.words.in_ascii import in_ascii
from tock_protocol.text import printable


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    # Windows says that NUL is one too, but opens it as a file.
    unbuffered = getattr(stream.buffer, "raw", stream.buffer)
    return sys.platform != "win32" or not isinstance(unbuffered, io.FileIO)


def has_the_signs() -> bool:
    """Whether the output's encoding has borders and suits."""
    return sys.stdout is None or b"?" not in "╭♠".encode(sys.stdout.encoding, "replace")


def as_shown(text: str, settings: Settings) -> str:
    return in_ascii(printable(text)) if settings.ascii else printable(text)


def say(text: str, settings: Settings) -> None:
    print(as_shown(text, settings), flush=True)
