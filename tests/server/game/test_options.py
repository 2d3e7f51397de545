"""A test for each option and each preset."""

from random import Random

import pytest

from tests.support.positions import act, game_at, new_game, position_of, results, rules_of
from tests.support.samples import SHEETS
from tock_protocol.messages.events import Discarded
from tock_protocol.rules.catalogue import OPTIONS, PRESETS
from tock_server.game.narration import list_moves


def test_draw():
    game = game_at("a1/-/-/-", "draw", hands={"a": "5S", "b": "9H 8H", "c": "2C"}, stock="KD QD")
    act(game, "5S a1-a6")
    act(game, "discard 9H")
    assert (game.hands["a"], game.hands["b"]) == (["KD"], ["8H", "QD"])


def test_ace_11():
    assert results("a1/-/-/-", "A", "ace-11") == {"a1,a18/-/-/-", "a2/-/-/-", "a12/-/-/-"}


def test_ace_11_takes_the_11_from_a_jack_that_has_something_else():
    assert rules_of("ace-11", "jack-11").cards["J"] == ("swap",)
    assert rules_of("ace-11", preset="simple").cards["J"] == ("11",)
    assert rules_of("ace-11", "swap-any", preset="simple").cards["J"] == ("swap any",)


def test_sweep_7():
    assert results("a1/a3/a5/-", "7", "sweep-7") == {"a8/-/-/-"}
    assert results("a1/a3/a5/-", "7", "sweep-7", preset="simple") == {"a8/-/-/-"}
    assert results("a1/a3/a5/-", "Q", "sweep-7") == {"a13/a3/a5/-"}


def test_sweep_king():
    assert results("a1/a3/a5/-", "K", "sweep-king") == {"a14/-/-/-", "a1,a18/a3/a5/-"}
    assert results("a1/a3/a5/-", "Q", "sweep-king") == {"a13/a3/a5/-"}


def test_push_5():
    assert results("-/b14/c1/-", "5", "push-5") == {"-/c1/-/-"}
    assert results("-/b14/c1/-", "5", "push-5", "no-second-lap") == {"-/c1/-/-"}
    assert results("-/b18/-/b15", "5", "push-5") == set()


def test_centre():
    for card in ("A", "2", "K"):
        assert "centre:b/-/-/-" in results("b7/centre:d/-/-", card, "centre")
    assert results("b7/-/-/-", "3", "centre") == {"b10/-/-/-"}
    leaving = {"a7/c7/-/-", "c7/-/-/-", "d7/c7/-/-"}
    for card in ("3", "4", "7", "J"):
        assert results("centre:b/c7/-/-", card, "centre") == leaving


def test_nothing_leaves_the_centre_where_the_rules_have_none():
    assert results("centre:b/-/-/-", "3") == set()


def test_swap_any():
    assert results("-/b5,b18/c9/-", "J", "swap-any") == {"-/b18,c9/b5/-"}


def test_jokers():
    assert "X" not in rules_of().all_cards()
    assert rules_of("jokers").all_cards().count("X") == 2
    assert rules_of("jokers", players=6).all_cards().count("X") == 4
    assert results("b1/-/-/-", "X", "jokers") == {"a18,b1/-/-/-", "c1/-/-/-"}
    game = game_at("b1/-/-/-", "jokers", hands={"a": "X", "b": "2H"}, stock="3D")
    act(game, "X b1-c1")
    assert (game.turn, game.hands["a"]) == ("a", ["3D"])


def test_backward_home():
    assert results("a18/-/-/-", "4", "backward-home") == {"a14/-/-/-", "ah2/-/-/-"}
    assert results("a16/-/-/-", "4", "backward-home") == {"a12/-/-/-", "ah4/-/-/-"}
    assert results("a18,ah1/-/-/-", "4", "backward-home") == {"a14,ah1/-/-/-"}


def test_no_second_lap():
    assert results("a15/-/-/-", "6", "no-second-lap") == set()
    assert results("a16,ah1,ah2,ah3/-/-/-", "2", "no-second-lap") == set()
    assert results("a17/-/-/-", "2", "no-second-lap") == set()
    assert results("a17/-/-/-", "4", "no-second-lap") == {"a13/-/-/-"}
    assert results("a18/-/-/-", "2", "no-second-lap") == {"b2/-/-/-"}


def test_jack_11():
    assert results("a1/b5/-/-", "J", "jack-11") == {"a12/b5/-/-", "b5/a1/-/-"}


def test_discard_one():
    game = game_at("-/-/-/-", "discard-one", hands={"a": "5S 9S", "b": "2H"})
    act(game, "discard 9S")
    assert (game.hands["a"], game.turn) == (["5S"], "b")


def test_pieu():
    assert results("-/-/-/-", "K", "pieu") == {"a18*/-/-/-"}
    assert results("b16/b18*/-/-", "2", "pieu") == set()
    assert results("b16/b18/-/-", "2", "pieu") == {"b18/-/-/-"}
    assert results("a18*/-/-/-", "A", "pieu") == {"b1/-/-/-"}
    assert results("a18/-/-/-", "A", "pieu") == {"b1/-/-/-", "a18*/-/-/-"}


def test_free_home():
    assert results("a15/-/-/-", "2", "free-home") == {"ah1/-/-/-", "a17/-/-/-"}
    assert results("a15/-/-/-", "2", "free-home", "no-second-lap") == {"ah1/-/-/-"}


