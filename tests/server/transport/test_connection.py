"""Frames and backlog over a stream that is no socket."""

import pytest
import trio
from trio.testing import lockstep_stream_pair, wait_all_tasks_blocked

from tests.support.frames import framed
from tock_protocol.messages.replies import Refusal
from tock_server import limits
from tock_server.transport.backlog import Backlogs
from tock_server.transport.connection import Connection

LONG = {"text": "x" * 100_000}


@pytest.fixture
async def backlogs(nursery):
    return Backlogs(nursery)


def connected(backlogs):
    """The stream holds nothing, so all that the peer has not read is backlog."""
    ours, theirs = lockstep_stream_pair()
    return Connection(ours, backlogs), theirs


async def read(stream, count):
    data = b""
    while len(data) < count:
        data += await stream.receive_some(count - len(data))
    return data


async def test_messages_go_both_ways_and_the_last_words_arrive(backlogs, nursery):
    connection, peer = connected(backlogs)
    nursery.start_soon(peer.send_all, framed({"id": 1}) + framed({"id": 2}))
    assert [await connection.receive() for _ in range(2)] == [{"id": 1}, {"id": 2}]
    connection.send(LONG)
    connection.end(Refusal("closed", "Goodbye."))
    nursery.start_soon(connection.aclose)
    said = b"".join([data async for data in peer])
    assert said.startswith(framed(LONG))
    assert b"Goodbye." in said
    assert backlogs.size == 0


async def test_a_client_that_does_not_read_is_not_heard_until_it_has(
    backlogs, nursery, autojump_clock
):
    connection, peer = connected(backlogs)
    nursery.start_soon(peer.send_all, framed({"id": 1}) + framed({"id": 2}))
    await connection.receive()
    connection.reply(LONG)
    with trio.move_on_after(3600) as waiting:
        await connection.receive()
    assert waiting.cancelled_caught
    await read(peer, len(framed(LONG)))
    assert await connection.receive() == {"id": 2}


async def test_the_longest_backlog_gives_way_when_all_together_are_too_much(backlogs, monkeypatch):
    monkeypatch.setattr(limits, "ALL_BACKLOGS_BYTES", 450_000)
    (worst, _), (slow, peer) = connected(backlogs), connected(backlogs)
    for connection in (worst, worst, worst, slow, slow):
        connection.send(LONG)
    assert (worst.ended, slow.ended) == (True, False)
    assert await read(peer, backlogs.size) == framed(LONG) * 2


async def test_a_peer_that_goes_with_a_backlog_ends_the_connection_and_frees_it(backlogs):
    connection, peer = connected(backlogs)
    connection.send(LONG)
    await peer.aclose()
    assert await connection.receive() is None
    await wait_all_tasks_blocked()
    assert (backlogs.size, backlogs.waiting) == (0, set())


async def test_only_so_many_ended_connections_wait_to_be_read(backlogs, nursery, mock_clock):
    for _ in range(300):
        connection, _peer = connected(backlogs)
        connection.end(Refusal("limit", "Too many."))
        nursery.start_soon(connection.aclose)
    await wait_all_tasks_blocked()
    assert len(backlogs.waiting) == 128
    mock_clock.jump(60)
    await wait_all_tasks_blocked()
    assert (backlogs.parting, backlogs.size) == (0, 0)
