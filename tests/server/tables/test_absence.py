"""Players who drop, the bots that stand in for them, and tables with nobody there."""

from tests.support.club import BOT_DELAY, GRACE
from tests.support.guests import play
from tock_protocol.messages import DEFAULT_LEVEL
from tock_server import limits


def test_a_player_comes_back_to_the_same_hand_and_prompt(club):
    alice, bruno, *_ = club.game()
    hand, prompt = bruno.view["hand"], bruno.prompt
    bruno.drop()
    seat = alice.sees("b")
    assert alice.events == ["away"]
    assert (seat["connected"], seat["away"], seat["stand_in_after"]) == (False, True, GRACE)
    bruno.messages.clear()
    welcome = bruno.come_back()
    assert (welcome["table"], welcome["seat"]) == (alice.table, "b")
    assert (bruno.view["hand"], bruno.prompt) == (hand, prompt)
    assert (alice.events, alice.sees("b")["connected"]) == (["back"], True)


def test_a_spectator_comes_back_too(club):
    [alice] = club.game(1)
    zoe = club.spectator(alice)
    zoe.drop()
    assert alice.view["spectators"] == []
    assert (zoe.come_back()["table"], zoe.view["seat"]) == (alice.table, None)
    assert len(alice.view["spectators"]) == 1


def test_a_bot_stands_in_after_the_grace_and_gives_the_seat_back(club):
    alice, bruno, *others = club.game()
    bruno.drop()
    club.wait(GRACE - 1)
    assert alice.listing()[alice.table]["seats"][1]["stand_in_after"] == 1
    alice.play()
    assert (alice.sees("b")["bot"], alice.sees("b")["stand_in_after"]) == (None, 1)
    club.wait(1)
    assert alice.updates[-2]["events"] == [{"type": "stand_in", "seat": "b"}]
    assert (alice.sees("b")["name"], alice.sees("b")["bot"]) == ("Bruno", DEFAULT_LEVEL)
    assert alice.view["givers"] == ["c", "d"]
    play([alice, *others], 3)
    bruno.come_back()
    club.wait(GRACE * 2)
    assert (alice.sees("b")["bot"], alice.view["turn"]) == (None, "b")
    bruno.play()


def test_each_absence_has_its_whole_grace(club):
    alice, bruno, *_ = club.game()
    for _ in range(2):
        bruno.drop()
        club.wait(GRACE - 1)
        assert "b" in alice.view["givers"]
        bruno.come_back()


def test_no_bot_stands_in_unless_another_player_is_there(club):
    alice, bruno = club.game(2)
    zoe = club.spectator(alice)
    alice.drop()
    bruno.drop()
    club.wait(GRACE * 2)
    club.wait(GRACE * 2)
    assert zoe.view["givers"] == ["a", "b"]
    alice.come_back()
    assert alice.sees("b")["stand_in_after"] == GRACE


def test_a_stand_in_stops_when_the_last_player_goes(club):
    alice, bruno = club.game(2)
    zoe = club.spectator(alice)
    bruno.drop()
    club.wait(GRACE)
    alice.drop()
    assert zoe.sees("b")["bot"] is None


def test_no_bot_stands_in_in_the_lobby(club):
    alice, bruno = club.lobby(2)
    bruno.drop()
    club.wait(GRACE * 2)
    assert (alice.sees("b")["name"], alice.sees("b")["bot"]) == ("Bruno", None)


def test_after_a_restart_no_bot_plays_for_those_not_there_yet(club):
    alice, bruno, *_ = club.game()
    club.restart(alice)
    club.wait(GRACE * 100)
    assert alice.view["givers"] == ["a", "b", "c", "d"]
    bruno.come_back()
    bruno.drop()
    club.wait(GRACE)
    assert alice.view["givers"] == ["a", "c", "d"]


def test_the_owner_can_have_a_bot_stand_in_at_once(club):
    alice, bruno, *_ = club.game()
    assert alice.refused("add_bot", seat="b") == "seat_taken"
    club.restart(alice)
    assert alice.refused("add_bot", seat="b", level="genius") == "bad_request"
    assert alice.ok("add_bot", seat="b", level="easy")["seat"] == "b"
    assert alice.view["seats"][1]["bot"] == "easy"
    club.wait(BOT_DELAY)
    assert alice.view["givers"] == ["a", "c", "d"]
    assert bruno.come_back()["seat"] == "b"


