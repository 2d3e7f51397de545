"""The announcer: its loop, with a stand-in for the announcement, and its troubles on a LAN."""

import math
import shutil
import subprocess
import sys
from itertools import chain, repeat
from unittest.mock import Mock

import trio

from tock_protocol.network import Address
from tock_server.transport import announcement, announcer

USUAL, OTHER = ("10.77.0.1",), ("10.77.0.9",)
DOWN = OSError("the network is down")


async def announcements(monkeypatch, count, *, attempts, looks):
    """The first so many. An attempt is an error, or None to succeed; later looks find USUAL."""
    send, registered = trio.open_memory_channel(math.inf)
    working, attempts = Mock(has_a_copy=False), iter(attempts)

    def announce(server, port, addresses):
        if failure := next(attempts):
            raise failure
        trio.from_thread.run_sync(send.send_nowait, addresses)
        return working

    monkeypatch.setattr(announcement, "Announcement", announce)
    found = Mock(side_effect=chain(looks, repeat(USUAL)))
    monkeypatch.setattr(announcer, "reachable_addresses", found)
    monkeypatch.setattr(announcer, "_LOOK_EVERY_SECONDS", 0)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(announcer.Announcer("0123", Address("0.0.0.0", 18018)).run)
        heard = [await registered.receive() for _ in range(count)]
        nursery.cancel_scope.cancel()
    assert working.withdraw.call_count == count
    return heard


async def test_it_tries_again_after_a_failure_and_says_so_once(monkeypatch, caplog):
    heard = await announcements(monkeypatch, 1, attempts=[DOWN, DOWN, None], looks=[USUAL, DOWN])
    assert heard == [USUAL]
    assert caplog.text.count("Cannot announce") == 1


async def test_an_address_that_returns_after_a_failure_is_announced_again(monkeypatch):
    heard = await announcements(monkeypatch, 2, attempts=[None, DOWN, None], looks=[USUAL, OTHER])
    assert heard == [USUAL, USUAL]


UNTIL_ITS_FEATURES = """if True:
    import sys, trio, tock_client

    async def wait(port, feature, wanted):
        with trio.fail_after(60):
            while True:
                async with tock_client.connect("127.0.0.1", int(port), name="Ada") as client:
                    if str(feature in client.features) == wanted:
                        return
                await trio.sleep(0.2)

    trio.run(wait, *sys.argv[1:])
"""


def wait_until(prefix, server, feature, wanted=True):
    words = map(str, (server.port, feature, wanted))
    subprocess.run([*prefix, sys.executable, "-c", UNTIL_ITS_FEATURES, *words], check=True)


def test_two_copies_of_a_data_folder_each_say_so(lan, serve, tmp_path):
    one = serve(prefix=lan.on(1))
    stranger = serve(prefix=lan.on(1))
    other = serve(prefix=lan.on(2), data=shutil.copytree(one.data, tmp_path / "copy"))
    for machine, server in ((1, one), (2, other)):
        wait_until(lan.on(machine), server, "duplicated")
        assert server.log.read_text().count("A copy of this data folder") == 1
    assert "A copy" not in stranger.log.read_text()


def test_a_port_5353_that_is_held_is_told_until_it_is_free(lan, serve):
    with lan.holding_udp(1, 5353):
        server = serve(prefix=lan.on(1))
        wait_until(lan.on(1), server, "unannounced")
    wait_until(lan.on(1), server, "unannounced", wanted=False)
    assert server.stop() == 0
    assert "Traceback" not in server.log.read_text()
