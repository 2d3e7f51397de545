"""Nudges, the owner's bot for one move, the clock, and phones that sleep."""

import pytest

from tests.support.club import BOT_DELAY, GRACE, Gate, win
from tests.support.guests import play
from tock_protocol.cards import RANKS
from tock_protocol.record.reading import read_heading
from tock_server import limits

RULES = {"options": ["no-exchange"], "cards": {rank: ["start", "1", "2"] for rank in RANKS}}


@pytest.fixture(autouse=True)
def clients_of_today(club):
    club.says = {"understands": ["clock", "unheard of"]}


def test_anyone_nudges_whoever_is_awaited_now_and_then(club):
    alice, bruno, _ = club.game(3)
    zoe = club.spectator(alice)
    bruno.play()
    alice.ok("nudge")
    assert zoe.update["events"] == [{"type": "nudge", "seat": "c", "by": "Alice"}]
    club.wait(4)
    refusal = zoe.ask("nudge")
    assert (refusal["code"], refusal["retry_after"]) == ("limit", limits.SECONDS_A_NUDGE - 4)
    club.wait(refusal["retry_after"])
    zoe.ok("nudge")
    assert [event["seat"] for event in alice.update["events"]] == ["a", "c"]


def test_nobody_nudges_a_bot_or_themself(club):
    [alice] = club.game(1)
    assert alice.refused("nudge") == "not_allowed"


def test_the_owner_has_one_move_made_after_the_grace(club):
    guests = alice, bruno, *_ = club.game(rules=RULES)
    alice.play()
    club.wait(GRACE - 1)
    assert (alice.view["overdue"], alice.refused("move_for", seat="b")) == ([], "not_allowed")
    club.wait(1)
    assert (alice.view["overdue"], alice.view["turn"]) == (["b"], "b")
    assert bruno.refused("move_for", seat="b") == "not_allowed"
    alice.ok("move_for", seat="b")
    assert bruno.update["events"][0] == {"type": "move_for", "seat": "b", "cause": "owner"}
    assert (bruno.update["events"][1]["bot"], alice.view["overdue"]) == (True, [])
    play(guests, 3)
    club.wait(GRACE - 1)
    assert (bruno.view["turn"], alice.sees("b")["bot"]) == ("b", None)


def test_a_player_who_moves_while_that_bot_thinks_has_moved_once(club):
    alice, bruno, *_ = club.game(rules=RULES)
    alice.play()
    club.wait(GRACE)
    gate = Gate(club)

    async def run(think, sight, dice):
        await gate.passed()
        return think(sight, dice)

    club.thinker.run = run
    with gate.shut():
        sent = alice.send("move_for", seat="b")
        club.settle()
        bruno.play()
    assert (alice.reply_to(sent)["type"], len(alice.view["discards"])) == ("ok", 2)


def test_a_bot_makes_one_move_when_the_clock_ends(club):
    alice, *_ = club.game(rules=RULES, clock=20)
    assert alice.view["time_left"] == {"a": 20}
    club.wait(15)
    alice.come_back()
    assert alice.view["time_left"] == {"a": 5}
    club.wait(5)
    assert alice.update["events"][0] == {"type": "move_for", "seat": "a", "cause": "clock"}
    assert (alice.view["time_left"], alice.sees("a")["bot"]) == ({"b": 20}, None)


def test_the_clock_starts_afresh_when_it_is_set_and_after_a_pause_or_a_restart(club):
    alice, bruno, *_ = club.game()
    club.wait(30)
    alice.ok("configure", clock=20)
    assert alice.view["time_left"] == dict.fromkeys("abcd", 20)
    alice.ok("pause", paused=True)
    club.wait(100)
    alice.ok("pause", paused=False)
    club.wait(19)
    club.restart(alice)
    club.wait(19)
    bruno.come_back()
    assert alice.view["time_left"] == {"a": 1, "b": 20}


def test_the_clock_plays_no_game_that_everyone_sleeps_through(club):
    [alice] = club.game(1, rules=RULES, clock=20)
    alice.ok("sleep", asleep=True)
    club.wait(GRACE * 10)
    alice.ok("sleep", asleep=False)
    assert (alice.view["discards"], alice.view["time_left"]) == ([], {"a": 20})


