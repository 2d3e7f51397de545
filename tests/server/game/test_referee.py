"""Moves that come as text: what is refused, and what the table is told."""

import msgspec
import pytest

from tests.support.positions import act, game_at, new_game, position_of, rules_of, sight_of
from tock_protocol.errors import NotationError
from tock_protocol.messages import events
from tock_protocol.messages.fields import MovePart, Victim
from tock_protocol.messages.replies import Refusal
from tock_protocol.record import model as record
from tock_server.game import referee
from tock_server.game.course import Game
from tock_server.game.engine import engine_for
from tock_server.game.narration import list_moves


@pytest.mark.parametrize(
    ("move", "complaint"),
    [
        ("fold", "of the kind 'play', not 'fold'"),
        ("give 5S", "of the kind 'play', not 'give'"),
        ("5H a1-a6", "You do not hold 5H"),
        ("5S a1-a7", "not a legal move"),
        ("5S a1-a3 a3-a6", "not a legal move"),
        ("5S b1-b6", "not a legal move"),
        ("7S a1-a4", "not a legal move"),
        ("7S a1-a4 a4-a8", "not a legal move"),
        ("7S a1-a8 a8-a9", "not a legal move"),
        ("5S h1-h6", "not a legal move"),
    ],
)
def test_a_wrong_move_is_refused_and_changes_nothing(move, complaint):
    game = game_at("a1/b1/-/-", hands={"a": "5S 7S"})
    before = game.snapshot()
    with pytest.raises(Refusal, match=complaint) as refusal:
        act(game, move)
    assert refusal.value.code == "illegal_move"
    assert game.snapshot() == before


def test_a_rank_alone_plays_the_card_held():
    game = game_at("a1/-/-/-", hands={"a": "9H 5D"})
    assert act(game, " 5  A1 - a6").entries == [record.Play("a", "5D a1-a6", "a6/-/-/-")]


def test_a_swap_may_be_written_either_way_round():
    game = game_at("a3/c9/-/-", hands={"a": "JS 2S"})
    [played] = act(game, "JS c9=a3").events
    assert (played.move, played.parts[0].other) == ("JS a3=c9", "b")
    assert position_of(game) == "c9/a3/-/-"


def test_a_part_is_told_with_its_path_and_victims():
    game = game_at("a14,b1/a15/-/a16", "sweep-7", hands={"a": "7S 2S"})
    [played] = act(game, "7S a14-ah1 b1-b5").events
    assert played.parts[0] == MovePart(
        kind="forward",
        seat="a",
        source="a14",
        target="ah1",
        path=("a15", "a16", "ah1"),
        victims=(Victim("b", "a15"), Victim("d", "a16")),
        home=True,
        other=None,
        after="b1,ah1/-/-/-",
    )
    assert (played.parts[1].home, played.position) == (False, "b5,ah1/-/-/-")


def test_the_events_of_a_deal_a_gift_and_a_draw_name_no_card():
    game = Game(engine_for(rules_of()), list.reverse, "b")
    started = [events.Started("-/-/-/-"), events.Shuffled(), events.Dealt("b", 5, 1)]
    assert referee.begin(game).events == started
    card = game.hands["a"][0]
    assert act(game, f"give {card}", "a") == ([record.Give("a", card)], [events.Gave("a", "c")])
    game = game_at("-/-/-/-", "draw", hands={"a": "5S"}, stock="KD")
    assert act(game, "discard 5S").events == [events.Discarded("a", "5S"), events.Drew("a")]


def test_a_fold_is_face_up():
    game = game_at("-/-/-/-", hands={"a": "5S 9H", "b": "2H"})
    assert act(game, "fold") == ([record.Fold("a")], [events.Folded("a", ("5S", "9H"))])


def listed(sight):
    return [msgspec.structs.astuple(move) for move in list_moves(sight)]


def test_a_prompt_lists_each_suit_held_once():
    assert listed(sight_of("a1/-/-/-/-/-", "5S JS 5H 5S", players=6)) == [
        ("5S a1-a6", "a6/-/-/-/-/-"),
        ("5H a1-a6", "a6/-/-/-/-/-"),
    ]


def test_where_no_pawn_moves_a_prompt_gives_the_present_position():
    assert listed(sight_of("-/b1/-/-", "5S 6S")) == [("fold", "-/b1/-/-")]
    assert listed(sight_of("-/b1/-/-", "5S", "discard-one")) == [("discard 5S", "-/b1/-/-")]
    game = new_game(rules_of())
    assert listed(game.sight("a")) == [(f"give {card}", "-/-/-/-") for card in game.hands["a"]]


def preview(position, text):
    rules = rules_of()
    return referee.preview(engine_for(rules), rules.parse_position(position), 1, text, {})


def test_a_preview_counts_the_steps_left_and_offers_no_dead_end():
    options, reason = preview("b13,ah1/b18/-/-", "7H")
    assert {(option.move, option.left) for option in options} == {
        ("7H b13-b17", 3),
        ("7H ah1-ah4", 4),
    }
    assert reason is None


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("give KH", "A preview takes a card"),
        ("X", "no jokers"),
        ("7H a1-a3", "No legal move goes on"),
        ("5H a1-a6", "No legal move goes on"),
        ("", "not a card"),
    ],
)
def test_a_wrong_preview_is_refused(text, complaint):
    with pytest.raises((Refusal, NotationError), match=complaint):
        preview("a1/-/-/-", text)
