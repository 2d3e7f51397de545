"""Positions with one plainly right move. Seat a plays; c is its partner."""

import pytest

from tests.server.bots.asking import move_of

EVERY_LEVEL = pytest.mark.parametrize("level", ["easy", "normal", "hard"])
GOOD_LEVELS = pytest.mark.parametrize("level", ["normal", "hard"])

A_HOME = "ah1,ah2,ah3,ah4"


@EVERY_LEVEL
def test_wins_rather_than_takes(level):
    position = "a14,ah2,ah3,ah4/b1/ch1,ch2,ch3,ch4/-"
    assert move_of(level, position, "5S 3S 9S") == "3S a14-ah1"


@EVERY_LEVEL
def test_takes_an_opponent_and_not_the_partner(level):
    assert move_of(level, "b2,c2/b7/c7/-", "5S") == "5S b2-b7"


@EVERY_LEVEL
def test_brings_a_pawn_home(level):
    assert move_of(level, "a14,c3/-/-/-", "6S") == "6S a14-ah4"


@EVERY_LEVEL
def test_keeps_its_only_start(level):
    assert move_of(level, "-/-/b3/-", "KS 5S 9S 10S", imposed="give") != "give KS"


@GOOD_LEVELS
def test_backs_up_from_the_start(level):
    assert move_of(level, "a18/-/-/-", "4S 6S 9S") == "4S a18-a14"


@GOOD_LEVELS
def test_values_a_card_by_its_effect(level):
    cards = {"4": ["4"], "9": ["-4"]}
    assert move_of(level, "a18/-/-/-", "4S 6S 9S", cards=cards) == "9S a18-a14"


@GOOD_LEVELS
def test_keeps_a_jack_that_would_gain_little(level):
    assert move_of(level, "c3/d14/c9/-", "JS 6S 9S", out="d") != "JS c3=c9"


@GOOD_LEVELS
def test_keeps_a_start_while_its_18_is_taken(level):
    assert not move_of(level, "a18,b9/-/-/-", "KS 10S 9S").startswith("KS")


@GOOD_LEVELS
def test_swaps_with_a_pawn_at_its_door(level):
    assert move_of(level, "b2,ah3,ah4/a14/-/-", "JS 3S") == "JS b2=a14"


@GOOD_LEVELS
def test_moves_the_pawn_that_is_in_reach(level):
    assert move_of(level, "c10,d12/-/-/c5", "10S") == "10S c10-d2"


@GOOD_LEVELS
def test_does_not_stop_on_an_opponents_18(level):
    assert move_of(level, "b10,c2/-/-/-", "8S") == "8S c2-c10"


@GOOD_LEVELS
def test_stays_on_its_18_to_block(level):
    assert move_of(level, "a18,c3/a12,a15/-/-", "9S") == "9S c3-c12"


@GOOD_LEVELS
def test_lets_its_partner_by(level):
    assert move_of(level, "a18,c3/-/a12,a15/-", "9S") == "9S a18-b9"


@GOOD_LEVELS
def test_fills_its_home_from_the_far_end(level):
    assert move_of(level, "a15,c3/-/-/-", "2S 5S") == "5S a15-ah4"


@GOOD_LEVELS
def test_does_not_run_past_its_door(level):
    assert move_of(level, "a14,c3,ah3,ah4/-/-/-", "10S") == "10S c3-c13"


@GOOD_LEVELS
def test_gives_a_spare_start_to_a_partner_in_camp(level):
    assert move_of(level, "b5/-/-/-", "KS KH 5S 9S", imposed="give") == "give KH"


@GOOD_LEVELS
def test_gives_the_card_that_brings_the_partners_last_pawn_home(level):
    assert move_of(level, "b5/-/c12,ch2,ch3,ch4/-", "3S 5S 8S 9S", imposed="give") == "give 5S"


@GOOD_LEVELS
def test_gives_for_the_next_teammate_in_a_team_of_three(level):
    position = "b5/-/c12,ch2,ch3,ch4/-/e9,eh2,eh3,eh4/-"
    move = move_of(level, position, "3S 5S 8S 9S", imposed="give", players=6, team_size=3)
    assert move == "give 5S"


@GOOD_LEVELS
def test_discards_a_plain_card(level):
    assert move_of(level, "-/-/-/-", "JS 7S 9S", "discard-one") == "discard 9S"


@GOOD_LEVELS
def test_takes_the_leader_when_all_play_for_themselves(level):
    position = "b2,c2/b7/c7,ch3,ch4/-"
    assert move_of(level, position, "5S", team_size=1) == "5S c2-c7"


def test_hard_plays_its_cards_in_the_order_that_gets_home():
    # 10 then 6 is exact. Any other start overshoots or falls short.
    position = "a1,ah2,ah3,ah4/-/ch1,ch2,ch3,ch4/-"
    assert move_of("hard", position, "10S 6S 9S", out="bcd") in ("10S a1-a11", "6S a1-a7")


def test_hard_remembers_the_cards_laid_down():
    # b is 9 behind one pawn and d is 10 behind the other: only those cards, or a queen, take.
    position = "b12,d12/b3,bh4/-/d2,dh4"
    queens = "QS QH QD QC "
    nines, tens = "9S 9H 9D 9C", "10S 10H 10D 10C"
    assert move_of("hard", position, "8S", seen=queens + nines) == "8S d12-a2"
    assert move_of("hard", position, "8S", seen=queens + tens) == "8S b12-c2"


@pytest.mark.parametrize(("given", "move"), [("6H", "2S c9-c11"), ("5H", "3S c9-c12")])
def test_hard_sets_up_the_card_that_it_gave(given, move):
    assert move_of("hard", f"{A_HOME}/-/c9,ch2,ch3,ch4/-", "2S 3S", given=given) == move


@GOOD_LEVELS
@pytest.mark.parametrize("effect", ["skip", "again"])
def test_sees_the_worth_of_a_rider(level, effect):
    for plain, better in ("89", "98"):
        cards = {plain: ["8"], better: ["8", effect]}
        assert move_of(level, "b2/-/-/-", "8S 9S", cards=cards) == f"{better}S b2-b10"


@GOOD_LEVELS
def test_stops_an_opponent_and_not_the_partner(level):
    cards = {"2": ["2", "stop"]}
    assert move_of(level, "b2/-/-/-", "2S", cards=cards) == "2S stop"
    assert move_of(level, "b2/-/-/-", "2S", cards=cards, out="b") == "2S b2-b4"


@EVERY_LEVEL
def test_discards_rather_than_take_the_partner_if_it_may(level):
    assert move_of(level, "c2/-/c7/-", "5S", "free-discard") == "discard 5S"
