"""Every later version must open tests/data/store-2, which is never to be made again.

Its private key was made for it, and has never served anyone.
"""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

import tock_client
from tests.support.guests import play
from tock_client.profile.certificates import Certificates
from tock_server.store.checking import damage_in

KEPT = Path(__file__).parents[2] / "data" / "store-2"
KNOWN = json.loads((KEPT / "players.json").read_text(encoding="utf-8"))


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(KEPT, tmp_path / "kept")


def returning(club, table):
    club.says, guests = {"understands": ["wider-rules", "clock"]}, []
    for player in KNOWN[table]:
        guests.append(guest := club.stranger(player["name"]))
        guest.token = player["token"]
        assert (guest.hello()["server"], guest.table) == (KNOWN["server"], player["table"])
        assert player["view"].items() <= guest.view.items()
        assert (guest.prompt and guest.prompt["id"]) == player["prompt"]
    return guests


def test_its_match_has_its_first_games_record_and_a_move_to_take_back(clubs, folder):
    guests, finished = returning(clubs(folder), "match"), KNOWN["finished"]
    assert guests[0].ok("record", game=finished["game"], format=2)["text"] == finished["record"]
    next(guest for guest in guests if guest.view["take_back"]).ok("take_back")
    play(guests, 5, Random(1))
    assert guests[0].view["match"]["games"] == 1


def test_its_paused_game_of_dog_goes_on(clubs, folder):
    *players, spectator = returning(clubs(folder), "dog")
    players[0].ok("pause", paused=False)
    play(players, 20, Random(1))
    assert spectator.view["position"] != KNOWN["dog"][0]["view"]["position"]


def test_its_lobby_has_a_seat_asked_for(clubs, folder):
    owner, _ = returning(clubs(folder), "lobby")
    assert [spectator["asks"] for spectator in owner.view["spectators"]] == ["b"]


async def test_a_player_who_has_met_it_still_knows_its_certificate(serve, folder):
    assert damage_in(folder) == []
    known = Certificates(KEPT).fingerprint(KNOWN["server"])
    port = serve(data=folder).port
    async with tock_client.connect("127.0.0.1", port, name="Ada", fingerprint=known) as client:
        assert client.fingerprint == KNOWN["fingerprint"]
