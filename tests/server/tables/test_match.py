"""A table counts its games until its teams change."""

import logging

import pytest


def score(guest):
    match = guest.view["match"]
    return match["games"], match["wins"], match["winners"]


def test_a_best_of_three_across_restarts_and_then_another(club):
    alice, bruno = club.game(2, best_of=3)
    assert score(alice) == (0, [0, 0], None)
    for winner, after in ((alice, (1, [1, 0], None)), (bruno, (2, [1, 1], None))):
        club.finish(winner)
        assert score(alice) == after
        alice.ok("start")
        assert score(alice) == after
    club.finish(bruno)
    assert score(alice) == (3, [1, 2], ["b", "d"])
    alice.ok("start")
    assert score(alice) == (0, [0, 0], None)


def test_with_no_end_it_goes_on_and_a_won_match_can_be_made_longer(club):
    [alice] = club.game(1)
    club.finish(alice)
    alice.ok("start")
    club.finish(alice)
    assert score(alice) == (2, [2, 0], None)
    alice.ok("configure", best_of=3)
    assert score(alice) == (2, [2, 0], ["a", "c"])
    alice.ok("configure", best_of=5)
    alice.ok("start")
    assert score(alice) == (2, [2, 0], None)
    assert alice.refused("configure", best_of=4) == "bad_request"


def test_teams_keep_their_wins_in_other_seats_and_under_other_names(club):
    alice, *_ = club.game()
    club.finish(alice)
    alice.ok("swap_seats", seat="a", other="b")
    assert (alice.view["state"], score(alice)) == ("lobby", (0, [0, 0], None))
    alice.ok("swap_seats", seat="c", other="d")
    alice.ok("rename", name="Zazie")
    alice.ok("start")
    assert score(alice) == (1, [0, 1], None)


def test_other_teams_start_from_nothing(club):
    alice, bruno, *_ = club.game()
    club.finish(alice)
    bruno.ok("leave")
    assert score(alice) == (1, [1, 0], None)
    alice.ok("start")
    assert score(alice) == (0, [0, 0], None)


def test_a_seat_that_changes_hands_in_a_game_carries_the_count_on(club):
    alice, bruno = club.game(2)
    club.finish(alice)
    alice.ok("start")
    bruno.ok("leave")
    club.finish(alice)
    alice.ok("start")
    assert score(alice) == (2, [2, 0], None)


def test_the_log_names_the_winners(club, caplog):
    caplog.set_level(logging.INFO)
    alice, *_ = club.game()
    club.finish(alice)
    assert f"game {alice.view['game']} won by 'Alice' and 'Chloé'" in caplog.text


@pytest.mark.parametrize("by_start", [True, False])
def test_the_next_game_keeps_the_bots_level(club, by_start):
    alice, bruno, chloe = club.lobby(3)
    if not by_start:
        alice.ok("add_bot", level="easy")
    alice.ok("start", level="easy" if by_start else None)
    chloe.ok("leave")
    club.finish(alice)
    bruno.ok("leave")
    alice.ok("start")
    assert [seat["bot"] for seat in alice.view["seats"]] == [None, "easy", "easy", "easy"]
