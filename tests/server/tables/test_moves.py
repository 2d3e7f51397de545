"""Prompts and their answers, pauses, previews, hints and the log."""

from random import Random

import pytest

from tests.support.club import Gate
from tests.support.guests import asked, play
from tock_protocol.cards import RANKS
from tock_server import limits


def test_gifts_are_asked_for_together_and_never_collide(club):
    guests = club.game()
    assert {guest.prompt["kind"] for guest in guests} == {"give"}
    assert len({guest.prompt["id"] for guest in guests}) == 4
    with club.writes.shut():
        sent = [guest.send("act", **guest.answer()) for guest in guests]
    assert all(guest.reply_to(one)["type"] == "ok" for guest, one in zip(guests, sent, strict=True))
    assert guests[0].view["turn"] == "a"
    assert set(guests[0].view["hand_sizes"].values()) == {5}


def test_a_prompt_is_repeated_until_answered(club):
    alice, bruno, *_ = club.game()
    prompt = alice.prompt
    bruno.play()
    assert (alice.events, alice.prompt, bruno.prompt) == (["give"], prompt, None)


def test_nobody_hears_of_a_move_before_it_is_stored(club):
    alice, *_ = club.game()
    before = club.everything()
    with club.writes.shut():
        heard = len(alice.messages)
        sent = alice.send("act", **alice.answer())
        club.settle()
        assert (club.everything(), len(alice.messages)) == (before, heard)
    assert alice.reply_to(sent)["type"] == "ok"


def test_a_repeated_act_is_played_once(club):
    alice, bruno, *_ = club.game()
    other = alice.prompt["moves"][1]["move"]
    act = alice.play()
    bruno.play()
    before = club.everything()
    alice.ok("act", **act)
    alice.ok("act", prompt=act["prompt"], move=act["move"].lower())
    assert club.everything() == before
    assert alice.refused("act", prompt=act["prompt"], move=other) == "stale_prompt"


def test_only_the_open_prompt_of_ones_own_seat_can_be_answered(club):
    alice, bruno, *_ = club.game()
    assert alice.refused("act", **bruno.answer()) == "stale_prompt"
    assert alice.refused("act", **alice.answer() | {"prompt": 2**64 - 1}) == "stale_prompt"
    assert club.spectator(alice).refused("act", **alice.answer()) == "not_allowed"
    assert club.lobby(1)[0].refused("act", prompt=1, move="fold") == "stale_prompt"


def test_illegal_moves(club):
    alice, bruno, *_ = club.game()
    for move in ("", "sideways", "fold", "AS camp-a18", f"give {bruno.view['hand'][0]}"):
        assert alice.refused("act", prompt=alice.prompt["id"], move=move) == "illegal_move"
    club.bring_to_the_last_move(alice)
    assert alice.refused("act", prompt=alice.prompt["id"], move="AS a1-a2") == "illegal_move"


@pytest.mark.parametrize("spelt", [str, str.lower], ids=["as listed", "as typed"])
def test_a_move_leads_to_the_position_listed_for_it(club, spelt):
    guests, dice = club.game(rules={"options": ["fast-start", "jokers"]}), Random(2)
    for _ in range(150):
        guest = asked(guests)
        listed = dice.choice(guest.prompt["moves"])
        guest.ok("act", prompt=guest.prompt["id"], move=spelt(listed["move"]))
        assert guest.view["position"] == listed["after"]
        assert guest.update["events"][0].get("move", listed["move"]) == listed["move"]


def test_a_pause_withdraws_prompts_and_resuming_issues_new_ids(club):
    alice, bruno = club.game(2)
    act, ids = alice.answer(), {alice.prompt["id"], bruno.prompt["id"]}
    bruno.ok("pause", paused=True)
    assert (alice.view["paused"], alice.prompt, alice.events) == (True, None, ["pause"])
    assert alice.refused("act", **act) == "stale_prompt"
    before = club.everything()
    alice.ok("pause", paused=True)
    club.wait(3600)
    assert club.everything() == before
    alice.ok("pause", paused=False)
    assert ids.isdisjoint({alice.prompt["id"], bruno.prompt["id"]})
    assert alice.refused("act", **act) == "stale_prompt"
    alice.play()