def test_a_client_that_does_not_say_clock_is_never_hurried_while_it_is_connected(club):
    alice, bruno, *_ = club.game(rules=RULES, clock=20)
    bruno.says = {}
    bruno.come_back()
    alice.play()
    club.wait(GRACE * 10)
    assert (alice.view["turn"], alice.view["time_left"], alice.view["overdue"]) == ("b", {}, [])
    assert alice.refused("move_for", seat="b") == "not_allowed"
    bruno.drop()
    assert (alice.view["time_left"], alice.view["overdue"]) == ({"b": 20}, ["b"])


def test_a_sleeper_is_not_absent_until_it_has_been_their_turn_for_the_grace(club):
    guests = alice, bruno, *_ = club.game(rules=RULES)
    bruno.ok("sleep", asleep=True)
    club.wait(GRACE * 10)
    seat = alice.sees("b")
    assert (seat["asleep"], seat["connected"], seat["away"]) == (True, True, False)
    assert (seat["bot"], seat["stand_in_after"]) == (None, None)
    alice.play()
    assert alice.sees("b")["stand_in_after"] == GRACE
    club.wait(GRACE - 1)
    assert alice.view["turn"] == "b"
    club.wait(1)
    assert (alice.view["turn"], alice.sees("b")["bot"]) == ("c", "normal")
    play(guests, 3)
    bruno.ok("sleep", asleep=False)
    assert (alice.events, alice.sees("b")["bot"]) == (["back"], None)
    club.wait(BOT_DELAY)
    bruno.play()


def test_a_phone_that_locks_on_its_turn_has_the_whole_grace(club):
    alice, bruno, *_ = club.game()
    club.wait(GRACE * 2)
    bruno.ok("sleep", asleep=True)
    assert alice.sees("b")["stand_in_after"] == GRACE


def test_no_bot_plays_while_all_sleep_but_their_time_runs(club):
    alice, bruno = club.game(2, rules=RULES)
    alice.play()
    bruno.ok("sleep", asleep=True)
    club.wait(GRACE / 2)
    alice.ok("sleep", asleep=True)
    club.wait(GRACE)
    assert alice.view["turn"] == "b"
    alice.ok("sleep", asleep=False)
    assert alice.view["turn"] == "c"


def test_a_stand_in_stops_when_only_its_sleeper_is_left(club):
    alice, bruno = club.game(2)
    bruno.ok("sleep", asleep=True)
    club.wait(GRACE)
    alice.drop()
    assert bruno.sees("b")["bot"] is None


def test_a_connection_can_begin_asleep(club):
    alice, bruno = club.game(2)
    bruno.says |= {"asleep": True}
    club.restart(alice, bruno)
    assert (alice.sees("b")["asleep"], alice.sees("b")["stand_in_after"]) == (True, GRACE)


def test_an_owner_who_sleeps_is_owner_for_the_grace(club):
    alice, bruno = club.lobby(2)
    alice.ok("sleep", asleep=True)
    club.wait(GRACE - 1)
    assert (alice.view["owner"], bruno.view["owner"]) == (True, False)
    club.wait(1)
    assert (alice.view["owner"], bruno.view["owner"]) == (False, True)
    alice.ok("sleep", asleep=False)
    assert (alice.view["owner"], bruno.view["owner"]) == (True, False)


def test_the_record_says_who_was_helped_and_only_if_asked(club):
    club.says |= {"program": True}
    alice, bruno, chloe, _ = club.game(rules=RULES, clock=20)
    assert alice.sees("b")["program"]
    alice.ok("hint")
    club.restart(alice, bruno, chloe)
    alice.play()
    club.wait(20)
    chloe.ok("leave")
    club.bring_to_the_last_move(alice)
    win(alice)
    first, second = alice.ok("record")["text"], alice.ok("record", format=7)["text"]
    assert (first.split("\n")[0], second.split("\n")[0]) == ("Tock record 1", "Tock record 2")
    heading = read_heading(second.encode())
    assert heading.notes == {"a": ("hint",), "b": ("bot",), "c": ("handover",)}
    assert heading.players["a"].program
    assert read_heading(first.encode()).notes == {}
