"""The listening socket, and what can go wrong with it."""

import errno
import socket

import pytest
import trio

from tock_protocol.errors import TockError
from tock_server.transport import listening
from tock_server.transport.listening import accept, listen


def test_localhost_is_ipv4():
    with listen("localhost", 0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_an_address_that_is_none():
    with pytest.raises(TockError, match="Cannot listen"):
        listen("x" * 100, 0)


async def test_a_failure_to_accept_is_waited_out(autojump_clock, nursery, monkeypatch, caplog):
    failures = [BlockingIOError(), ConnectionAbortedError(), OSError(errno.EMFILE, "Too many")]
    welcomed = trio.Event()

    class Unlucky(socket.socket):
        def accept(self):
            if failures:
                raise failures.pop()
            return super().accept()

    class Session:
        def __init__(self, sessions, connection, address):
            self._connection = connection

        async def run(self):
            await self._connection.aclose()
            welcomed.set()

    monkeypatch.setattr(listening, "Session", Session)
    with Unlucky(fileno=listen("127.0.0.1", 0).detach()) as listener:
        nursery.start_soon(accept, listener, None, None, nursery)
        with socket.create_connection(listener.getsockname()):
            await welcomed.wait()
        nursery.cancel_scope.cancel()
    assert "Too many" in caplog.text
