"""Play Tock from Python: find a host, sit down, and answer prompts. See docs/library.md.

The names in `__all__` are public. Every other name and submodule is private.
"""

from tock_client.client import Client, connect
from tock_client.discovery import Host, find_hosts
from tock_client.errors import ConnectionLost, Refused
from tock_protocol.errors import TockError
from tock_protocol.messages.replies import TableInfo
from tock_protocol.messages.update import Prompt, Update, View

__all__ = [
    "Client",
    "ConnectionLost",
    "Host",
    "Prompt",
    "Refused",
    "TableInfo",
    "TockError",
    "Update",
    "View",
    "connect",
    "find_hosts",
]
