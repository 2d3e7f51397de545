"""A later server does not disturb the client, and a broken one gives a plain error."""

import socket

import pytest
import trio

import tock_client
from tests.client.library.mocks import WELCOME, error, mock_server, prompt
from tests.support.schema import update
from tock_client import ConnectionLost, Refused
from tock_client.library.discovery import ANSWER_SECONDS


async def first_update(port):
    async with tock_client.connect("127.0.0.1", port, name="Ada") as client:
        return await anext(client.updates())


async def test_unknown_fields_messages_events_and_kinds_are_taken_in_stride():
    later = update(
        view={"weather": "snow"},
        events=[{"type": "chat", "text": "Hi"}, {"type": "back", "seat": "a", "mood": 3}],
        prompt=prompt(1) | {"kind": "bid", "seconds": 30},
        music=None,
    )

    async def script(peer):
        await peer.send({"type": "news", "id": 0})
        await peer.welcome(features=["chat"], motto="Tock!")
        await peer.send({"type": "chat"}, {"type": "ok", "id": 999}, later)
        request = await peer.receive()
        await peer.send({"type": "news", "id": request["id"]}, error("too_bold", request["id"]))
        await peer.answer(tables=[], sorted_by="name")

    async with (
        mock_server(script) as port,
        tock_client.connect("127.0.0.1", port, name="Ada") as client,
    ):
        received = await anext(client.updates())
        assert [event.seat for event in received.events] == ["a"]
        assert received.prompt.kind == "bid"
        with pytest.raises(Refused) as raised:
            await client.act(received.prompt, "fold")
        assert raised.value.code == "too_bold"
        assert await client.tables() == []


async def test_an_update_may_come_before_the_reply_to_hello():
    async def script(peer):
        hello = await peer.receive()
        await peer.send(update(seq=7), WELCOME | {"id": hello["id"]})
        await trio.sleep_forever()

    async with mock_server(script) as port:
        assert (await first_update(port)).seq == 7


@pytest.mark.parametrize(
    "answer",
    [
        b"HTTP/1.1 400 Bad Request\r\nContent-Length: 0\r\n\r\n",
        b"SSH-2.0-OpenSSH\r\n",
        b"\x00\x00\x00\x00",
        b"\x00\x00\x00\x01\xc1",
        b"\x00\x00\x00\x02\x91\x01",
        b"\x00\x40\x00\x01",
        b"\x00\x00\x00\x0d\x82\xa4type\xa2ok\xa2id\x00",
    ],
    ids=["http", "ssh", "empty", "no msgpack", "no map", "too long", "a bare ok"],
)
async def test_what_is_no_tock_server_is_called_so(answer):
    async def script(peer):
        await peer.receive()
        await peer.stream.send_all(answer)
        await trio.sleep_forever()

    async with mock_server(script) as port:
        with pytest.raises(ConnectionLost, match="is not a Tock server"):
            await first_update(port)


@pytest.mark.parametrize(
    "broken",
    [
        {"type": "update"},
        update(seq="1"),
        update(view={"hand": ["joker"]}),
        update(view={"position": "z99/x/-/x"}),
        update(view={"seat": "b"}),
        update(view={"seats": []}),
        update(view={"hand": ["5S\n"]}),
        update(view={"seat": None}, prompt=prompt(1)),
        update(prompt=prompt(1) | {"moves": [{"move": "", "after": "-/x/-/x"}]}),
        update(events=[{"type": "play"}]),
        update(prompt=prompt(1) | {"moves": []}),
    ],
)
async def test_a_malformed_update_ends_the_link(broken):
    async def script(peer):
        await peer.welcome()
        await peer.send(broken)
        await trio.sleep_forever()

    async with mock_server(script) as port:
        with pytest.raises(ConnectionLost, match="is not a Tock server"):
            await first_update(port)


async def test_a_server_that_hangs_up_in_mid_frame():
    async def script(peer):
        await peer.receive()
        await peer.stream.send_all(b"\x00\x00\x00\x20\x81")

    async with mock_server(script) as port:
        with pytest.raises(ConnectionLost, match="was lost"):
            await first_update(port)


async def test_a_server_that_never_answers(mock_clock):
    async def script(peer):
        await peer.receive()
        mock_clock.jump(ANSWER_SECONDS + 1)
        await trio.sleep_forever()

    async with mock_server(script) as port:
        with pytest.raises(ConnectionLost, match="No Tock server answers"):
            await first_update(port)


async def test_a_port_where_nothing_listens():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(ConnectionLost, match="No Tock server answers"):
            await first_update(reserved.getsockname()[1])


async def test_the_words_of_a_refusal_stay_text():
    async def script(peer):
        hello = await peer.receive()
        words = {"message": "\x1b[2JNo.", "template": "{0.x}", "values": {"self": "x"}}
        await peer.send(error("limit", hello["id"], **words))

    async with mock_server(script) as port:
        with pytest.raises(Refused) as raised:
            await first_update(port)
    assert str(raised.value) == "\ufffd[2JNo."


@pytest.mark.parametrize("asked", [{}, {"understands": ["clock"]}])
async def test_it_claims_to_understand_only_what_its_caller_does(asked):
    hellos = []

    async def script(peer):
        hellos.append(await peer.receive())
        await peer.send(WELCOME | {"id": 0, "features": ["chat"], "records": ["g1"]})
        await trio.sleep_forever()

    async with (
        mock_server(script) as port,
        tock_client.connect("127.0.0.1", port, name="Ada", **asked) as client,
    ):
        assert hellos == [{"type": "hello", "id": 0, "protocol": 1, "name": "Ada"} | asked]
        assert (client.features, client.records) == (("chat",), ("g1",))
        assert (client.address, client.failure) == (("127.0.0.1", port), None)


async def test_text_and_lists_are_cut_to_what_an_honest_server_could_send():
    huge, moves = "x" * 100_000, [{"move": "fold", "after": "-/x/-/x"}] * 2000
    swollen = update(
        view={"name": huge, "game": huge, "spectators": [{"id": "s", "name": huge[:99]}] * 9000},
        events=[{"type": "join", "seat": "a", "name": huge}],
        prompt=prompt(1) | {"moves": moves},
    )

    async def script(peer):
        await peer.welcome()
        await peer.send(swollen)
        await peer.answer(text=huge, more=False)
        await trio.sleep_forever()

    async with (
        mock_server(script) as port,
        tock_client.connect("127.0.0.1", port, name="Ada") as client,
    ):
        received = await anext(client.updates())
        assert await client.record() == huge
    view, [joined] = received.view, received.events
    assert {view.name, view.spectators[0].name, joined.name} == {"x" * 64}
    assert (len(view.game), len(view.spectators), len(received.prompt.moves)) == (1024, 512, 2000)
