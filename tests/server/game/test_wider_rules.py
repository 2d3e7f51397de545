"""A test for each wider key and effect. Their options and presets are in test_options.py."""

import pytest

from tests.support.positions import act, game_at, position_of, results, rules_of
from tock_protocol.errors import NotationError
from tock_protocol.messages.events import Discarded
from tock_protocol.messages.replies import Refusal
from tock_server.game.narration import list_moves

STOPPING_10 = {"10": ["10", "stop"]}


def test_squares():
    assert results("a11/-/-/-", "3", squares=12) == {"b2/-/-/-"}
    assert results("-/-/-/-", "K", squares=14) == {"a14/-/-/-"}
    assert results("b4/-/-/-", "2", "centre", squares=12) == {"b6/-/-/-", "centre:b/-/-/-"}
    with pytest.raises(NotationError, match="'a13' is not a square"):
        results("a13/-/-/-", "3", squares=12)


@pytest.mark.parametrize(("entrance", "square"), [(3, "ah4"), (2, "ah3"), (1, "ah2"), (0, "ah1")])
def test_entrance(entrance, square):
    assert results("a14/-/-/-", "5", entrance=entrance) == {f"{square}/-/-/-"}


def test_at_entrance_0_a_pawn_must_leave_its_start_before_it_turns_in():
    assert results("a18*/-/-/-", "2", entrance=0) == {"b2/-/-/-"}
    assert results("a18/-/-/-", "2", entrance=0) == {"ah2/-/-/-"}


def test_packs_and_jokers():
    cards = rules_of(packs=3, jokers=1).all_cards()
    assert (len(cards), cards.count("X"), cards.count("KH")) == (159, 3, 3)
    assert "X" not in rules_of(preset="pioche", jokers=0).all_cards()


def test_a_split_in_2_has_two_parts_at_most():
    hands, cards = {"a": "7S"}, {"7": ["split 7 in 2"]}
    game = game_at("b1,c1,d1/-/-/-", hands=hands, cards=cards)
    with pytest.raises(Refusal):
        act(game, "7S b1-b2 c1-c2 d1-d6")
    act(game, "7S b1-b2 d1-d7")
    assert position_of(game) == "b2,c1,d7/-/-/-"


def test_push_any_moves_every_colour_but_the_players_own():
    pushed = results("b1/c1/d1/-", "5", cards={"5": ["push any 5"]})
    assert pushed == {"b1/c6/d1/-", "b1/c1/d6/-"}


def test_stop_moves_nothing_and_the_next_player_discards():
    game = game_at("-/b1/-/-", hands={"a": "10H 2S", "b": "5S 6S"}, cards=STOPPING_10)
    [played] = act(game, "10H stop").events
    assert (played.move, played.position) == ("10H stop", "-/b1/-/-")
    assert [(part.kind, part.path, part.victims) for part in played.parts] == [("stop", (), ())]
    assert act(game, "discard 5S").events == [Discarded("b", "5S", skipped=True)]


def test_a_card_that_could_stop_makes_nobody_discard_when_it_moves():
    game = game_at("c1/b1/-/-", hands={"a": "10H", "b": "5S"}, cards=STOPPING_10)
    act(game, "10H c1-c11")
    assert game.sight("b").decision == "play"


def test_stop_is_listed_beside_a_discard():
    game = game_at("-/-/-/-", "free-discard", hands={"a": "10H"}, cards=STOPPING_10)
    assert [move.move for move in list_moves(game.sight("a"))] == ["10H stop", "discard 10H"]


def test_any_has_every_other_cards_choices_and_none_of_their_riders():
    position, fields = "b1,c5/b3/-/-", {"jokers": 2, "cards": {"X": ["any"], "2": ["2", "again"]}}
    others = [results(position, rank, **fields) for rank in rules_of().cards]
    assert results(position, "X", **fields) == set().union(*others)
    game = game_at(position, hands={"a": "X", "b": "5S"}, **fields)
    act(game, "X c5-c7")
    assert game.turn == "b"