def test_so_can_an_owner_who_only_watches(club):
    alice, bruno = club.lobby(2)
    alice.ok("watch")
    alice.ok("start")
    bruno.drop()
    club.wait(GRACE * 2)
    assert alice.view["givers"] == ["b"]
    alice.ok("add_bot", seat="b")
    assert alice.view["givers"] == []


def test_leaving_in_the_middle_of_an_exchange_loses_and_doubles_no_card(club):
    alice, bruno, chloe, denis = club.game()
    gift = bruno.play()["move"].split()[1]
    bruno.ok("leave")
    chloe.ok("leave")
    assert [seat["bot"] for seat in alice.view["seats"]][1:3] == [DEFAULT_LEVEL] * 2
    club.wait(BOT_DELAY)
    play([alice, denis], 2)
    game = club.state(alice).snapshot
    held = [card for hand in game.hands.values() for card in hand]
    assert sorted([*held, *game.stock]) == sorted(club.state(alice).resolved.all_cards())
    assert (len(held), denis.view["received"]) == (20, gift)
    assert bruno.come_back()["table"] is None


def test_bots_play_only_while_somebody_is_there(club):
    [alice] = club.game(1)
    alice.drop()
    club.wait(BOT_DELAY * 10)
    assert club.state(alice).moves == 0
    alice.come_back()
    assert alice.view["givers"] == ["a"]


def test_an_empty_table_leaves_memory_and_wakes_for_its_player(club):
    alice, bruno = club.game(2)
    seen, prompt, stranger = alice.update["seq"], alice.prompt, club.guest()
    alice.drop()
    bruno.drop()
    club.wait(limits.EMPTY_TABLE_SECONDS - 1)
    assert alice.table in stranger.listing()
    club.wait(1)
    assert (stranger.listing(), club.open_tables.tables) == ({}, {})
    assert stranger.refused("watch", table=alice.table) == "no_such_table"
    alice.come_back()
    assert (alice.prompt, alice.update["seq"] > seen) == (prompt, True)
    assert alice.table in stranger.listing()
    club.wait(GRACE * 2)
    assert "b" in alice.view["givers"]


def test_two_who_wake_a_table_together_sit_at_the_same_one(club):
    guests = club.game(2)
    club.restart()
    club.wait(limits.EMPTY_TABLE_SECONDS)
    with club.writes.shut():
        for guest in guests:
            guest.connect()
            guest.send("hello", protocol=1, name=guest.name, token=guest.token)
    assert all(guest.sees(seat)["connected"] for guest in guests for seat in "ab")


def test_a_player_who_returns_as_their_finished_table_is_leaving_memory(club):
    alice, bruno = club.game(2)
    club.finish(alice)
    bruno.drop()
    with club.writes.shut():
        alice.drop()
        bruno.connect()
        sent = bruno.send("hello", protocol=1, name="Bruno", token=bruno.token)
    assert bruno.reply_to(sent)["table"] == alice.table
    assert alice.table in bruno.listing()


def test_a_lobby_that_everyone_has_left_is_gone(club):
    [alice] = club.lobby(1)
    alice.ok("leave")
    assert (alice.listing(), club.sql("SELECT * FROM tables").fetchall()) == ({}, [])


def test_so_is_a_game_but_not_while_anyone_could_come_back_to_it(club):
    [alice] = club.game(1)
    zoe = club.spectator(alice)
    zoe.drop()
    alice.ok("leave")
    club.restart(zoe)
    assert zoe.view["state"] == "playing"
    zoe.ok("leave")
    assert club.open_tables.tables == {}
    assert [club.sql(f"SELECT * FROM {name}").fetchall() for name in ("tables", "history")] == [
        [],
        [],
    ]


def test_a_pause_ends_when_nobody_is_left_to_end_it(club):
    [alice] = club.game(1)
    zoe = club.spectator(alice)
    alice.ok("pause", paused=True)
    alice.ok("leave")
    assert not zoe.view["paused"]
    club.wait(BOT_DELAY)
    assert zoe.view["givers"] == []


def test_a_table_abandoned_long_ago_stays_unlisted_after_a_restart(club):
    [alice], [lately] = club.lobby(1), club.lobby(1)
    alice.drop()
    club.wait(limits.EMPTY_TABLE_SECONDS)
    lately.drop()
    club.restart()
    stranger = club.guest()
    assert list(stranger.listing()) == [lately.table]
    assert stranger.refused("join", table=alice.table) == "no_such_table"
    assert alice.come_back()["table"] in stranger.listing()
