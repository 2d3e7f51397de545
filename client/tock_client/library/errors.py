"""The two ways in which talking to a server can fail."""

from collections.abc import Callable
from contextlib import suppress

from tock_protocol.errors import TockError
from tock_protocol.messages.replies import Error
from tock_protocol.text import printable


class ConnectionLost(TockError):
    """There is no link to the server, or what answers is no Tock server."""


class Refused(TockError):
    """The server said no. `code` is one of the protocol's error codes, or a later one."""

    def __init__(self, error: Error) -> None:
        super().__init__(error.template or "", **(error.values or {}))
        self.code = error.code
        self.message = printable(error.message[:1000])

    def worded(self, translate: Callable[[str], str]) -> str:
        # A template from the wire is only ever a key into our own translations.
        if self.template and translate(self.template) != self.template:
            with suppress(KeyError):
                return super().worded(translate)
        return self.message