def test_only_a_player_in_a_game_can_pause(club):
    assert club.lobby(1)[0].refused("pause", paused=True) == "not_allowed"
    assert club.spectator(club.game(1)[0]).refused("pause", paused=True) == "not_allowed"


def test_a_preview_of_ones_own_game(club):
    [alice] = club.lobby(1)
    assert alice.refused("preview", move="KS") == "not_allowed"
    alice.ok("start")
    assert [option["move"] for option in alice.ok("preview", move="KS")["options"]] == [
        "KS camp-a18"
    ]
    assert alice.ok("preview", move="5S")["reason"]["message"]
    assert alice.refused("preview", move="knave") == "bad_request"
    assert club.spectator(alice).refused("preview", move="KS") == "not_allowed"


def test_a_preview_of_a_supposed_position_needs_no_table(club):
    guest, suppose = club.guest(), {"position": "a18/-/-/-", "seat": "a"}
    [option] = guest.ok("preview", move="5", suppose=suppose)["options"]
    assert option["part"]["after"] == "b5/-/-/-"
    assert guest.refused("preview", move="5", suppose=suppose | {"seat": "g"}) == "bad_request"
    assert guest.refused("preview", move="5", suppose=suppose | {"position": "?"}) == "bad_request"
    assert guest.refused("preview", move="5", suppose=suppose | {"rules": {"x": 1}}) == "bad_rules"


def test_a_hint_is_a_listed_move_and_the_same_each_time(club):
    guests = club.game()
    for _ in range(8):
        guest = asked(guests)
        hint = guest.ok("hint")
        assert hint["move"] in [listed["move"] for listed in guest.prompt["moves"]]
        assert hint["reason"]["message"]
        assert guest.ok("hint")["move"] == hint["move"]
        guest.ok("act", prompt=guest.prompt["id"], move=hint["move"])
    assert guest.refused("hint") == "stale_prompt"


def test_the_owner_turns_hints_off_and_everyone_sees_it(club):
    alice, bruno = club.game(2)
    zoe = club.spectator(alice)
    assert zoe.view["hints"]
    assert zoe.refused("hint") == "not_allowed"
    alice.ok("configure", hints=False)
    assert not any([bruno.view["hints"], zoe.view["hints"], zoe.listing()[zoe.table]["hints"]])
    assert bruno.refused("hint") == "not_allowed"


def test_the_log_ends_at_the_seq_that_it_names(club):
    """A move can be stored between the asking and the reading. Its update tells of it."""
    alice, *_ = club.game()
    seq = alice.update["seq"]
    alice.play()
    events, _ = club.database.log(alice.view["game"], seq, limits.LOGGED_MOVES)
    assert type(events[-1]).__name__ == "Dealt"


def test_the_log_tells_a_latecomer_what_the_others_heard(club, monkeypatch):
    guests = club.lobby(4)
    assert guests[0].ok("log")["events"] == []
    heard = len(guests[0].updates)
    guests[0].ok("start")
    play(guests, 10)
    told = [update["events"] for update in guests[0].updates[heard:]]
    zoe = club.spectator(guests[0])
    log = zoe.ok("log")
    assert log["events"] == [event for events in told for event in events]
    assert (log["earlier"], log["seq"]) == (0, zoe.update["seq"])
    monkeypatch.setattr(limits, "LOGGED_MOVES", 1)
    log = zoe.ok("log")
    assert (log["events"], log["earlier"]) == (told[-1], 10)


def test_a_long_list_of_moves_is_made_off_the_loop_and_holds_no_other_table(club, monkeypatch):
    cards = {rank: ["start", "split 13"] for rank in RANKS}
    rules = {"cards": cards, "deal": [2, 2], "options": ["no-exchange", "fast-start"]}
    (alice, bruno, *_), (elsewhere, *_) = club.game(rules=rules), club.game()
    gate = Gate(club)

    async def off_loop(work):
        await gate.passed()
        return work()

    monkeypatch.setattr(club.open_tables.services.shares.of(None), "_off_loop", off_loop)
    with gate.shut():
        alice.send("act", **alice.answer())
        elsewhere.play()
        assert bruno.prompt is None
    bruno.play()
