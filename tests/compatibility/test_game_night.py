"""Clients of the first release, at a table that uses all that came after them."""

from contextlib import closing
from random import Random

import pytest

from tests.compatibility.protocol_1_client import Client
from tests.support.guests import Remote
from tests.support.samples import SHORT_GAME

TODAY = {"understands": ["wider-rules", "clock"], "program": True}
SETTINGS = {"take_back": True, "best_of": 3, "clock": 3600}


@pytest.fixture
def room(serve):
    with closing(Remote(serve("--grace", "0"))) as room:
        room.says = TODAY
        yield room


def open_table(room):
    """Beside tables of the wider rules, which an earlier client must still be able to list."""
    for rules in ({"preset": "dog"}, {"squares": 12, "entrance": 0, "packs": 3, "deals": [3]}):
        room.guest().ok("create", rules=rules)
    owner = room.guest("Ada")
    owner.ok("create", rules=SHORT_GAME, name="Kitchen", **SETTINGS)
    owner.ok("join")
    return owner


def use_everything(room, owner):
    """With the earlier client in the other seat. It ends on that client's turn."""
    owner.read_until(lambda: all(owner.names))
    assert owner.refused("configure", rules={"preset": "dog", "players": 2}) == "not_allowed"
    owner.ok("draw_teams")
    owner.ok("swap_seats", seat="a", other="c")
    other = "c" if owner.view["seat"] == "a" else "a"
    latecomer = room.spectator(owner)
    owner.ok("start", dealer=other)
    owner.ok("sleep", asleep=False)
    owner.play()
    owner.ok("take_back")
    owner.play()
    owner.ok("nudge")
    assert owner.refused("move_for", seat=other) == "not_allowed"
    owner.ok("sleep", asleep=True)
    latecomer.ok("ask_seat", seat=owner.view["seat"])
    owner.ok("sleep", asleep=False)
    owner.ok("decline_seat", spectator=latecomer.view["you"])
    assert (owner.view["turn"], owner.view["time_left"]) == (other, {})


def test_the_frozen_client(room):
    owner = open_table(room)
    with closing(Client(room.server.port)) as old:
        old.ask("hello", protocol=1, name="Ada")
        dog, _, kitchen = old.ask("tables")["tables"]
        assert (dog["resolved"]["deal"], kitchen["name"]) == ([6, 5], "Kitchen")
        assert old.refusal("join", table=dog["table"]) == "not_allowed"
        old.ask("join", table=owner.table)
        use_everything(room, owner)
        log = old.ask("log")
        assert [event["type"] for event in log["events"]].count("play") == 1
        withdrawn, asked = [one["prompt"]["id"] for one in owner.updates if one["prompt"]][-2:]
        assert old.update["prompt"]["id"] > asked > withdrawn
        owner.ok("configure", clock=0)
        owner.ok("sleep", asleep=True)  # so a bot plays for her
        assert old.play_out()["winners"]
        assert old.ask("record")["text"].startswith("Tock record 1\n")
        assert {"take_back", "nudge", "ask_seat", "draw_teams", "stand_in"} <= old.events_seen


def test_the_released_program(room, first_release, piped):
    owner, dice, tock = open_table(room), Random(1), [first_release, "-m", "tock_client"]
    old = piped("join", room.server.address, "--name", "Ada", tock=tock)
    old.type(old.expect(r"(\d)\. Join Kitchen")[1])
    use_everything(room, owner)
    old.answer_everything()
    while owner.view["state"] != "over":
        owner.read_until(lambda: owner.prompt or owner.view["winners"])
        if owner.prompt:
            owner.play(dice)
    old.expect("wins!")
    assert (old.finish(), owner.view["match"]["games"]) == (0, 1)
    replay = piped("replay", tock=tock)
    assert (replay.finish(), replay.said[-1].endswith("wins!")) == (0, True)
