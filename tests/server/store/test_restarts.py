"""After a crash at any instant, the game goes on from the same move with the same cards."""

from random import Random

import pytest

from tests.support.guests import asked, play


def seen(guests):
    return [(guest.view, guest.prompt) for guest in guests]


@pytest.mark.parametrize(
    ("people", "rules"),
    [
        (4, {"options": ["fast-start"]}),
        (2, {"preset": "pioche", "players": 2, "options": ["skip-10", "pieu", "fast-start"]}),
    ],
)
def test_a_table_restored_after_every_move_equals_its_uninterrupted_twin(clubs, people, rules):
    def played(restarting):
        club, dice = clubs(), Random(3)
        guests, story = club.game(people, rules=rules), []
        for _ in range(80):
            asked(guests).play(dice)
            events = guests[0].update["events"]
            if restarting:
                club.restart(*guests)
            story.append((events, seen(guests), club.state(guests[0]).snapshot))
        assert any({"type": "shuffle"} in events for events, *_ in story)
        return story, club.sql("SELECT entries, events FROM history ORDER BY seq").fetchall()

    assert played(restarting=True) == played(restarting=False)


def test_all_that_makes_a_table_survives(club):
    alice, bruno = club.lobby(2, password="sésame", name="Cuisine", hints=False)
    zoe = club.spectator(alice, password="sésame")
    alice.ok("start", level="easy")
    bruno.ok("pause", paused=True)
    before, server = seen([alice, bruno, zoe]), alice.welcome["server"]
    club.restart(bruno, zoe, alice)
    assert (seen([alice, bruno, zoe]), alice.welcome["server"]) == (before, server)
    assert club.guest().refused("watch", table=alice.table) == "bad_password"


def test_unfinished_tables_are_listed_before_anyone_is_back(club):
    [waiting], [playing], [finished] = club.lobby(1), club.game(1), club.game(1)
    club.finish(finished)
    club.restart()
    listing = club.guest().listing()
    assert list(listing) == [waiting.table, playing.table]
    assert not listing[playing.table]["seats"][0]["connected"]


def test_a_pending_gift_survives_and_its_act_is_played_once(club):
    guests = alice, _, chloe, _ = club.game()
    act = alice.play()
    club.restart(*guests)
    before = club.everything()
    alice.ok("act", **act)
    assert club.everything() == before
    chloe.play()
    assert act["move"] == f"give {chloe.view['received']}"


def test_a_move_that_was_not_stored_is_asked_for_again(club):
    guests = alice, *_ = club.game()
    before = seen(guests)
    with club.writes.shut():
        alice.send("act", **alice.answer())
        club.settle()
        club.restart()
    for guest in guests:
        guest.come_back()
    assert seen(guests) == before


def test_seq_never_goes_down_and_prompt_ids_are_never_used_again(club):
    guests = alice, bruno, *_ = club.game()
    play(guests, 5)
    used = {update["prompt"]["id"] for one in guests for update in one.updates if update["prompt"]}
    alice.ok("pause", paused=True)
    for _ in range(5):
        bruno.come_back()
    with club.read_only_disk():
        bruno.come_back()
    club.restart(*guests)
    alice.ok("pause", paused=False)
    assert bruno.prompt["id"] not in used
    seqs = [update["seq"] for update in alice.updates]
    assert seqs == sorted(seqs)


def test_kill_9_with_moves_in_flight(remote):
    room, dice = remote(), Random(1)
    tables = [room.game() for _ in range(3)]
    everyone = [guest for guests in tables for guest in guests]
    for kills, replies_awaited in enumerate((0, 1, 3), 1):
        for guests in tables:
            play(guests, 1, dice)
        acts = [(guest := asked(guests), guest.answer(dice)) for guests in tables]
        sent = [(guest, guest.send("act", **act)) for guest, act in acts]
        for guest, identity in sent[:replies_awaited]:
            guest.reply_to(identity)
        room.server.kill()
        for guest in everyone:
            guest.read_to_the_end()
        last_heard = {guest: guest.update for guest in everyone}
        room.server.start()
        for guest in everyone:
            assert guest.come_back()["seat"] == last_heard[guest]["view"]["seat"]
            assert guest.update["seq"] > last_heard[guest]["seq"]
        for guest, act in acts:
            if (last_heard[guest]["prompt"] or {}).get("id") != act["prompt"]:
                assert guest.view["hand"] == last_heard[guest]["view"]["hand"]
            guest.ok("act", **act)
            guest.ok("act", **act)
            moves = ("give", "play", "discard", "fold")
            assert sum(event["type"] in moves for event in guest.ok("log")["events"]) == 2 * kills


def test_a_whole_game_is_packed_small_and_its_log_is_unchanged(club):
    guests, dice = club.game(rules={"options": ["fast-start"]}), Random(1)
    while guests[0].view["state"] == "playing":
        asked(guests).play(dice)
    told = [event for update in guests[0].updates for event in update["events"]]
    logged = guests[0].ok("log")["events"]
    assert logged == told[-len(logged) :]
    assert "start" in {event["type"] for event in logged}
    [(size, rows)] = club.sql(
        "SELECT length(archive), (SELECT count(*) FROM history) FROM finished"
    )
    assert (size / club.state(guests[0]).moves < 25, rows) == (True, 0)
