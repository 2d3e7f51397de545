"""Each method, against a real server."""

import socket

import pytest
import trio

import tock_client
from tests.support.samples import SHORT_GAME
from tests.support.schema import checked_trace
from tock_client import ConnectionLost, Refused, TockError
from tock_protocol.messages.requests import REQUESTS


async def play_out(client):
    async for prompt in client.prompts():
        await client.act(prompt, prompt.moves[-1].move)


async def test_every_request_works_and_fits_the_schema(serve, tmp_path):
    server = serve("--grace", "0", "--trace", trace := tmp_path / "trace")
    async with (
        tock_client.connect("127.0.0.1", server.port, name="Ada") as ada,
        tock_client.connect("127.0.0.1", server.port, name="Bob", understands=["clock"]) as bob,
    ):
        assert (ada.table, ada.view, ada.connected, ada.server_id) == (
            None,
            None,
            True,
            bob.server_id,
        )
        table = await ada.create(name="Kitchen", password="sesame", hints=False)
        [listed] = await bob.tables()
        assert (listed.table, listed.name, listed.locked) == (table, "Kitchen", True)
        assert await ada.join(table, seat="c") == "c"
        await ada.rename("Adèle")
        await ada.configure(SHORT_GAME, name="Porch", hints=True, take_back=True)
        assert (ada.view.name, ada.view.seats[1].name) == ("Porch", "Adèle")

        await bob.watch(table, password="sesame")
        await ada.remove(await ada.add_bot("random"))
        await bob.ask_seat("a")
        await ada.decline_seat(bob.view.you)
        await ada.give_seat("a", ada.view.spectators[0].id)
        assert ada.view.seats[0].name == "Bob"
        await ada.swap_seats("a", "c")
        await ada.draw_teams()
        if ada.view.seat != "c":
            await ada.swap_seats("a", "c")
        await ada.start(dealer="c", level="greedy")
        await ada.nudge()
        await ada.move_for("a")
        assert ada.view.turn == "c"
        await bob.sleep(False)
        await bob.leave()
        assert (bob.table, bob.view) == (None, None)

        withdrawn = await anext(ada.prompts())
        await ada.act(withdrawn, withdrawn.moves[0].move)
        await ada.take_back(ada.view.take_back)
        await ada.pause()
        await ada.act(withdrawn, withdrawn.moves[0].move)
        assert (ada.view.paused, len(ada.view.discards)) == (True, 1)
        await ada.pause(False)
        assert (await ada.hint()).move in {listed.move for listed in withdrawn.moves}
        assert (await ada.preview("K")).options[0].move == "K camp-c18"
        stuck = await ada.preview("5", position="-/-/-/-")
        assert stuck.reason.code == "in_camp"

        await play_out(ada)
        assert (await ada.log()).events[-1].winners == ada.view.winners
        assert "Adèle" in await ada.record()
        assert (await ada.replay())[-1].event.winners == ada.view.winners
        assert (await ada.review(ada.view.game)).decisions[0].number == 0
        assert await bob.record(ada.view.game)
        await ada.reopen()
        await ada.close_table()
        assert (ada.table, await ada.tables()) == (None, [])
    server.stop()
    assert {message["type"] for message in checked_trace(trace)} >= REQUESTS.keys() - {"ping"}


async def test_a_refusal_is_a_plain_exception_with_a_code(connect):
    async def join_nothing():
        async with connect() as client:
            await client.join("nowhere")

    with pytest.raises(Refused) as raised:
        await join_nothing()
    assert raised.value.code == "no_such_table"
    assert str(raised.value) == raised.value.message
    assert "nowhere" in raised.value.message

    for wrong, code in [({"token": "0"}, "bad_token"), ({"server_id": "0"}, "wrong_server")]:
        with pytest.raises(Refused) as raised:
            async with connect(**wrong):
                pass
        assert raised.value.code == code

    with pytest.raises(TockError, match="control characters"):
        async with connect("\x1b[2J"):
            pass


async def test_an_open_prompt_is_offered_again_to_a_new_loop(connect):
    async with connect() as client:
        await client.join(await client.create(SHORT_GAME))
        await client.start(dealer="c", level="greedy")
        async for update in client.updates():
            if update.prompt:
                break
        with pytest.raises(Refused) as raised:
            await client.act(update.prompt, "KH a1-a2")
        assert raised.value.code == "illegal_move"
        await play_out(client)

        first_game = client.view.game
        await client.start()
        await play_out(client)
        assert client.view.state == "over"
        assert client.view.game != first_game


async def test_tasks_share_a_client_and_each_gets_its_own_reply(connect):
    async def preview(steps):
        answer = await client.preview(steps, position="b1/-/-/-")
        assert len(answer.options[0].part.path) == int(steps)

    async with connect() as client, trio.open_nursery() as nursery:
        for steps in ("2", "3", "5", "6", "8", "9"):
            nursery.start_soon(preview, steps)
    with pytest.raises(ConnectionLost, match="closed"):
        await client.tables()


async def test_a_request_too_big_for_a_frame_is_not_repeated_for_ever(connect):
    async with connect() as client:
        with pytest.raises(Refused) as raised:
            await client.preview("7" * 70_000)
    assert raised.value.code == "bad_frame"


async def test_an_event_says_its_type(connect):
    async with connect() as client:
        await client.join(await client.create())
        [event] = (await anext(client.updates())).events
    assert (event.type, event.seat, event.name) == ("join", "a", "Ada")


async def test_mistakes_that_never_reach_the_server(connect):
    async with connect() as client:
        with pytest.raises(tock_client.Refused, match="You are at no table"):
            await client.start()
        with pytest.raises(tock_client.TockError, match="not valid Unicode"):
            await client.create(password="s\udce9same")
        assert await client.tables() == []


async def test_a_name_that_no_machine_has(monkeypatch):
    async def unknown(*_):
        raise socket.gaierror

    monkeypatch.setattr(trio, "open_tcp_stream", unknown)
    with pytest.raises(tock_client.ConnectionLost, match="No machine is known by the name 'lea'"):
        async with tock_client.connect("lea", name="Ada"):
            pass


async def test_the_rules_of_a_view_can_be_sent_back(connect):
    async with connect() as client:
        await client.join(await client.create(SHORT_GAME))
        rules = client.view.rules
        await client.configure({"players": 6})
        await client.configure(rules)
        assert client.view.rules == rules
        previewed = await client.preview("K", position="-/x/-/x", rules=rules)
        assert previewed.options[0].move == "K camp-a18"
