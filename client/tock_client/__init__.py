"""Play Tock from Python: find a host, sit down, and answer prompts. See docs/library.md.

The names in `__all__` are public. Every other name and submodule is private.
"""

import importlib
from typing import TYPE_CHECKING

from tock_client.library.errors import ConnectionLost, Refused
from tock_protocol.errors import TockError
from tock_protocol.messages.replies import TableInfo
from tock_protocol.messages.update import Prompt, Update, View

if TYPE_CHECKING:
    from tock_client.library.client import Client, connect
    from tock_client.library.discovery import Host, find_hosts
else:
    # These take trio, which is slow to import and which `tock stats` and `tock rules` do without.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'tock_client' has no attribute '{name}'")
        module = "client" if name in ("Client", "connect") else "discovery"
        return getattr(importlib.import_module(f"tock_client.library.{module}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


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
