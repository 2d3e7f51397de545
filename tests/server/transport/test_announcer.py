"""The announcer's loop, with a stand-in for zeroconf. Real announcements are tested on a LAN."""

import math
from itertools import chain, repeat
from unittest.mock import Mock

import trio
import zeroconf

from tock_protocol.network import Address
from tock_server.transport import announcer

USUAL, OTHER = ("10.77.0.1",), ("10.77.0.9",)
DOWN = OSError("the network is down")


async def announcements(monkeypatch, count, *, attempts, looks):
    """The first so many. An attempt is an error, or None to succeed; later looks find USUAL."""
    send, registered = trio.open_memory_channel(math.inf)
    working = Mock()
    working.register_service = lambda service, **_: trio.from_thread.run_sync(
        send.send_nowait, tuple(service.parsed_addresses())
    )
    monkeypatch.setattr(zeroconf, "Zeroconf", Mock(side_effect=[a or working for a in attempts]))
    found = Mock(side_effect=chain(looks, repeat(USUAL)))
    monkeypatch.setattr(announcer, "reachable_addresses", found)
    monkeypatch.setattr(announcer, "_LOOK_EVERY_SECONDS", 0)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(announcer.Announcer("0123", Address("0.0.0.0", 18018)).run)
        heard = [await registered.receive() for _ in range(count)]
        nursery.cancel_scope.cancel()
    assert working.close.call_count == count
    return heard


async def test_it_tries_again_after_a_failure_and_says_so_once(monkeypatch, caplog):
    heard = await announcements(monkeypatch, 1, attempts=[DOWN, DOWN, None], looks=[USUAL, DOWN])
    assert heard == [USUAL]
    assert caplog.text.count("Cannot announce") == 1


async def test_an_address_that_returns_after_a_failure_is_announced_again(monkeypatch):
    heard = await announcements(monkeypatch, 2, attempts=[None, DOWN, None], looks=[USUAL, OTHER])
    assert heard == [USUAL, USUAL]
