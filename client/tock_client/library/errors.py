"""The ways in which talking to a server can fail."""

import platform
from collections.abc import Callable
from contextlib import suppress

from tock_protocol.errors import N_, TockError
from tock_protocol.fingerprints import short_code
from tock_protocol.messages.replies import Error
from tock_protocol.network import Address
from tock_protocol.text import printable


class ConnectionLost(TockError):
    """There is no link to the server, or what answers is no Tock server."""


class Untrusted(ConnectionLost):
    """The server has not shown the certificate expected of it, so it has been sent no secret.

    `fingerprint` is that of the one that it did show, or None if it does not encrypt.
    """

    def __init__(self, address: Address, expected: str, fingerprint: str | None) -> None:
        changed = N_(
            "The server at {address} had the code {before}, and now has {now}. It may be an "
            "impostor."
        )
        in_the_clear = N_(
            "The server at {address} used to encrypt, and no longer does. It may be an impostor."
        )
        codes = {"before": short_code(expected), "now": short_code(fingerprint or "")}
        super().__init__(changed if fingerprint else in_the_clear, address=address, **codes)
        self.fingerprint = fingerprint


class Refused(TockError):
    """The server said no. `code` is one of the protocol's error codes, or a later one."""

    def __init__(self, error: Error) -> None:
        super().__init__(error.template or "", **(error.values or {}))
        self.code = error.code
        self.message = printable(error.message)

    def worded(self, translate: Callable[[str], str]) -> str:
        # A template from the wire is only ever a key into our own translations.
        if self.template and translate(self.template) != self.template:
            with suppress(KeyError):
                return super().worded(translate)
        return self.message


def may_be_denied_the_network() -> bool:
    """macOS can keep a program from the whole LAN, and does not tell it so."""
    return platform.system() == "Darwin"


def lost(address: Address) -> ConnectionLost:
    return ConnectionLost("The connection to {address} was lost.", address=address)


def no_answer(address: Address) -> ConnectionLost:
    if may_be_denied_the_network() and not address.is_loopback:
        return ConnectionLost(
            "No Tock server answers at {address}. Check that address and the host's firewall, and "
            "that your terminal is allowed in System Settings, Privacy & Security, Local Network.",
            address=address,
        )
    return ConnectionLost(
        "No Tock server answers at {address}. Check the address shown in the host's lobby, and "
        "that the host's firewall lets in TCP port {port}.",
        address=address,
        port=address.port,
    )
