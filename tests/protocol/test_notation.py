"""Cards, positions and moves, read and written."""

from contextlib import suppress
from random import Random

import pytest

from tests.support.mangling import mangled
from tests.support.positions import rules_of
from tests.support.samples import any_position, named_rules
from tock_protocol.board import COLOUR_OF, Shape, board_of
from tock_protocol.cards import in_order, packs, parse_card
from tock_protocol.errors import NotationError
from tock_protocol.moves import parse_move

MOVES = [
    "KH camp-a18",
    "5S a3-a8",
    "3C a15-ah2",
    "7H a3-a5 b1-b6",
    "JS a3=c9",
    "AH b7-centre",
    "9D centre-d7",
    "10D h16-hh4",
    "X h1-a1",
    "7 a1-a8",
    "give KH",
    "discard 5S",
    "fold",
]


def test_every_card_reads_back_in_any_case():
    for card in packs(1, jokers=2):
        assert parse_card(f" {card.lower()} ") == card


def test_a_hand_is_sorted_by_rank():
    assert in_order(["X", "10H", "KS", "2C", "AD"]) == ["AD", "2C", "10H", "KS", "X"]


@pytest.mark.parametrize("text", ["", "1", "11H", "KX", "XS", "H", "KHH"])
def test_what_is_no_card(text):
    with pytest.raises(NotationError, match="is not a card"):
        parse_card(text)


@pytest.mark.parametrize("text", MOVES)
def test_a_move_round_trips_whatever_its_case_and_spaces(text):
    untidy = f" {text.swapcase().replace(' ', '  ').replace('-', ' - ').replace('=', ' =')}\t"
    assert str(parse_move(text)) == str(parse_move(untidy)) == text


@pytest.mark.parametrize(
    "text",
    [
        *("", "5S", "give", "give KH QH", "fold KH", "discard a1-a2", "a3-a8", "5S a3", "5S a3-"),
        *("5S a0-a5", "5S a3-a19", "5S i1-i6", "5S a16-ah5", "5S a3-a5-a8", "5S a18*-b5"),
    ],
)
def test_what_is_no_move(text):
    with pytest.raises(NotationError):
        parse_move(text)


def test_a_position_is_written_track_first_then_the_centre_then_home():
    rules = rules_of("pieu", "centre", players=3)
    position = rules.parse_position(" AH4, centre:B ,b5,a18* / - / ch1,D2 / X")
    assert rules.format_position(position) == "a18*,b5,centre:b,ah4/-/d2,ch1/x"


def test_positions_round_trip_on_every_board():
    dice = Random(0)
    for _ in range(200):
        rules = named_rules(dice)
        text = any_position(dice, rules)
        assert rules.format_position(rules.parse_position(text.upper())) == text


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("-/-/-", "has 4 fields"),
        ("-/-/-/-", "Side d is written '-'"),
        ("x/-/-/x", "Side a is written 'x'"),
        ("a1,a2,a3,a4,a5/-/-/x", "more than four"),
        ("a1/a1/-/x", "Two pawns stand on a1"),
        ("a18*/a18/-/x", "Two pawns stand on a18"),
        ("centre:a/centre:b/-/x", "Two pawns stand on centre"),
        ("e1/-/-/x", "'e1' is not a square"),
        ("camp/-/-/x", "'camp' is not a square"),
        ("centre/-/-/x", "'centre' is not a square"),
        ("/-/-/x", "'' is not a square"),
        ("bh1/-/-/x", "side a cannot stand on bh1"),
        ("b18*/-/-/x", "side a cannot stand on b18"),
    ],
)
def test_what_is_no_position(text, complaint):
    with pytest.raises(NotationError, match=complaint):
        rules_of("pieu", players=3).parse_position(text)


def test_a_star_needs_the_option_pieu():
    with pytest.raises(NotationError, match="pieu"):
        rules_of().parse_position("a18*/-/-/-")


@pytest.mark.parametrize(
    ("square", "progress"),
    [("camp", 0), ("b18", 1), ("b18*", 1), ("c1", 2), ("b16", 71), ("bh1", 72), ("bh4", 75)],
)
def test_progress_counts_from_the_18_into_home(square, progress):
    board = board_of(Shape(4))
    assert board.progress[COLOUR_OF["b"]][board.cells[square]] == progress


def test_mangled_text_is_refused_or_reads_as_something_that_round_trips():
    dice, rules = Random(0), rules_of("pieu")
    for _ in range(3000):
        with suppress(NotationError):
            move = parse_move(mangled(dice, dice.choice(MOVES)))
            assert parse_move(str(move)) == move
        with suppress(NotationError):
            position = rules.parse_position(mangled(dice, "a18*,b5/-/d2,centre:a,ch4/d17"))
            assert rules.parse_position(rules.format_position(position)) == position


def test_a_pawn_that_has_missed_its_entrance_has_made_no_headway():
    board = board_of(Shape(4))
    by_square = dict(zip(board.names, board.headway[COLOUR_OF["b"]], strict=True))
    assert [by_square[square] for square in ("b16", "b17", "b18", "c17")] == [71, 0, 1, 18]
