"""A hint's reason sets its move apart from the next best."""

from random import Random

import pytest

from tests.server.bots.asking import sight_at
from tock_protocol.moves import parse_move
from tock_server.coach import inquiry
from tock_server.coach.hints import hints
from tock_server.coach.reasons import reason_for
from tock_server.game import referee
from tock_server.game.narration import spell

NAMES = {"a": "Papi", "b": "Hugo", "c": "Léa", "d": "Zoé"}


def reason(sight, move, other):
    choice, rival = (referee.check(sight, parse_move(text)) for text in (move, other))
    return reason_for(sight, choice, [rival]).told(NAMES)


@pytest.mark.parametrize(
    ("position", "hand", "move", "told"),
    [
        ("a14,ah2,ah3,ah4/-/ch1,ch2,ch3,ch4/-", "3S 5S", "3S a14-ah1", "It wins the game."),
        ("b2/b7/-/-", "5S 9S", "5S b2-b7", "It takes Hugo."),
        ("a14/-/-/-", "6S 9S", "6S a14-ah4", "It brings a pawn home."),
        ("-/-/-/-", "KS 9S", "KS camp-a18", "It starts a pawn."),
        ("a18/-/-/-", "4S 9S", "4S a18-a14", "It backs up close to home, which saves a lap."),
        ("c3/-/-/-", "9S 9H", "9H c3-c12", "It is your only move."),
        ("-/-/-/-", "5S 9S", "fold", "None of your cards can be played."),
    ],
)
def test_hints_to_play(position, hand, move, told):
    sight = sight_at(position, hand)
    choice, why, loss = hints(sight, Random(0))[0]
    assert (spell(sight, choice), why.told(NAMES).message, loss) == (move, told, 0)


def test_the_best_few_come_in_order_with_what_each_gives_up():
    sight = sight_at("b2,a14/b7/-/-", "5S 9S 6S")
    found = hints(sight, Random(0))
    assert len({spell(sight, hint.choice) for hint in found}) == 3
    assert 0 == found[0].loss < found[1].loss <= found[2].loss < 1


def test_a_hint_to_discard():
    choice, why, _ = hints(sight_at("-/-/-/-", "JS 9S", "discard-one"), Random(0))[0]
    assert (choice.card, why.told(NAMES).message) == ("9S", "It keeps your JS for a swap later.")


@pytest.mark.parametrize(
    ("position", "hand", "move", "other", "told"),
    [
        # Zoé's three cards, of the 51 unseen, miss the eight 5s and queens 59% of the time.
        ("c10,d12/-/-/c5", "10S", "10S c10-d2", "10S d12-a4", "escapes d c10 41"),
        ("b2,b7/-/-/-", "5S", "5S b7-b12", "5S b2-b7", "spares a b7"),
        ("b2/-/-/-", "7S 9S", "9S b2-b11", "7S b2-b9", "keeps_split 7S"),
        ("a2,c2/-/-/-", "10S 8S", "10S a2-a12", "10S c2-c12", "next_comes_home 8S"),
        ("a18,c2/a12/-/-", "10S", "10S c2-c12", "10S a18-b10", "holds_up b a18"),
        ("a18,c2/-/a12/-", "10S", "10S a18-b10", "10S c2-c12", "clears_way c"),
        ("a14,c2/-/-/-", "9S", "9S c2-c11", "9S a14-b5", "keeps_ground a14"),
        # A 5, 6, 7 or 8 brings it home: 4 ranks of 13.
        ("a2,c2/-/-/-", "10S", "10S a2-a12", "10S c2-c12", "in_range a12 31"),
        ("b2/a14/-/-", "JS 9S", "JS b2=a14", "9S b2-b11", "swaps_ahead"),
        ("b2/-/-/-", "8S 9S", "9S b2-b11", "8S b2-b10", "either_order 8S"),
    ],
)
def test_what_sets_a_move_apart(position, hand, move, other, told):
    why = reason(sight_at(position, hand), move, other)
    details = why.code, why.seat, why.square, why.card, why.odds
    assert " ".join(str(each) for each in details if each) == told


@pytest.mark.parametrize(
    ("position", "card", "told"),
    [
        ("-/-/c12/-", "5S", "It could let Léa bring a pawn home."),
        ("-/-/-/-", "KS", "It could let Léa start a pawn."),
        ("-/-/c18/-", "4S", "It could let Léa back up close to home."),
        ("-/d9/d4/-", "5S", "It could let Léa take a pawn."),
        ("b9/-/-/-", "9S", "It keeps your 10S, which gains you more ground."),
        ("-/-/-/-", "9S", "It is the card that you can best spare."),
    ],
)
def test_reasons_to_give(position, card, told):
    sight = sight_at(position, f"{card} 10S", imposed="give")
    assert reason(sight, f"give {card}", "give 10S").message == told


@pytest.mark.parametrize(
    ("position", "move", "other", "false_reason"),
    [
        ("b2,d2/-/b7/-", "5S b2-b7", "5S d2-d7", "takes"),  # the partner
        ("c10,d12/-/-/c5", "2S c10-c12", "2S d12-d14", "escapes"),  # still in reach
        ("c2,d12/b18/-/b14", "10S c2-c12", "10S d12-a4", "escapes"),  # b's 18 shielded it already
        ("b18,d12/-/-/-", "4S b18-b14", "4S d12-d8", "saves_lap"),
        ("a14,d12/-/-/-", "9S a14-b5", "9S d12-a3", "advances"),  # past its door
        ("a14,d12/b2/-/-", "JS a14=b2", "JS d12=b2", "swaps_ahead"),
        ("b2,d2/b7,d7/-/-", "5S d2-d7", "5S b2-b7", "takes"),  # the other takes a better pawn
    ],
)
def test_no_reason_flatters_a_move(position, move, other, false_reason):
    assert reason(sight_at(position, move.split()[0]), move, other).code != false_reason


def test_the_card_given_to_the_partner_is_a_reason():
    position = "ah1,ah2,ah3,ah4/-/c4,ch2,ch3,ch4/-"
    told = reason(sight_at(position, "AS 5S", given="QS"), "AS c4-c5", "5S c4-c9").message
    assert told == "It lets Léa bring a pawn home with the QS that you gave."
    assert reason(sight_at(position, "AS 5S"), "AS c4-c5", "5S c4-c9").code == "either_order"


def test_a_search_that_runs_out_still_gives_what_is_evident(monkeypatch):
    monkeypatch.setattr(inquiry, "EFFORT", 0)
    assert reason(sight_at("b2,c2/b7/-/-", "5S 7S"), "5S b2-b7", "5S c2-c7").code == "takes"
    assert reason(sight_at("b2,b7/-/-/-", "5S 7S"), "5S b7-b12", "5S b2-b7").code == "spares"
    assert reason(sight_at("a2,c2/-/-/-", "10S"), "10S a2-a12", "10S c2-c12").code == "advances"