def test_no_self_capture():
    assert results("b1,b3/-/-/-", "2", "no-self-capture") == {"b1,b5/-/-/-"}
    assert results("b1,b3/-/-/-", "Q", "no-self-capture") == {"b1,b15/-/-/-"}
    assert results("b1/-/b3/-", "2", "no-self-capture") == {"b3/-/-/-"}


def test_no_self_capture_holds_in_the_centre():
    assert "centre:b/-/-/-" in results("b7,centre:a/-/-/-", "2", "centre")
    assert "centre:b/-/-/-" not in results("b7,centre:a/-/-/-", "2", "centre", "no-self-capture")


def test_no_exchange():
    game = new_game(rules_of("no-exchange"), dealer="a")
    assert (game.givers, game.turn) == ([], "b")


def test_skip_10():
    game = game_at("a1/b1/-/-", "skip-10", hands={"a": "10S", "b": "2H 3H", "c": "2C"})
    act(game, "10S a1-a11")
    assert game.sight("b").decision == "discard"


def test_fast_start():
    assert position_of(new_game(rules_of("fast-start", players=3))) == "a18/b18/c18/x"
    assert position_of(new_game(rules_of("fast-start", "pieu", players=2))) == "a18*/x/c18*/x"


def test_dealer_each_deal():
    game = game_at("-/-/-/-", "dealer-each-deal", hands={"a": "5S"}, stock="2H " * 20)
    assert (game.dealer, act(game, "fold").entries[-1].dealer, len(game.stock)) == ("d", "a", 4)


def test_swap_from_start():
    assert results("a18/b18,c5/-/-", "J", "swap-from-start") == {"c5/a18,b18/-/-"}
    assert results("a18*/b5/-/-", "J", "swap-from-start", "pieu") == {"b5/a18/-/-"}


def test_no_passing():
    assert results("b1/b3/-/-", "5", "no-passing") == set()
    assert results("b1/b3/-/-", "2", "no-passing") == {"b3/-/-/-"}
    assert results("b1/b3/-/-", "Q", "no-passing") == {"b13/-/-/-"}


def test_sweep_foes():
    assert results("b1/b3/b5,b13/-", "Q", "sweep-foes") == {"b13/-/b5/-"}
    in_the_centre = results("b7/-/centre:a/-", "2", "sweep-foes", "centre")
    assert in_the_centre == {"b9/-/centre:a/-", "centre:b/-/-/-"}


def test_free_discard():
    game = game_at("a1/-/-/-", "free-discard", hands={"a": "5S JS", "b": "9H 8H"})
    listed = [move.move for move in list_moves(game.sight("a"))]
    assert listed == ["5S a1-a6", "discard 5S", "discard JS"]
    assert act(game, "discard 5S").events == [Discarded("a", "5S")]
    assert (position_of(game), game.sight("b").decision) == ("a1/-/-/-", "discard")


@pytest.mark.parametrize("name", ["dog", "keezen", "jackaroo"])
def test_a_cousins_preset_is_its_published_sheet(name):
    assert rules_of(preset=name) == rules_of(**SHEETS[name])


def test_preset_dog():
    assert results("a14/-/-/-", "4", preset="dog") == {"a10/-/-/-", "ah2/-/-/-"}
    assert rules_of(preset="dog").all_cards().count("X") == 6
    assert rules_of("jokers", preset="dog").cards["X"] == ("any",)


def test_preset_keezen():
    assert results("a1/-/-/-", "K", preset="keezen") == {"a1,a16/-/-/-"}
    assert rules_of("sweep-7", preset="keezen").cards["7"] == ("split sweep 7 in 2",)


def test_preset_jackaroo():
    assert [len(hand) for hand in new_game(rules_of(preset="jackaroo")).hands.values()] == [4] * 4


def test_preset_confrerie():
    rules = rules_of()
    assert rules == rules_of(preset="confrerie", players=4, team_size=2)
    assert (rules.settings, rules.deal) == ((), (5, 4))
    assert rules.cards == {rank: (rank,) for rank in ("2", "3", "5", "6", "8", "9", "10")} | {
        "A": ("start", "1"),
        "4": ("-4",),
        "7": ("split 7",),
        "J": ("swap",),
        "Q": ("sweep 12",),
        "K": ("start", "13"),
    }


def test_preset_simple():
    for card, square in [("4", "a5"), ("7", "a8"), ("J", "a12"), ("Q", "a13")]:
        assert results("a1/a2/-/-", card, preset="simple") == {f"{square}/a2/-/-"}


def test_preset_pioche():
    assert rules_of(preset="pioche") == rules_of("draw", "jokers", "sweep-king")


def test_preset_faucheuse():
    assert rules_of(preset="faucheuse") == rules_of("ace-11", "sweep-7", "discard-one")


def test_every_option_and_preset_has_its_test():
    names = [*OPTIONS, *(f"preset_{preset}" for preset in PRESETS)]
    assert len(OPTIONS) == 23
    assert {f"test_{name.replace('-', '_')}" for name in names} <= set(globals())


@pytest.mark.parametrize("preset", PRESETS)
def test_options_in_any_order_give_one_rule_set(preset):
    dice = Random(preset)
    for _ in range(40):
        options = dice.sample(list(OPTIONS), dice.randint(2, 18))
        reordered = [*reversed(options), options[0]]
        assert rules_of(*options, preset=preset) == rules_of(*reordered, preset=preset)
