"""The one way by which text goes to standard output, outside the full screen."""

from tock_client.profile.settings import Settings
from tock_client.words.lines import in_ascii
from tock_protocol.text import printable


def as_shown(text: str, settings: Settings) -> str:
    return in_ascii(printable(text)) if settings.ascii else printable(text)


def say(text: str, settings: Settings) -> None:
    print(as_shown(text, settings), flush=True)
