"""A hint's reason is true of its move."""

from random import Random

import pytest

from tests.server.bots.asking import decisions, sight_at
from tests.support.positions import rules_of
from tock_protocol.cards import RANK_OF
from tock_protocol.moves import parse_move
from tock_server.bots.hints import explain, hint
from tock_server.game import referee
from tock_server.game.narration import describe_all, spell
from tock_server.game.sight import Choice

NAMES = {"b": "Hugo", "c": "Léa"}


@pytest.mark.parametrize(
    ("position", "hand", "move", "reason"),
    [
        ("a14,ah2,ah3,ah4/-/ch1,ch2,ch3,ch4/-", "3S 5S", "3S a14-ah1", "It wins the game."),
        ("b2/b7/-/-", "5S 9S", "5S b2-b7", "It takes Hugo."),
        ("a14/-/-/-", "6S 9S", "6S a14-ah4", "It brings a pawn home."),
        ("-/-/-/-", "KS 9S", "KS camp-a18", "It starts a pawn."),
        ("a18/-/-/-", "4S 6S", "4S a18-a14", "It backs up close to home, which saves a lap."),
        ("b2,ah3,ah4/a14/-/-", "JS 3S", "JS b2=a14", "The swap gains ground for your team."),
        ("c10,d12/-/-/c5", "10S", "10S c10-d2", "It gets the pawn on c10 out of reach."),
        ("c3,ah1/-/-/-", "3S", "3S ah1-ah4", "It moves a pawn deeper into its home."),
        ("c3/-/-/-", "9S 9H", "9H c3-c12", "It is your only move."),
        ("b10,c2/-/-/-", "8S", "8S c2-c10", "It moves a pawn on to c10."),
        ("-/-/-/-", "5S 9S", "fold", "None of your cards can be played."),
    ],
)
def test_hints_to_play(position, hand, move, reason):
    sight = sight_at(position, hand)
    choice, why = hint(sight, Random(0))
    assert (spell(sight, choice), why.told(NAMES).message) == (move, reason)


@pytest.mark.parametrize(
    ("position", "card", "reason"),
    [
        ("-/-/c12/-", "5S", "It could let Léa bring a pawn home."),
        ("-/-/-/-", "KS", "It could let Léa start a pawn."),
        ("-/-/c18/-", "4S", "It could let Léa back up close to home."),
        ("-/d9/d4/-", "5S", "It could let Léa take a pawn."),
        ("d9/-/d4/-", "5S", "It is the card that you can best spare."),
        ("-/-/c18/-", "KS", "It is the card that you can best spare."),
    ],
)
def test_reasons_to_give(position, card, reason):
    sight = sight_at(position, card, imposed="give")
    assert hint(sight, Random(0))[1].told(NAMES).message == reason


def test_a_hint_to_discard():
    choice, why = hint(sight_at("-/-/-/-", "JS 9S", "discard-one"), Random(0))
    assert (choice.card, why.code) == ("9S", "spare")


@pytest.mark.parametrize(
    ("position", "move", "options", "false_reason"),
    [
        ("b2,d2/-/b7/-", "5S b2-b7", (), "takes"),  # the partner
        ("c10,d12/-/-/c5", "2S c10-c12", (), "escapes"),  # still in reach
        ("c2,d12/b18/-/b14", "10S c2-c12", (), "escapes"),  # b's 18 shielded it already
        ("c10,d12/-/c15/c5", "10S c10-d2", ("push-5",), "escapes"),  # c15 can be pushed onto it
        ("c10,d12/-/-/-", "4S c10-c6", (), "saves_lap"),
        ("b18,d12/-/-/-", "4S b18-b14", (), "saves_lap"),
        ("a14,d12/-/-/-", "9S a14-b5", (), "advances"),  # past its door
        ("a14,d12/b2/-/-", "JS a14=b2", (), "swaps_ahead"),
    ],
)
def test_no_reason_flatters_a_move(position, move, options, false_reason):
    sight = sight_at(position, move.split()[0], *options)
    assert explain(sight, referee.check(sight, parse_move(move))).code != false_reason


def can_be_taken(sight, position, square):
    engine = sight.engine
    return any(
        victim.square == square
        for opponent in engine.teams.opponents[sight.colour]
        for rank in engine.rules.cards
        for after, parts in engine.moves(position, opponent, rank).items()
        for part in describe_all(engine, position, Choice(rank, after, parts))
        for victim in part.victims
    )


@pytest.mark.parametrize(
    "rules",
    [rules_of(), rules_of("centre", "pieu", "push-5", "swap-any", "sweep-7", "backward-home")],
    ids=["confrerie", "options"],
)
def test_reasons_agree_with_what_the_table_is_told(rules):
    codes = set()
    for game, seat in decisions(rules, 100, every=5):
        sight = game.sight(seat)
        for choice in sight.choices()[:8] if sight.decision == "play" else ():
            reason = explain(sight, choice).told({})
            parts = describe_all(sight.engine, sight.position, choice)
            codes.add(reason.code)
            match reason.code:
                case "takes":
                    assert reason.seat not in rules.team_of(seat)
                    assert reason.seat in [victim.seat for part in parts for victim in part.victims]
                case "comes_home":
                    assert any(part.home for part in parts)
                case "starts":
                    assert parts[0].source == "camp"
                case "escapes":
                    [part] = [part for part in parts if part.source == reason.square]
                    assert can_be_taken(sight, sight.position, part.source)
                    assert not can_be_taken(sight, choice.after, part.target)
                case "advances":
                    assert reason.square in [part.target for part in parts]
                case "only_move":
                    assert {(RANK_OF[c.card], c.after) for c in sight.choices()} == {
                        (RANK_OF[choice.card], choice.after)
                    }
    assert {"takes", "comes_home", "starts", "escapes", "advances"} <= codes
