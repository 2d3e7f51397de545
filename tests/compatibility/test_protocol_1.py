"""What a client of protocol 1 relies on. Frozen, like the client: add to it, but change nothing."""

from contextlib import ExitStack, closing

import pytest

from tests.compatibility.protocol_1_client import EVENTS, Client


@pytest.fixture
def connect(server):
    with ExitStack() as clients:
        yield lambda: clients.enter_context(closing(Client(server.port)))


def greeted(client, name):
    client.welcome = client.ask("hello", protocol=1, name=name)
    return client


def come_back(client, earlier):
    said = earlier.welcome
    return client.ask("hello", protocol=1, name="-", token=said["token"], server=said["server"])


def test_a_game_in_teams_goes_on_after_a_restart(server, connect):
    ada = greeted(connect(), "Ada")
    rules = {"preset": "confrerie", "options": ["fast-start"], "players": 4, "team_size": 2}
    table = ada.ask("create", rules=rules)["table"]
    assert ada.ask("join", table=table, seat="b")["seat"] == "b"
    ada.ask("start", table=table, dealer="a", level="greedy")
    gift = ada.wait_for(lambda update: update["prompt"])["prompt"]
    assert gift["kind"] == "give"
    ada.ask("act", prompt=gift["id"], move=gift["moves"][0]["move"])
    before = ada.wait_for(lambda update: update["view"]["turn"] == "b")

    server.kill()
    server.start()
    back = connect()
    welcome = come_back(back, ada)
    assert (welcome["table"], welcome["seat"]) == (table, "b")
    after = back.wait_for(lambda update: True)
    assert after["seq"] >= before["seq"]
    assert (after["prompt"]["id"], after["view"]) == (before["prompt"]["id"], before["view"])

    back.ask("act", prompt=gift["id"], move=gift["moves"][0]["move"])
    assert back.refusal("act", prompt=gift["id"], move="fold") == "stale_prompt"
    assert back.refusal("act", prompt=after["prompt"]["id"], move="KH a1-d1") == "illegal_move"
    assert back.play_out()["winners"] in (["a", "c"], ["b", "d"])
    assert back.ask("log")["events"][-1]["type"] == "over"
    assert "Ada" in back.ask("record", game=after["view"]["game"], page=0)["text"]
    assert come_back(connect(), ada)["records"] == [after["view"]["game"]]
    assert back.last_words() == "replaced"


def test_a_table_from_its_opening_to_its_closing(connect):
    ada, bob, eve = (greeted(connect(), name) for name in ("Ada", "Bob", "Eve"))
    table = ada.ask("create", name="Porch", password="sesame", hints=False)["table"]
    assert [listed["locked"] for listed in bob.ask("tables")["tables"]] == [True]
    ada.ask("join", table=table)
    ada.ask("rename", name="Adèle")
    rules = {"players": 2, "options": ["draw", "skip-10"], "deal": [5, 4], "cards": {"J": ["11"]}}
    ada.ask("configure", table=table, rules=rules, name="Kitchen", hints=True)

    assert bob.refusal("join", table=table) == "bad_password"
    assert bob.refusal("join", table=table, seat="a", password="sesame") == "seat_taken"
    assert ada.ask("add_bot", table=table, seat="c", level="greedy")["seat"] == "c"
    assert bob.refusal("join", table=table, password="sesame") == "table_full"
    bob.ask("watch", table=table, password="sesame")
    assert bob.refusal("start", table=table) == "not_allowed"
    [watcher] = ada.wait_for(lambda update: update["view"]["spectators"])["view"]["spectators"]
    ada.ask("give_seat", table=table, seat="c", spectator=watcher["id"])
    ada.ask("start", table=table, dealer="c")

    ada.ask("pause", paused=True)
    assert ada.wait_for(lambda update: update["view"]["paused"])["prompt"] is None
    ada.ask("pause", paused=False)
    ada.ask("hint")
    assert ada.ask("preview", move="K")["options"][0]["move"] == "K camp-a18"
    supposed = {"position": "-/-/-/-", "seat": "a", "rules": {"preset": "simple"}}
    assert ada.ask("preview", move="5", suppose=supposed)["reason"]["code"] == "in_camp"

    bob.close()
    ada.wait_for(lambda update: update["view"]["seats"][1]["away"])
    ada.ask("add_bot", table=table, seat="c")
    returned = connect()
    come_back(returned, bob)
    ada.ask("remove", table=table, seat="c")
    assert returned.last_words() == "removed"

    eve.ask("watch", table=table, password="sesame")
    eve.ask("leave")
    eve.ask("watch", table=table, password="sesame")
    ada.ask("close", table=table)
    assert eve.last_words() == "closed"
    assert ada.refusal("join", table=table, password="sesame") == "no_such_table"
    of_moves = {"give", "play", "discard", "fold", "draw", "over", "reopen", "stall"}
    assert ada.events_seen >= EVENTS.keys() - of_moves


def test_a_game_with_draws_and_discards_and_back_to_the_lobby(server, connect):
    ada = connect()
    assert ada.refusal("ping") == "not_allowed"
    assert ada.refusal("hello", protocol=0, name="Ada") == "unsupported_protocol"
    assert ada.refusal("hello", protocol=1, name="Ada", server="0") == "wrong_server"
    assert ada.refusal("hello", protocol=1, name="Ada", token="0") == "bad_token"
    assert ada.refusal("hello", protocol=1) == "bad_request"
    greeted(ada, "Ada").ask("ping", unknown_field=1)
    assert ada.refusal("no such request") == "unknown_type"
    assert ada.refusal("create", rules={"preset": "no such preset"}) == "bad_rules"
    assert ada.refusal("record", game="0") == "no_such_game"

    table = ada.ask("create", rules={"preset": "pioche", "players": 2})["table"]
    ada.ask("join", table=table)
    ada.ask("start", table=table, level="greedy")
    ada.play_out()
    ada.ask("reopen", table=table)
    ada.wait_for(lambda update: update["view"]["state"] == "lobby")
    assert ada.events_seen >= {"play", "draw", "over", "reopen"}
    server.process.terminate()
    assert ada.last_words() == "shutdown"
