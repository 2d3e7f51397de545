"""Play Tock from Python: find a host, sit down, and answer prompts. See docs/library.md.

The names in `__all__` are public. Every other name and submodule is private.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tock_client.library.client import Client, connect
    from tock_client.library.discovery import Host, find_hosts
    from tock_client.library.errors import ConnectionLost, Refused, Untrusted
    from tock_protocol.errors import TockError
    from tock_protocol.messages.replies import TableInfo
    from tock_protocol.messages.update import Prompt, Update, View
else:
    # Each is imported when first used, since `tock` draws its home screen without any of them.
    _HOMES = {
        "tock_client.library.client": ("Client", "connect"),
        "tock_client.library.discovery": ("Host", "find_hosts"),
        "tock_client.library.errors": ("ConnectionLost", "Refused", "Untrusted"),
        "tock_protocol.errors": ("TockError",),
        "tock_protocol.messages.replies": ("TableInfo",),
        "tock_protocol.messages.update": ("Prompt", "Update", "View"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(importlib.import_module(module), name)
        raise AttributeError(f"module 'tock_client' has no attribute '{name}'")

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
    "Untrusted",
    "Update",
    "View",
    "connect",
    "find_hosts",
]
