"""The reason given for a card that cannot be played is true."""

from random import Random

import pytest

from tests.server.game.reference import Reference
from tests.support.positions import rules_of
from tests.support.samples import any_position, any_rules
from tock_protocol.board import COLOUR_OF
from tock_server.game.engine import engine_for
from tock_server.game.referee import preview


def reason_for(rules, position, card, seat="a"):
    board = rules.parse_position(position)
    return preview(engine_for(rules), board, COLOUR_OF[seat], card, {"b": "Léa"})[1]


@pytest.mark.parametrize(
    ("position", "card", "options", "message"),
    [
        ("b16/b18/-/-", "3", [], "Léa's pawn on b18 blocks the way."),
        ("b16/b18/-/-", "7", [], "Léa's pawn on b18 blocks the way."),
        ("b16/b18*/-/-", "3", ["pieu"], "Léa's pawn on b18 blocks the way."),
        ("b1/b3/-/-", "5", ["no-passing"], "No pawn may be passed, and Léa's is on b3."),
        ("a18/b18/-/-", "J", ["swap-from-start"], "There is no unprotected pawn to swap with."),
        ("a3/b18/-/-", "J", [], "There is no unprotected pawn to swap with."),
        ("a18/b5/-/-", "J", [], "You have no unprotected pawn on the track to swap."),
        ("-/b5/-/-", "9", [], "Your pawns are all in camp, and this card starts none."),
        (
            "a15/-/-/-",
            "9",
            ["no-second-lap"],
            "The count does not fit in the home, and there is no second lap.",
        ),
        ("ah3/-/-/-", "2", [], "No pawn is on the track, and the count does not fit at home."),
        ("ah3/-/-/-", "4", [], "You have no pawn on the track."),
        ("ah1,ah2,ah3,ah4/-/ch1,ch2,ch3,ch4/-", "9", [], "You have no pawn on the track."),
    ],
)
def test_the_reason(position, card, options, message):
    assert reason_for(rules_of(*options), position, card).message == message


def test_the_reason_under_no_self_capture():
    reason = reason_for(rules_of("no-self-capture", "no-second-lap"), "a6,a15/-/-/-", "9")
    assert reason.message == "It would take A's own pawn on a15."


def test_the_reason_for_a_card_that_does_nothing():
    assert reason_for(rules_of(cards={"9": []}), "a1/-/-/-", "9").code == "no_move"


@pytest.mark.parametrize("seed", range(25))
def test_every_reason_is_true_of_the_position(seed):
    dice = Random(seed)
    rules = any_rules(dice)
    reference = Reference(rules)
    for _ in range(12):
        position, seat = any_position(dice, rules), dice.choice(rules.seats)
        for rank in rules.cards:
            if reason := reason_for(rules, position, rank, seat):
                assert is_true(reason, reference, position, seat, rank), (position, seat, rank)


def is_true(reason, reference, position, seat, rank):
    pawns, effects = reference.read(position), map(str, reference.rules.effects(rank))
    own = [square for square in pawns if pawns[square][0] in reference.yours(pawns, seat)]
    on_track = [square for square in own if square in reference.track]
    exposed = reference.exposed(pawns) + on_track * ("swap-from-start" in reference.on)
    named = pawns.get(reason.square, (None,))[0] == reason.seat

    def playable_without(setting):
        relaxed = Reference(reference.rules)
        relaxed.on -= {setting}
        return bool(relaxed.moves(position, seat, rank))

    match reason.code:
        case "blocked":
            return named and reference.protected(pawns, reason.square)
        case "no_passing":
            return named and "no-passing" in reference.on
        case "own_pawn":
            return named and "no-self-capture" in reference.on
        case "nothing_to_swap":
            return len({pawns[square][0] for square in exposed}) < 2
        case "no_pawn_to_swap":
            return not set(own) & set(exposed)
        case "in_camp":
            return not own and "start" not in effects
        case "no_lap":
            in_the_way = any(reference.protected(pawns, square) for square in reference.track)
            in_the_way |= bool({"no-self-capture", "no-passing"} & reference.on)
            return "no-second-lap" in reference.on and (
                in_the_way or playable_without("no-second-lap")
            )
        case "no_room":
            return not on_track and any("h" in square[1:] for square in own)
        case "off_track":
            return not on_track
    return reason.code == "no_move"


def test_of_two_pawns_in_the_way_the_nearer_is_named():
    rules = rules_of(cards={"5": ["25"], "6": ["-25"]})
    assert reason_for(rules, "b17/b18/c18/-", "5").square == "b18"
    assert reason_for(rules, "d1/b18/c18/-", "6").square == "c18"
