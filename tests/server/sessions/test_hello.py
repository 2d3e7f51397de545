"""Saying hello, tokens, and table passwords."""

import unicodedata

import pytest

from tock_protocol.messages import FEATURES
from tock_server import limits

HELLO = {"protocol": 1, "name": "Zoé"}


def test_a_first_hello(club):
    welcome = club.guest().welcome
    assert (welcome["protocol"], welcome["server"]) == (1, club.database.server)
    assert (welcome["table"], welcome["seat"], welcome["features"]) == (None, None, [*FEATURES])
    assert club.guest().token != welcome["token"]


def test_hello_comes_first_and_once(club):
    guest = club.stranger()
    assert guest.refused("tables") == guest.refused("act", prompt=1, move="fold") == "not_allowed"
    guest.hello()
    assert guest.refused("hello", **HELLO) == "not_allowed"


def test_another_protocol_is_told_which_are_spoken(club):
    reply = club.stranger().ask("hello", protocol=2, name=["a", "new", "shape"])
    assert (reply["code"], reply["protocols"]) == ("unsupported_protocol", [1])


def test_the_wrong_server(club):
    guest = club.stranger()
    assert guest.refused("hello", **HELLO, server="another") == "wrong_server"
    guest.ok("hello", **HELLO, server=club.database.server)


def test_a_token_lasts_once_its_player_has_been_at_a_table(club):
    passer_by, [alice], guest = club.guest(), club.lobby(1), club.stranger()
    alice.ok("leave")
    for token in ("made up", "", passer_by.token):
        assert guest.refused("hello", **HELLO, token=token) == "bad_token"
    guest.hello()
    assert alice.come_back()["table"] is None


def test_a_newer_connection_replaces_the_older(club):
    alice, bruno = club.game(2)
    again = club.stranger()
    again.token = alice.token
    assert (again.hello()["seat"], alice.farewell, alice.connected) == ("a", "replaced", False)
    assert bruno.sees("a")["connected"]
    again.play()


def test_of_many_connections_with_one_token_exactly_one_is_left(club):
    alice, bruno = club.game(2)
    rivals = [club.stranger() for _ in range(4)]
    with club.writes.shut():
        alice.send("act", **alice.answer())
        club.settle()
        for rival in rivals:
            rival.send("hello", **HELLO, token=alice.token)
    [left] = [guest for guest in (alice, *rivals) if guest.connected]
    assert (left.view["seat"], left.prompt, bruno.sees("a")["connected"]) == ("a", None, True)


@pytest.mark.parametrize("name", ["", " ", "a\x1b[2J", "two\nlines", "\u202eecilA", "x" * 65])
def test_names_stay_text(club, name):
    assert club.stranger().refused("hello", protocol=1, name=name) == "bad_request"
    assert club.guest().refused("create", name=name) == "bad_request"
    [alice] = club.lobby(1)
    assert alice.refused("rename", name=name) == "bad_request"
    assert alice.refused("configure", name=name) == "bad_request"


def test_a_locked_table(club):
    [alice], guest = club.lobby(1, password="sésame"), club.guest()
    assert guest.listing()[alice.table]["locked"]
    for kind in ("join", "watch"):
        for password in (None, "sesame"):
            assert guest.refused(kind, table=alice.table, password=password) == "bad_password"
    guest.ok("watch", table=alice.table, password=unicodedata.normalize("NFD", "sésame"))
    guest.ok("join")
    guest.ok("leave")
    assert guest.refused("join") == "bad_password"
    assert "scrypt" not in str(guest.messages)


def test_wrong_passwords_are_limited_by_address(club, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_PASSWORDS", 2)
    [alice] = club.lobby(1, password="sésame")

    def attempt(address, password):
        return club.guest(address=address).ask("watch", table=alice.table, password=password)

    codes = [attempt("10.0.0.2", password).get("code") for password in ("sésame", "a", "b", "c")]
    assert codes == [None, "bad_password", "bad_password", "limit"]
    assert attempt("10.0.0.2", "sésame")["code"] == "limit"
    assert attempt("10.0.0.3", "sésame")["type"] == "ok"
    club.wait(limits.SECONDS_A_WRONG_PASSWORD)
    assert attempt("10.0.0.2", "sésame")["type"] == "ok"
