"""Coming back, and knowing when not to."""

import math

import msgspec
import pytest
import trio

import tock_client
from tests.client.library.mocks import Peer, error, mock_server, prompt
from tests.support.samples import SHORT_GAME
from tests.support.schema import update
from tock_client import ConnectionLost, Refused
from tock_client.library.link import REPLY_SECONDS
from tock_client.library.tasks import background


def relay(server, cuts_at=lambda message: False):
    """Passes messages both ways. At the one that it cuts at, the server is killed and restarted."""

    async def script(client):
        async def pump(source, sink):
            try:
                while not cuts_at(message := await source.receive()):
                    await sink.send(message)
                server.kill()
                server.start()
            except trio.BrokenResourceError:
                pass
            nursery.cancel_scope.cancel()

        stream = await trio.open_tcp_stream("127.0.0.1", server.port)
        async with stream, trio.open_nursery() as nursery:
            nursery.start_soon(pump, client, Peer(stream))
            nursery.start_soon(pump, Peer(stream), client)

    return script


def the_act(message):
    return message["type"] == "act"


def word_of_its_storing(message):
    return any(event["type"] == "play" for event in message.get("events", ()))


@pytest.mark.parametrize("lost", [the_act, word_of_its_storing])
async def test_a_move_in_flight_when_the_server_is_killed_is_made_once(server, lost):
    links, sent = [], []
    async with (
        mock_server(relay(server, lost), relay(server)) as port,
        tock_client.connect(
            "127.0.0.1", port, name="Ada", on_connection_change=links.append
        ) as client,
    ):
        await client.join(await client.create(SHORT_GAME))
        await client.start(dealer="c", level="greedy")
        async for asked in client.prompts():
            sent.append(asked.moves[-1].move)
            await client.act(asked, sent[-1])
        events = msgspec.to_builtins((await client.log()).events)
    made = [event for event in events if event["type"] in ("play", "fold") and not event["bot"]]
    assert [event.get("move", "fold") for event in made] == sent
    assert links == [False, True, False]


async def test_a_token_brings_a_player_back_and_ends_the_older_client(connect):
    async with connect() as older:
        seat = await older.join(await older.create())
        async with connect(token=older.token, server_id=older.server_id) as newer:
            assert newer.table == older.table
            assert (await anext(newer.updates())).view.seat == seat
            with pytest.raises(Refused) as raised:
                await anext(older.prompts())
            assert (raised.value.code, older.connected) == ("replaced", False)
            assert await newer.tables()


async def test_without_resuming_a_stop_is_raised_with_its_reason(server, connect):
    async with connect(reconnect=False) as client:
        server.stop()
        with pytest.raises(Refused) as raised:
            await anext(client.updates())
    assert raised.value.code == "shutdown"


async def welcome_then_drop(peer):
    await peer.welcome()


async def welcome_then_answer(peer):
    await peer.welcome()
    await peer.answer(tables=[])


@pytest.mark.parametrize("code", ["replaced", "removed", "closed"])
async def test_some_last_words_are_final(code):
    async def dismiss(peer):
        await peer.welcome()
        await peer.send(update(), error(code))

    links = []
    async with (
        mock_server(dismiss) as port,
        tock_client.connect(
            "127.0.0.1", port, name="Ada", on_connection_change=links.append
        ) as client,
    ):
        with pytest.raises(Refused) as raised:
            await client.tables()
        assert await anext(client.updates())
    assert (raised.value.code, links) == (code, [False])


@pytest.mark.parametrize("code", ["shutdown", "a_later_code"])
async def test_after_others_it_comes_back_as_the_same_player(code):
    async def dismiss(peer):
        await peer.welcome()
        await peer.send(error(code))

    async def expect_the_player(peer):
        hello = await peer.welcome()
        assert (hello["token"], hello["server"]) == ("secret", "mock")
        await peer.answer(tables=[])

    async with (
        mock_server(dismiss, expect_the_player) as port,
        tock_client.connect("127.0.0.1", port, name="Ada") as client,
    ):
        assert await client.tables() == []


async def test_a_request_that_cannot_be_repeated_fails_at_a_drop():
    async def drop_unanswered(peer):
        await peer.welcome()
        await peer.receive()

    async with (
        mock_server(drop_unanswered, welcome_then_answer) as port,
        tock_client.connect("127.0.0.1", port, name="Ada") as client,
    ):
        with pytest.raises(ConnectionLost):
            await client.start()
        assert await client.tables() == []


async def test_a_server_that_stops_replying_counts_as_a_drop(mock_clock):
    async def fall_silent(peer):
        await peer.welcome()
        await peer.receive()
        mock_clock.jump(REPLY_SECONDS + 1)
        mock_clock.rate = 1
        await peer.receive()

    async with (
        mock_server(fall_silent, welcome_then_answer) as port,
        tock_client.connect("127.0.0.1", port, name="Ada") as client,
    ):
        assert await client.tables() == []


async def test_it_gives_up_when_its_seat_has_gone():
    async def no_table(peer):
        await peer.welcome(table=None, seat=None)

    async with (
        mock_server(welcome_then_drop, no_table) as port,
        tock_client.connect("127.0.0.1", port, name="Ada") as client,
    ):
        with pytest.raises(ConnectionLost, match="Your table has been closed"):
            await anext(client.updates())


async def refuse_the_token(peer):
    await peer.send(error("bad_token", (await peer.receive())["id"]))


async def test_it_gives_up_when_the_server_has_forgotten_a_seated_player():
    async with (
        mock_server(welcome_then_drop, refuse_the_token) as port,
        tock_client.connect("127.0.0.1", port, name="Ada") as client,
    ):
        with pytest.raises(Refused) as raised:
            await anext(client.updates())
    assert raised.value.code == "bad_token"


async def test_a_player_who_was_at_no_table_comes_back_with_a_new_token():
    async def first(peer):
        await peer.welcome(table=None, seat=None)

    async def last(peer):
        assert "token" not in await peer.welcome(table=None, seat=None, token="new")
        await peer.answer(tables=[])

    async with (
        mock_server(first, refuse_the_token, last) as port,
        tock_client.connect("127.0.0.1", port, name="Ada") as client,
    ):
        await client.tables()
        assert client.token == "new"


async def test_a_prompt_that_is_repeated_or_overtaken_is_not_offered():
    offered, offers = trio.open_memory_channel(math.inf)
    ending = update(view={"state": "over"}, events=[{"type": "over", "winners": []}])

    async def script(peer):
        await peer.welcome()
        await peer.send(update(prompt=prompt(1)), update(prompt=prompt(2)))
        await peer.answer(tables=[])
        await peer.receive()
        await peer.send(update(prompt=prompt(2)))

    async def after_the_drop(peer):
        await peer.welcome()
        await peer.send(update(prompt=prompt(2)))
        await peer.answer(tables=[])
        await peer.send(update(prompt=prompt(3)))
        await peer.receive()
        await peer.send(ending, update(prompt=prompt(4)))
        await trio.sleep_forever()

    async def collect():
        async with offered:
            async for asked in client.prompts():
                offered.send_nowait(asked.id)

    async with (
        mock_server(script, after_the_drop) as port,
        tock_client.connect("127.0.0.1", port, name="Ada") as client,
        background() as nursery,
    ):
        await client.tables()
        nursery.start_soon(collect)
        assert await offers.receive() == 2
        await client.tables()
        assert await offers.receive() == 3
        nursery.start_soon(client.tables)
        assert [later async for later in offers] == []
