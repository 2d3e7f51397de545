"""Asking for a seat, changing the teams, and two people with one name."""

import pytest

from tests.support.club import GRACE
from tock_protocol.record.model import Handover, Player


def test_a_latecomer_asks_for_a_bots_seat_and_gets_it(club):
    [alice] = club.game(1)
    zoe, yves = club.guest(), club.spectator(alice, "Yves")
    refusal = zoe.ask("join", table=alice.table)
    assert (refusal["code"], "has started" in refusal["message"]) == ("table_full", True)
    zoe.ok("watch", table=alice.table)
    assert zoe.refused("ask_seat", seat="a") == "seat_taken"
    yves.ok("ask_seat", seat="c")
    zoe.ok("ask_seat", seat="c")
    assert alice.update["events"] == [{"type": "ask_seat", "seat": "c", "name": "Zoé"}]
    club.restart(alice, zoe, yves)
    assert {"id": zoe.view["you"], "name": "Zoé", "asks": "c"} in alice.view["spectators"]
    alice.ok("give_seat", seat="c", spectator=zoe.view["you"])
    assert (zoe.view["seat"], zoe.view["you"], len(zoe.view["hand"])) == ("c", None, 5)
    assert yves.heard("decline_seat") == [{"type": "decline_seat", "seat": "c", "name": "Yves"}]
    assert club.state(alice).asks == ()


def test_an_asking_is_declined_or_withdrawn(club):
    [alice] = club.game(1)
    zoe = club.spectator(alice)
    assert alice.refused("ask_seat", seat="b") == "not_allowed"
    assert alice.refused("decline_seat", spectator=zoe.view["you"]) == "not_allowed"
    zoe.ok("ask_seat", seat="b")
    alice.ok("decline_seat", spectator=zoe.view["you"])
    assert (zoe.events, zoe.view["spectators"][0]["asks"]) == (["decline_seat"], None)
    zoe.ok("ask_seat", seat="b")
    zoe.ok("ask_seat")
    assert alice.view["spectators"][0]["asks"] is None


def test_an_owner_who_has_lost_their_token_gets_the_seat_and_the_table_back(club):
    alice, bruno = club.game(2)
    alice.ok("sleep", asleep=True)
    again = club.spectator(bruno, "Alice")
    again.ok("ask_seat", seat="a")
    club.wait(GRACE)
    bruno.ok("give_seat", seat="a", spectator=again.view["you"])
    assert (alice.farewell, again.names[0], again.view["owner"]) == ("removed", "Alice", True)
    assert not [note for note in club.state(bruno).notes if isinstance(note, Handover)]


def test_a_seat_passed_round_between_two_moves_is_noted_once(club):
    [alice] = club.game(1, "easy")
    for name in ("Xavier", "Yves", "Zoé"):
        guest = club.spectator(alice, name)
        alice.ok("give_seat", seat="b", spectator=guest.view["you"])
        guest.drop()
    assert club.state(alice).notes == (Handover("b", Player("Bot 1", "easy"), Player("Zoé")),)


@pytest.mark.parametrize("kind", ["remove", "give_seat", "close"])
def test_an_acting_owner_waits_for_the_grace_before_what_cannot_be_undone(club, kind):
    alice, bruno = club.game(2)
    fields = {"seat": "a", "spectator": club.spectator(alice).view["you"]}
    club.wait(GRACE)
    alice.drop()
    club.wait(GRACE - 5)
    assert bruno.refused(kind, **fields) == "not_allowed"
    assert bruno.messages[-1]["retry_after"] == 5
    club.wait(5)
    bruno.ok(kind, **fields)


def test_the_grace_of_an_owner_begins_again_at_a_restart(club):
    _, bruno = club.game(2)
    club.wait(GRACE)
    club.restart(bruno)
    assert bruno.refused("close") == "not_allowed"


def test_any_two_seats_are_swapped_between_games(club):
    alice, bruno = club.lobby(2)
    alice.ok("add_bot")
    alice.ok("swap_seats", seat="b", other="c")
    alice.ok("swap_seats", seat="d", other="a")
    assert (alice.names, bruno.view["seat"]) == ([None, "Bot 1", "Bruno", "Alice"], "c")
    assert alice.refused("swap_seats", seat="b", other="b") == "bad_request"
    assert alice.refused("swap_seats", seat="b", other="h") == "bad_request"
    alice.ok("start")
    assert alice.refused("swap_seats", seat="a", other="b") == "not_allowed"
    assert alice.refused("draw_teams") == "not_allowed"


def test_the_lot_gives_every_partner_and_loses_nobody(club):
    alice, *_ = club.lobby(4)
    partners = set()
    for _ in range(15):
        alice.ok("draw_teams")
        assert (alice.events[0], len(set(alice.names))) == ("draw_teams", 4)
        partners.add(alice.names[alice.names.index("Alice") - 2])
    assert partners == {"Bruno", "Chloé", "Denis"}


def test_people_with_one_name_are_told_apart(club):
    guests = [club.guest(name) for name in ("Léa", "LÉA", "Le\u0301a", "x" * 64, "x" * 64)]
    table = guests[0].ok("create", rules={"players": 5})["table"]
    for guest in guests:
        guest.ok("join", table=table)
    assert guest.names == ["Léa", "LÉA 2", "Le\u0301a 3", "x" * 64, "x" * 62 + " 2"]
    guests[0].ok("rename", name="léa")
    guests[3].ok("rename", name="léa")
    assert (guest.names[0], guest.names[3]) == ("léa", "léa 4")
