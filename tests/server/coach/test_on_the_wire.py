"""Hints and reviews at a table."""

from tests.support.guests import asked, play
from tests.support.samples import SHORT_GAME
from tock_server import limits


def finished(club):
    guests = club.game(2, rules=SHORT_GAME)
    while guests[0].view["state"] != "over":
        play(guests, 1)
    return guests[0], guests[1], guests[0].view["game"]


def test_a_hint_brings_the_next_best_moves_too(club):
    guests = club.game(2, rules=SHORT_GAME)
    play(guests, 4)
    player = asked(guests)
    hinted = player.ok("hint")
    moves = [hinted["move"], *(other["move"] for other in hinted["others"])]
    assert len(set(moves)) == 3
    assert set(moves) <= {listed["move"] for listed in player.prompt["moves"]}


def test_only_the_finished_game_of_ones_own_table_is_reviewed(club):
    alice, _, game = finished(club)
    [playing] = club.game(1)
    assert playing.refused("review", game=playing.view["game"]) == "not_allowed"
    assert playing.refused("review", game=game) == "not_allowed"
    assert club.guest().refused("review", game=game) == "not_allowed"
    assert alice.refused("review", game=playing.view["game"]) == "not_allowed"

    page = club.spectator(alice).ok("review", game=game)["review"]
    assert alice.refused("review", game=game, page=page["pages"]) == "bad_request"
    first = page["decisions"][0]
    retry = {"number": 0, "move": first["move"]}
    [tried] = alice.ok("review", game=game, retry=retry)["review"]["decisions"]
    assert tried | {"detail": first["detail"]} == first
    assert alice.refused("review", game=game, retry=retry | {"move": "fold"}) == "bad_request"


def test_a_slow_review_holds_up_no_move_and_is_not_lost(club):
    alice, bruno, game = finished(club)
    others = club.game(4)
    with club.reviews.shut():
        waiting = alice.send("review", game=game)
        play(others, 6)
        assert others[0].view["turn"]
        club.wait(limits.REVIEW_SECONDS)
        busy = alice.reply_to(waiting)
        assert (busy["code"], busy["retry_after"]) == ("limit", 1)
    with club.reviews.shut():
        assert bruno.ok("review", game=game)["review"]["decisions"]


def test_one_address_cannot_fill_the_queue_of_reviews(club):
    alice, _, game = finished(club)
    crowd = [club.guest(address="10.0.0.9") for _ in range(limits.WAITING_REVIEW_PAGES)]
    for guest in crowd:
        guest.ok("watch", table=alice.table)
    with club.reviews.shut():
        for number, guest in enumerate(crowd):
            guest.send("review", game=game, page=1000 + 2 * number)
        club.settle()
        waiting = alice.send("review", game=game)
    assert alice.reply_to(waiting)["review"]["decisions"]
