"""The page's process, beside a host's screen. It can neither slow that screen nor take it down.

The host listens and hands the socket over. So the lobby has the address at once, and a browser
that comes while the child is loading only waits.
"""

import errno
import os
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import trio

from tock_client.flows.servers import Running
from tock_client.launch.processes import APART
from tock_protocol.errors import TockError

_RESTART_SECONDS = 1
_BACKLOG = 256


def listen_for_browsers(bind: str, port: int, *, or_any_port: bool) -> socket.socket:
    family = socket.AF_INET6 if ":" in bind else socket.AF_INET
    try:
        return socket.create_server((bind, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        if or_any_port and port:
            return listen_for_browsers(bind, 0, or_any_port=False)
        if error.errno == errno.EADDRINUSE:
            raise TockError(
                "Port {port} is busy. Choose another for the page.", port=port
            ) from None
        raise TockError(
            "The page cannot be served there: {cause}", cause=error.strerror or error
        ) from None


async def keep_page_up(listener: socket.socket, server: Running, home: Path) -> NoReturn:
    command = [sys.executable, "-P", "-m", "tock_client.launch.web", str(server.address)]
    command += [server.server, server.fingerprint or ""]
    handed = () if sys.platform == "win32" else (listener.fileno(),)
    with (home / "page.log").open("wb") as errors:
        while True:
            with subprocess.Popen(  # noqa: ASYNC220
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                pass_fds=handed,
                **APART,
            ) as child:
                try:
                    await trio.to_thread.run_sync(_attend, child, listener, abandon_on_cancel=True)
                finally:
                    child.kill()  # it keeps nothing
            await trio.sleep(_RESTART_SECONDS)


def _attend(child: "subprocess.Popen[bytes]", listener: socket.socket) -> None:
    """The child says its own id: on Windows, `child.pid` may be that of a venv's launcher."""
    assert child.stdin is not None
    assert child.stdout is not None
    with suppress(OSError, ValueError):  # it has ended
        process = int(child.stdout.readline())
        os.write(child.stdin.fileno(), f"{_handle(listener, process)}\n".encode())
    child.wait()


def _handle(listener: socket.socket, process: int) -> str:
    if sys.platform == "win32":
        return listener.share(process).hex()
    return str(listener.fileno())


def handed_listener() -> socket.socket:
    """In the child."""
    print(os.getpid(), flush=True)
    if not (handle := sys.stdin.readline()):
        sys.exit()
    if sys.platform == "win32":
        return socket.fromshare(bytes.fromhex(handle))
    return socket.socket(fileno=int(handle))
