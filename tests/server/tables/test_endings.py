"""The end of a game, its record, and the next game."""

from random import Random

from tests.support.club import GRACE, win
from tests.support.guests import asked, play
from tests.support.samples import SHORT_GAME
from tock_server import limits


def test_the_end_is_told_to_everyone(club):
    alice, bruno = club.game(2)
    zoe = club.spectator(alice)
    club.finish(alice)
    for guest in (alice, bruno, zoe):
        assert (guest.events, guest.prompt) == (["play", "over"], None)
        view = guest.view
        assert (view["state"], view["winners"], view["turn"]) == ("over", ["a", "c"], None)
    assert zoe.listing()[zoe.table]["state"] == "over"
    assert alice.refused("pause", paused=True) == "not_allowed"
    assert alice.refused("preview", move="KS") == "not_allowed"


def test_everyone_gets_their_own_copy_of_the_record(club):
    alice, bruno = club.game(2)
    club.finish(alice)
    assert "\nyou: a\n" in alice.ok("record")["text"]
    assert "\nyou: b\n" in bruno.ok("record")["text"]
    assert "\nyou:" not in club.guest().ok("record", game=alice.view["game"])["text"]
    assert alice.refused("record", game="unheard of") == "no_such_game"


def test_a_long_record_comes_in_pages(club, monkeypatch):
    [alice] = club.game(1)
    club.finish(alice)
    whole = alice.ok("record")
    monkeypatch.setattr(limits, "RECORD_PAGE_CHARACTERS", len(whole["text"]) // 2 + 1)
    first, second = alice.ok("record"), alice.ok("record", page=1)
    assert (whole["more"], first["more"], second["more"]) == (False, True, False)
    assert first["text"] + second["text"] == whole["text"]


def test_a_player_who_was_away_at_the_end_gets_the_record_on_returning(club):
    alice, bruno, chloe = club.game(3)
    bruno.drop()
    chloe.drop()
    club.finish(alice)
    game = alice.view["game"]
    club.restart()
    assert club.open_tables.tables == {}
    assert (bruno.come_back()["records"], bruno.view["state"]) == ([game], "over")
    club.wait(GRACE)
    bruno.ok("close")
    assert (chloe.come_back()["records"], chloe.table) == ([game], None)
    text = chloe.ok("record", game=game)["text"]
    assert "\nyou: c\n" in text
    assert "\nd deals\n" in text


def test_a_finished_table_leaves_memory_with_its_last_guest(club):
    alice, bruno = club.game(2)
    club.finish(alice)
    alice.drop()
    assert list(club.open_tables.tables) == [alice.table]
    bruno.drop()
    assert club.open_tables.tables == {}


def test_playing_again(club, monkeypatch):
    alice, bruno = club.game(2)
    games = []
    for _ in range(3):
        club.bring_to_the_last_move(alice)
        last_prompt = alice.prompt["id"]
        win(alice)
        games.append(alice.view["game"])
        alice.ok("start")
        assert (alice.view["position"], alice.view["winners"]) == ("-/-/-/-", None)
        assert bruno.prompt["id"] > last_prompt
    assert [event["type"] for event in alice.ok("log")["events"]] == ["start", "shuffle", "deal"]
    assert alice.refused("record") == "not_allowed"
    assert games[0] in alice.ok("record", game=games[0])["text"]
    monkeypatch.setattr(limits, "LISTED_RECORDS", 2)
    assert bruno.come_back()["records"] == [games[2], games[1]]


def test_reopening_goes_back_to_the_lobby(club):
    alice, bruno = club.game(2)
    assert alice.refused("reopen") == "not_allowed"
    club.finish(alice)
    bruno.ok("leave")
    assert alice.names[1] is None
    assert alice.refused("join", seat="b") == "not_allowed"
    alice.ok("reopen")
    assert (alice.view["state"], alice.view["hand"], alice.view["game"]) == ("lobby", [], None)
    alice.ok("configure", rules={"players": 3})
    alice.ok("start", dealer="c")
    assert (alice.view["hand_sizes"], alice.view["turn"]) == ({"a": 5, "b": 5, "c": 5}, "a")
    alice.play()


def test_a_finished_game_is_replayed_as_it_was_told_and_in_pages(club, monkeypatch):
    guests, dice = club.game(2, rules=SHORT_GAME), Random(1)
    alice, stranger = guests[0], club.guest()
    assert alice.refused("replay") == "not_allowed"
    assert stranger.refused("replay", game=alice.view["game"]) == "no_such_game"
    while asked(guests):
        play(guests, 1, dice)
    whole = stranger.ok("replay", game=alice.view["game"])["moments"]
    assert [moment["event"] for moment in whole] == alice.ok("log")["events"]
    assert whole[-1]["hands"]["c"] == guests[1].view["hand"]
    monkeypatch.setattr(limits, "REPLAY_PAGE_MOMENTS", len(whole) - 1)
    first, second = alice.ok("replay"), alice.ok("replay", page=1)
    assert (first["moments"] + second["moments"], first["more"], second["more"]) == (whole, 1, 0)
