"""The nine rules that la Confrérie plays, in the order of its text."""

import pytest

from tests.support.positions import act, game_at, position_of, results
from tock_protocol.messages.replies import Refusal


def test_a_card_is_played_only_for_its_whole_count():
    assert results("ah1/-/-/-", "3") == {"ah4/-/-/-"}
    assert results("ah1/-/-/-", "5") == set()
    assert results("b12/b18/-/-", "7") == set()


def test_friends_and_foes_may_be_overtaken():
    assert results("b1/b2/b3/-", "5") == {"b6/b2/b3/-"}


def test_landing_on_friend_or_foe_sends_it_to_its_camp():
    assert results("b1/b6/-/-", "5") == {"b6/-/-/-"}
    assert results("b1/-/b6/-", "5") == {"b6/-/-/-"}
    assert "b6/-/-/-" in results("b1,b6/-/-/-", "5")


def test_a_pawn_on_its_18_or_at_home_cannot_be_touched_or_passed():
    assert results("b16/b18/-/-", "2") == set()
    assert results("b16/b18/-/-", "3") == set()
    assert results("b16/b18/-/-", "Q") == set()
    assert results("c2/b18/-/-", "4") == set()
    assert results("b16/b18,bh1/-/-", "J") == set()
    assert results("ah1,ah2/-/-/-", "2") == {"ah1,ah4/-/-/-"}


def test_a_playable_card_must_be_played_and_a_hand_with_none_is_laid_down():
    game = game_at("a16/-/-/-", hands={"a": "4S JS", "b": "5H 9H", "c": "2C"})
    for refusal_to_play in ("fold", "discard JS"):
        with pytest.raises(Refusal):
            act(game, refusal_to_play)
    act(game, "4S a16-a12")
    act(game, "fold")
    assert game.hands["b"] == []
    assert game.discards == ["4S", "5H", "9H"]


def test_a_jack_must_swap_a_pawn_of_ones_own():
    assert results("a3/b5/c9/-", "J") == {"b5/a3/c9/-", "c9/b5/a3/-"}
    assert results("-/b5/c9/-", "J") == set()


def test_nobody_backs_into_home():
    assert results("a18/-/-/-", "4") == {"a14/-/-/-"}
    assert results("a16/-/-/-", "4") == {"a12/-/-/-"}


def test_a_count_that_does_not_fit_at_home_means_another_lap():
    assert results("a15/-/-/-", "5") == {"ah4/-/-/-"}
    assert results("a15/-/-/-", "6") == {"b3/-/-/-"}
    assert results("a15,ah3/-/-/-", "5") == {"b2,ah3/-/-/-"}


def test_a_player_whose_pawns_are_home_plays_on_for_their_partner():
    game = game_at("ah1,ah2,ah3,ah4/b1/c3/-", hands={"a": "5S", "b": "2H"})
    act(game, "5S c3-c8")
    assert position_of(game) == "ah1,ah2,ah3,ah4/b1/c8/-"
    assert game.winners is None
