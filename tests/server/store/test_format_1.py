"""Every later version must open tests/data/store-1, which is never to be made again."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from tests.support.guests import play
from tock_server import limits

KEPT = Path(__file__).parents[2] / "data" / "store-1"
KNOWN = json.loads((KEPT / "players.json").read_text(encoding="utf-8"))


@pytest.fixture
def old_club(clubs, tmp_path):
    return clubs(shutil.copytree(KEPT, tmp_path / "old"))


def returning(club, table):
    guests = []
    for player in KNOWN[table]:
        guests.append(guest := club.stranger(player["name"]))
        guest.token = player["token"]
        assert (guest.hello()["server"], guest.table) == (KNOWN["server"], player["table"])
        assert player["view"].items() <= guest.view.items()
        assert (guest.prompt and guest.prompt["id"]) == player["prompt"]
        assert guest.update["seq"] >= player["seq"]
    return guests


def test_its_game_plays_on_from_the_middle_of_an_exchange(old_club):
    guests, act = returning(old_club, "exchange"), KNOWN["last_act_of_b"]
    guests[1].ok("act", **act)
    guests[3].play()
    assert act["move"] == f"give {guests[3].view['received']}"
    play(guests, 60, Random(1))
    assert [event["type"] for event in guests[0].ok("log")["events"]].count("start") == 1


def test_its_password_still_opens_its_table(old_club):
    table, guest = KNOWN["exchange"][0]["table"], old_club.guest()
    assert guest.refused("watch", table=table, password="sesame") == "bad_password"
    guest.ok("watch", table=table, password=KNOWN["password"])


def test_its_finished_game_has_its_record(old_club):
    alice, _ = returning(old_club, "over")
    assert alice.welcome["records"] == [KNOWN["finished"]["game"]]
    assert f"> {alice.view['position']}\n" in alice.ok("record")["text"]


def test_its_lobby_starts(old_club):
    [alice] = returning(old_club, "lobby")
    alice.ok("start")
    assert (alice.sees("b")["bot"], alice.view["resolved"]["cards"]["2"]) == (
        "easy",
        ["2", "start"],
    )


def test_its_tables_are_listed_until_they_have_been_seen_to_be_abandoned(old_club):
    assert len(old_club.guest().listing()) == 2
    for _ in range(2):
        old_club.wait(limits.EMPTY_TABLE_SECONDS)
    old_club.restart()
    assert old_club.guest().listing() == {}
