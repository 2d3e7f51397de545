"""The listening socket, and what can go wrong with it."""

import errno
import socket
from unittest.mock import Mock

import pytest
import trio

from tock_protocol.errors import TockError
from tock_server.transport.backlog import Backlogs
from tock_server.transport.listening import accept, listen


def test_localhost_is_ipv4():
    with listen("localhost", 0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_an_address_that_is_none():
    with pytest.raises(TockError, match="Cannot listen"):
        listen("x" * 100, 0)


async def test_a_failure_to_accept_is_waited_out(autojump_clock, nursery, caplog):
    failures = [BlockingIOError(), ConnectionAbortedError(), OSError(errno.EMFILE, "Too many")]
    welcomed = trio.Event()

    class Unlucky(socket.socket):
        def accept(self):
            if failures:
                raise failures.pop()
            return super().accept()

    async def handle(connection, address):
        await connection.aclose()
        welcomed.set()

    with Unlucky(fileno=listen("127.0.0.1", 0).detach()) as listener:
        nursery.start_soon(accept, listener, handle, Backlogs(nursery), Mock(), None)
        with socket.create_connection(listener.getsockname()):
            await welcomed.wait()
        nursery.cancel_scope.cancel()
    assert "Too many" in caplog.text


def test_a_port_that_the_system_has_reserved_gives_way_to_another(monkeypatch):
    create_server = socket.create_server

    def reserving(address, **options):
        if address[1]:
            raise PermissionError(errno.EACCES, "Forbidden by its access permissions")
        return create_server(address, **options)

    monkeypatch.setattr(socket, "create_server", reserving)
    with listen("127.0.0.1", 18018, or_any_port=True) as listener:
        assert listener.getsockname()[1] != 18018
    with pytest.raises(TockError, match="port 18018: Forbidden"):
        listen("127.0.0.1", 18018)
