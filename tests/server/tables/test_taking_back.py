"""A slip can be taken back, until another person's card is down or a card has been dealt."""

import pytest

from tests.support.club import BOT_DELAY, GRACE, win
from tests.support.guests import play
from tock_protocol.cards import RANKS

# Every card can be played, and there is no exchange.
RULES = {"options": ["no-exchange"], "cards": {rank: ["start", "1", "2"] for rank in RANKS}}


def game(club, people=1, **rules):
    return club.game(people, "greedy", rules=RULES | rules, take_back=True)


def bots_move(club, count):
    for _ in range(count):
        club.wait(BOT_DELAY)


def test_a_move_is_taken_back_with_the_bots_moves_since(club):
    [alice] = game(club)
    zoe = club.spectator(alice)
    view, prompt, log = alice.view, alice.prompt, alice.ok("log")["events"]
    assert view["take_back"] is None
    alice.play()
    bots_move(club, 2)
    assert (alice.view["take_back"], zoe.view["take_back"]) == (prompt["id"], None)
    seq = alice.update["seq"]
    alice.ok("take_back")
    told = {"type": "take_back", "seat": "a", "moves": 3, "position": view["position"]}
    assert zoe.update["events"] == [told]
    assert (alice.view, alice.prompt["moves"]) == (view, prompt["moves"])
    assert (alice.update["seq"] > seq, alice.prompt["id"] > prompt["id"]) == (True, True)
    assert alice.ok("log")["events"] == log
    bots_move(club, 2)
    assert alice.view == view


def test_a_bot_that_was_about_to_move_does_not(club):
    [alice] = game(club)
    alice.play()
    with club.writes.shut():
        alice.send("take_back")
        club.settle()
        club.wait(BOT_DELAY)
    assert (alice.view["turn"], alice.view["discards"]) == ("a", [])


def test_a_double_tap_takes_back_one_move_but_the_one_before_can_follow(club):
    [alice] = game(club)
    first = alice.play()
    bots_move(club, 3)
    second = alice.play()
    alice.ok("take_back", prompt=second["prompt"])
    assert alice.refused("take_back", prompt=second["prompt"]) == "stale_prompt"
    assert (len(alice.view["discards"]), alice.view["take_back"]) == (4, first["prompt"])
    alice.ok("take_back")
    assert (alice.update["events"][0]["moves"], alice.view["discards"]) == (4, [])
    assert alice.refused("take_back") == "not_allowed"


def test_it_survives_a_crash_before_and_after(club):
    [alice] = game(club)
    hand = alice.view["hand"]
    alice.play()
    bots_move(club, 1)
    club.restart(alice)
    with club.read_only_disk():
        assert alice.refused("take_back") == "storage"
    alice.ok("take_back")
    club.restart(alice)
    assert (alice.view["hand"], alice.ok("log")["events"][-1]["type"]) == (hand, "deal")
    alice.play()


def test_another_persons_card_makes_it_final_even_once_that_is_taken_back(club):
    alice, bruno = game(club, 2)
    alice.play()
    assert bruno.refused("take_back") == "not_allowed"
    bruno.play()
    assert alice.refused("take_back") == "not_allowed"
    bruno.ok("take_back")
    assert (alice.view["take_back"], alice.refused("take_back")) == (None, "not_allowed")


def test_so_does_a_card_that_a_bot_plays_for_a_person(club):
    alice, bruno = game(club, 2)
    alice.play()
    bruno.drop()
    club.wait(GRACE)
    assert (alice.view["turn"], alice.view["take_back"]) == ("c", None)


def test_so_does_a_seat_that_changes_hands(club):
    alice, bruno = game(club, 2)
    alice.play()
    bruno.ok("leave")
    assert alice.view["take_back"] is None


def test_so_does_a_deal(club):
    [alice] = game(club, deal=[1, 1])
    alice.play()
    bots_move(club, 2)
    assert alice.view["take_back"]
    bots_move(club, 1)
    assert (alice.view["deal"], alice.refused("take_back")) == (2, "not_allowed")


@pytest.mark.parametrize("options", [["no-exchange", "draw"], []], ids=["a draw", "a gift"])
def test_these_are_final_at_once(club, options):
    [alice] = game(club, options=options)
    alice.play()
    assert (alice.view["take_back"], alice.refused("take_back")) == (None, "not_allowed")


def test_the_winning_move_is_final(club):
    [alice] = game(club)
    club.finish(alice)
    assert (alice.view["take_back"], alice.refused("take_back")) == (None, "not_allowed")


def test_it_is_off_by_default_and_waits_out_a_pause(club):
    [alice] = club.game(1, rules=RULES)
    alice.play()
    assert alice.refused("take_back") == "not_allowed"
    [bruno] = game(club)
    bruno.play()
    bruno.ok("pause", paused=True)
    assert (bruno.view["take_back"], bruno.refused("take_back")) == (None, "not_allowed")
    bruno.ok("pause", paused=False)
    assert bruno.view["take_back"]
    bruno.ok("configure", take_back=False)
    bruno.ok("configure", take_back=True)
    assert bruno.view["take_back"] is None


def test_the_record_leaves_the_move_out_and_keeps_the_notes(club):
    guests = game(club, 4)
    alice = guests[0]
    alice.ok("hint")
    slip = alice.play()["move"]
    alice.ok("take_back")
    alice.ok("act", prompt=alice.prompt["id"], move=alice.prompt["moves"][-1]["move"])
    play(guests, 3)
    club.bring_to_the_last_move(alice)
    win(alice)
    record = club.database.record(alice.view["game"], "")
    kinds = [getattr(entry, "kind", type(entry).__name__) for entry in record.entries]
    assert kinds == ["Shuffle", "Deal", "hint", "take-back", *["Play"] * 5]
    assert record.entries[4].move != slip


def test_a_hint_that_the_next_player_has_had_stays_in_the_record(club):
    alice, bruno = game(club, 2)
    alice.play()
    bruno.ok("hint")
    alice.ok("take_back")
    club.finish(alice)
    assert "\nb help hint\n" in alice.ok("record", format=2)["text"]
