"""Starting a child. This loads at once, so a server can be started before the flags are read."""

import subprocess
import sys
from typing import Any

SERVER = (sys.executable, "-P", "-m", "tock_server")

# So that Ctrl-C reaches only the player's program.
APART: dict[str, Any]
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    APART = {"start_new_session": True}

_started_ahead: list[subprocess.Popen[bytes]] = []


def start_server_ahead() -> None:
    """If no table comes to need it, it ends with this program, having touched nothing."""
    _started_ahead.append(idle_server())


def idle_server() -> subprocess.Popen[bytes]:
    """It loads, and then waits for its `Orders` on standard input."""
    if _started_ahead:
        return _started_ahead.pop()
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    return subprocess.Popen([*SERVER, "child"], stdin=pipe, stdout=pipe, stderr=nowhere, **APART)
