"""Seeded games from the deal to the end, over random rule sets and table sizes."""

import pickle
from collections import Counter
from random import Random

import msgspec
import pytest

from tests.support.positions import new_game, position_of, rules_of
from tests.support.samples import SHEETS, any_rules, house_rules, named_rules
from tock_protocol.board import COLOUR_OF
from tock_protocol.moves import parse_move
from tock_protocol.rules.catalogue import OPTIONS
from tock_server.bots.simple import at_random, greedy
from tock_server.game import referee
from tock_server.game.course import Game, Snapshot
from tock_server.game.engine import engine_for
from tock_server.game.narration import spell


def decisions(game, dice, bot=at_random, most=40_000):
    for _ in range(most):
        if game.winners is None:
            sight = game.sight(game.turn or dice.choice(game.givers))
            yield sight, bot(sight, dice)


def play_and_check(game, dice, **how):
    pack = sorted(game.rules.all_cards())
    for sight, choice in decisions(game, dice, **how):
        assert is_legal(sight, choice)
        game.make(sight.seat, choice)
        in_transit = [c for seat, c in game.given.items() if is_in_transit(game, seat)]
        held = [card for hand in game.hands.values() for card in hand]
        assert sorted(held + in_transit + game.stock + game.discards) == pack
        if game.position != sight.position:
            check_pawns(game, sight, choice)


def is_legal(sight, choice):
    if sight.decision == "play" and choice.parts:
        return choice.card in sight.hand and choice.after in sight.moves(choice.card)
    return choice in sight.choices()


def is_in_transit(game, giver):
    return any(mate in game.givers for mate in game.rules.team_of(giver))


def check_pawns(game, sight, choice):
    board, before, after = game.engine.board, sight.position, game.position
    pawns = board.pawns(after)
    assert len({board.squares[cell] for cell, _ in pawns}) == len(pawns)
    started = Counter(part.colour for part in choice.parts if part.kind == "start")
    protecting = board.pieu if "pieu" in game.rules.settings else board.start
    team = [COLOUR_OF[seat] for seat in game.rules.team_of(sight.seat)]
    moved = {part.source for part in choice.parts if part.colour in team and part.kind != "swap"}
    if "swap-from-start" in game.rules.settings and choice.parts[0].kind == "swap":
        swapped = {choice.parts[0].source, choice.parts[0].target}
        moved = {cell for cell in swapped if board.colour_at(before, cell) in team}
    for colour in board.home:
        assert board.count(after, colour) <= min(4, board.count(before, colour) + started[colour])
        for cell in (protecting[colour], *board.home[colour]):
            assert not before & ~after & board.pawn[colour][cell] or cell in moved


def check_winners(game):
    assert game.winners in game.rules.teams
    for seat in game.winners:
        assert f"{seat}h1,{seat}h2,{seat}h3,{seat}h4" in position_of(game)


@pytest.mark.parametrize("seed", range(12))
def test_under_named_rules_nothing_is_lost_and_a_team_wins(seed):
    dice = Random(seed)
    game = new_game(named_rules(dice), seed)
    play_and_check(game, dice, bot=greedy if seed % 2 else at_random)
    check_winners(game)


@pytest.mark.parametrize("name", SHEETS)
def test_a_game_under_a_published_sheet_ends(name):
    game = new_game(rules_of(**SHEETS[name]))
    play_and_check(game, Random(name), bot=greedy)
    check_winners(game)


def test_a_game_with_every_option_ends():
    game = new_game(rules_of(*OPTIONS, players=6, team_size=3))
    play_and_check(game, Random(0))
    check_winners(game)


@pytest.mark.parametrize("seed", range(5))
def test_under_house_rules_nothing_is_lost_and_the_game_ends(seed):
    dice = Random(seed)
    game = new_game(house_rules(dice), seed)
    play_and_check(game, dice)
    if game.winners != ():
        check_winners(game)


def test_rules_that_bring_nobody_home_end_in_a_draw():
    game = new_game(rules_of(cards={rank: ["start", "-3"] for rank in rules_of().cards}))
    play_and_check(game, Random(0))
    assert game.winners == ()


@pytest.mark.parametrize(
    "rules",
    [
        rules_of(),
        rules_of("jokers", "pieu", "centre", cards={"5": ["5", "again", "skip"]}, players=2),
        rules_of("skip-10", preset="pioche", players=2),
        rules_of("free-discard", preset="dog", cards={"10": ["10", "stop"]}),
        *(any_rules(Random(seed)) for seed in range(3)),
    ],
)
def test_a_game_restored_after_every_move_equals_its_twin(rules):
    twin, shuffle = Game(engine_for(rules), Random(1).shuffle, "a"), Random(1).shuffle
    game = Game(engine_for(rules), shuffle, "a")
    assert referee.begin(game) == referee.begin(twin)
    for sight, choice in decisions(twin, Random(2), greedy, most=400):
        stored = msgspec.msgpack.encode(game.snapshot())
        game = Game.restore(game.engine, shuffle, msgspec.msgpack.decode(stored, type=Snapshot))
        assert public(game) == public(twin)
        seen = game.sight(sight.seat)
        assert seen == sight
        same_choice = referee.check(seen, parse_move(spell(sight, choice)))
        report = referee.carry_out(game, seen, same_choice, bot=True)
        assert report == referee.carry_out(twin, sight, choice, bot=True)
    assert public(Game.restore(game.engine, shuffle, game.snapshot())) == public(twin)


def public(game):
    return {name: value for name, value in vars(game).items() if not name.startswith("_")}


def test_an_engine_crosses_to_another_process_as_its_rules_alone():
    engine = engine_for(rules_of("pieu"))
    assert pickle.loads(pickle.dumps(engine)) is engine
