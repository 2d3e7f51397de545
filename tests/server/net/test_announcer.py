"""The announcer's loop, with a stand-in for zeroconf. Real announcements are tested on a LAN."""

import math
from unittest.mock import Mock

import trio
import zeroconf

from tock_protocol.network import Address
from tock_server.net import announcer


async def test_it_tries_again_after_a_failure_and_says_so_once(monkeypatch, caplog):
    send, registered = trio.open_memory_channel(math.inf)
    working = Mock()
    working.register_service = lambda service, **_: trio.from_thread.run_sync(
        send.send_nowait, service.parsed_addresses()
    )
    down = OSError("the network is down")
    monkeypatch.setattr(zeroconf, "Zeroconf", Mock(side_effect=[down, down, working]))
    looks = Mock(side_effect=[("10.77.0.1",), down, *[("10.77.0.1",)] * 1000])
    monkeypatch.setattr(announcer, "reachable_addresses", looks)
    monkeypatch.setattr(announcer, "_LOOK_EVERY_SECONDS", 0)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(announcer.Announcer("0123", Address("0.0.0.0", 18018)).run)
        assert await registered.receive() == ["10.77.0.1"]
        nursery.cancel_scope.cancel()
    assert caplog.text.count("Cannot announce") == 1
    working.close.assert_called_once()
