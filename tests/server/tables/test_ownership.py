"""What only a table's owner can do, and who that is."""

import pytest

from tock_protocol.messages import DEFAULT_LEVEL

OWNERS_REQUESTS = ["add_bot", "remove", "give_seat", "configure", "start", "reopen", "close"]


def spectator_id(guest):
    return next(one["id"] for one in guest.view["spectators"] if one["name"] == guest.name)


@pytest.mark.parametrize("kind", OWNERS_REQUESTS)
def test_nobody_else_may(club, kind):
    alice, bruno = club.lobby(2)
    zoe, [other_owner] = club.spectator(alice), club.lobby(1)
    fields = {"seat": "c" if kind != "remove" else "a", "spectator": spectator_id(zoe)}
    for guest in (bruno, zoe, other_owner, club.guest()):
        assert guest.refused(kind, table=alice.table, **fields) == "not_allowed"
    assert alice.refused(kind, table="nowhere", **fields) == "no_such_table"


def test_ownership_passes_on_when_the_owner_leaves(club):
    alice, bruno, chloe = club.lobby(3)
    alice.ok("leave")
    assert (bruno.view["owner"], chloe.view["owner"], chloe.view["owner_seat"]) == (
        True,
        False,
        "b",
    )
    alice.ok("join")
    assert not alice.view["owner"]


def test_a_table_with_only_spectators_goes_to_the_first_who_sits(club):
    [alice] = club.lobby(1)
    zoe = club.spectator(alice)
    alice.ok("leave")
    assert not zoe.view["owner"]
    zoe.ok("join")
    assert zoe.view["owner"]


def test_a_player_acts_as_owner_only_while_the_owner_is_away(club):
    alice, bruno = club.lobby(2)
    alice.drop()
    assert bruno.view["owner"]
    bruno.ok("add_bot")
    alice.come_back()
    assert (alice.view["owner"], bruno.view["owner"]) == (True, False)


def test_removing_in_the_lobby(club):
    alice, bruno = club.lobby(2)
    alice.ok("add_bot")
    alice.ok("remove", seat="b")
    alice.ok("remove", seat="c")
    assert (alice.names, bruno.farewell) == (["Alice", None, None, None], "removed")
    assert bruno.come_back()["table"] is None
    assert alice.refused("remove", seat="b") == "not_allowed"
    assert alice.refused("remove", seat="a") == "not_allowed"
    assert alice.refused("remove", seat="h") == "bad_request"


def test_a_bot_takes_over_from_a_player_removed_in_a_game(club):
    alice, bruno, chloe = club.game(3)
    heard = len(bruno.updates)
    chloe.drop()
    alice.ok("remove", seat="b")
    alice.ok("remove", seat="c")
    assert {seat["bot"] for seat in alice.view["seats"][1:]} == {DEFAULT_LEVEL}
    assert (len(bruno.updates), chloe.come_back()["table"]) == (heard + 1, None)


@pytest.mark.parametrize("kind", ["join", "watch", "leave"])
def test_a_request_that_waited_does_not_undo_a_removal(club, kind):
    alice, bruno = club.lobby(2)
    with club.writes.shut():
        alice.send("remove", seat="b")
        club.settle()
        bruno.send(kind, seat="c")
    assert (bruno.farewell, alice.events) == ("removed", ["leave"])
    assert len(club.state(alice).members()) == 1


def test_a_newcomer_gets_the_seat_of_someone_whose_laptop_died(club):
    alice, bruno = club.game(2)
    zoe, hand, prompt = club.spectator(alice), bruno.view["hand"], bruno.prompt
    given = {"seat": "b", "spectator": spectator_id(zoe)}
    assert alice.refused("give_seat", **given) == "seat_taken"
    bruno.drop()
    alice.ok("give_seat", **given)
    assert (zoe.view["seat"], zoe.view["hand"], zoe.prompt) == ("b", hand, prompt)
    assert (alice.names[1], alice.view["spectators"]) == ("Zoé", [])
    heard = len(bruno.updates)
    assert (bruno.come_back()["table"], len(bruno.updates)) == (None, heard)
    zoe.play()


def test_a_bots_seat_or_a_free_one_can_be_given_too(club):
    for [alice] in (club.game(1), club.lobby(1)):
        zoe = club.spectator(alice)
        alice.ok("give_seat", seat="c", spectator=spectator_id(zoe))
        assert (zoe.view["seat"], zoe.sees("c")["bot"]) == ("c", None)


def test_a_seat_goes_only_to_somebody_who_is_watching(club):
    [alice] = club.game(1)
    zoe = club.spectator(alice)
    zoe.drop()
    for spectator in ("nobody", spectator_id(zoe)):
        assert alice.refused("give_seat", seat="b", spectator=spectator) == "not_allowed"


def test_closing_ends_the_table_for_everyone_and_deletes_its_game(club):
    alice, bruno, chloe = club.game(3)
    zoe = club.spectator(alice)
    chloe.drop()
    alice.ok("close")
    assert (bruno.farewell, zoe.farewell, alice.listing()) == ("closed", "closed", {})
    assert chloe.come_back()["table"] is None
    assert club.sql("SELECT id FROM tables UNION SELECT game FROM history").fetchall() == []
    alice.ok("create")


def test_whoever_is_on_their_way_to_a_table_as_it_closes_finds_none(club):
    alice, bruno = club.lobby(2)
    zoe = club.guest()
    bruno.drop()
    with club.writes.shut():
        alice.send("close")
        club.settle()
        join = zoe.send("join", table=alice.table)
        bruno.connect()
        hello = bruno.send("hello", protocol=1, name="Bruno", token=bruno.token)
    assert zoe.reply_to(join)["code"] == "no_such_table"
    assert bruno.reply_to(hello)["table"] is None


def test_a_player_on_their_way_back_as_they_are_removed_finds_no_table(club):
    alice, bruno = club.game(2)
    bruno.drop()
    with club.writes.shut():
        alice.send("remove", seat="b")
        club.settle()
        bruno.messages.clear()
        bruno.connect()
        hello = bruno.send("hello", protocol=1, name="Bruno", token=bruno.token)
    assert (bruno.reply_to(hello)["table"], bruno.updates) == (None, [])
