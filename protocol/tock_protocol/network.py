"""How the two ends find each other, and notice that they have lost each other."""

import socket
import sys
from ipaddress import ip_address
from typing import NamedTuple

from tock_protocol.errors import TockError
from tock_protocol.messages import DEFAULT_PORT, PROTOCOL

SERVICE_TYPE = "_tock._tcp.local."

# Among the `features` of a server, while it cannot announce itself or another announces its id.
UNANNOUNCED, DUPLICATED = "unannounced", "duplicated"

# A pulled cable closes nothing. The kernel probes a quiet link and gives up on a mute one;
# the two waits can add up, and stay under 20 s together.
_QUIET_SECONDS = 3
_PROBE_EVERY_SECONDS = 2
_PROBES = 3
_UNANSWERED_SECONDS = 9


class Address(NamedTuple):
    host: str
    port: int

    @property
    def is_loopback(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host.lower() == "localhost"

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """`HOST`, `HOST:PORT`, an IPv6 address, or `[IPv6]:PORT`."""
    host, port = text.strip(), str(DEFAULT_PORT)
    if host.count(":") == 1 or "]:" in host:
        host, _, port = host.rpartition(":")
    host = host.removeprefix("[").removesuffix("]")
    if (
        not host
        or "/" in text
        or not (port.isdecimal() and len(port) < 6 and 0 < int(port) < 65536)
    ):
        raise TockError(
            "'{text}' is not an address. Write it like 192.168.1.20, 192.168.1.20:18018 or "
            "[fd00::1]:18018.",
            text=text,
        )
    return Address(host, int(port))


def service_name(server: str) -> str:
    """Built on the id, since two machines may share a name."""
    return f"{server}.{SERVICE_TYPE}"


def service_text(server: str) -> dict[str, str]:
    return {"id": server, "protocol": str(PROTOCOL)}


def link_options() -> list[tuple[int, int, int]]:
    """Arguments for `setsockopt`. An older system may refuse some, and does without them."""
    by_name = {
        "TCP_NODELAY": 1,
        "TCP_KEEPIDLE": _QUIET_SECONDS,
        "TCP_KEEPALIVE": _QUIET_SECONDS,
        "TCP_KEEPINTVL": _PROBE_EVERY_SECONDS,
        "TCP_KEEPCNT": _PROBES,
        "TCP_USER_TIMEOUT": _UNANSWERED_SECONDS * 1000,
    }
    options = {
        getattr(socket, name): value for name, value in by_name.items() if hasattr(socket, name)
    }
    # Python has no names for TCP_MAXRT and TCP_RXT_CONNDROPTIME, which do as TCP_USER_TIMEOUT.
    if unnamed := {"win32": 5, "darwin": 0x80}.get(sys.platform):
        options[unnamed] = _UNANSWERED_SECONDS
    return [
        (socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1),
        *((socket.IPPROTO_TCP, option, value) for option, value in options.items()),
    ]
