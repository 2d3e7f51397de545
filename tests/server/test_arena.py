"""`tock-server arena`, and the two bots that the others are measured against."""

import json
from collections import Counter
from random import Random

import pytest
from click.testing import CliRunner

from tests.support.positions import rules_of, sight_of
from tock_server import arena
from tock_server.arena import Contest
from tock_server.bots import BOTS
from tock_server.bots.simple import at_random, greedy
from tock_server.cli import commands
from tock_server.game.narration import spell


def run_arena(arguments):
    result = CliRunner().invoke(commands, ["arena", *arguments.split()], catch_exceptions=False)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def test_the_json_is_the_sum_of_games_that_depend_only_on_the_seed():
    totals = json.loads(run_arena("greedy random --games 4 --seed 7 --json"))
    assert totals.keys() == {"games", "wins", "draws", "turns", "cpu_seconds"}
    contest = Contest(rules_of(), ("greedy", "random"), 7)
    here = arena.add_up(arena.play_game(contest, number) for number in range(4))
    assert (totals["games"], totals["wins"], totals["draws"]) == (4, list(here.wins), 0)
    assert totals["turns"] == here.turns
    assert totals["wins"][0] > totals["wins"][1]
    assert totals["cpu_seconds"] > 0


def test_the_result_in_words():
    lines = run_arena("greedy random --games 1 --players 2").splitlines()
    assert lines[0] == "greedy 1, random 0, drawn 0"


def test_the_levels_change_sides_and_gifts_are_not_turns(monkeypatch):
    seen = []

    def watched(sight, dice):
        seen.append((sight.seat, sight.decision))
        return at_random(sight, dice)

    monkeypatch.setitem(BOTS, "greedy", watched)
    for number, seats in enumerate(["ac", "bd"]):
        seen.clear()
        arena.play_game(Contest(rules_of(), ("greedy", "random"), 0), number)
        assert {seat for seat, _ in seen} == set(seats)
    seen.clear()
    outcome = arena.play_game(Contest(rules_of(), ("greedy", "greedy"), 0), 0)
    assert outcome.turns == sum(decision != "give" for _, decision in seen)


def test_a_drawn_game_is_nobodys_win():
    endless = rules_of(cards={rank: ["start"] for rank in rules_of().cards})
    totals = arena.add_up([arena.play_game(Contest(endless, ("random", "random"), 0), 0)])
    assert (totals.wins, totals.draws, totals.turns) == ((0, 0), 1, 2000)


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_the_interval(wins, games, interval):
    assert arena.wilson_interval(wins, games) == interval


def picks(bot, sight):
    dice = Random(0)
    return Counter(spell(sight, bot(sight, dice)) for _ in range(400))


def test_random_picks_a_playable_card_and_then_one_of_its_moves():
    picked = picks(at_random, sight_of("a1,c1/-/-/-", "7S JS 5S"))
    assert len(picked) == 8 + 2
    assert 160 < picked["5S a1-a6"] + picked["5S c1-c6"] < 240


def test_greedy_takes_an_opponent_and_spares_a_partner():
    assert set(picks(greedy, sight_of("b1/b3/b10/-", "2S 9S 10S"))) == {"2S b1-b3"}


def test_greedy_draws_its_ties_and_discards_at_random():
    assert set(picks(greedy, sight_of("b1,c1/-/-/-", "2S"))) == {"2S b1-b3", "2S c1-c3"}
    assert len(picks(greedy, sight_of("-/-/-/-", "2S 3S", "discard-one"))) == 2


def test_a_pair_has_the_same_cards_with_the_sides_exchanged(monkeypatch):
    hands = []

    def watched(sight, dice):
        hands[-1].append((sight.seat, sight.hand))
        return at_random(sight, dice)

    monkeypatch.setitem(BOTS, "easy", watched)
    monkeypatch.setitem(BOTS, "hard", watched)
    contest, outcomes = Contest(rules_of(), ("easy", "hard"), 0, paired=True), []
    for number in range(4):
        hands.append([])
        outcomes.append(arena.play_game(contest, number))
    assert hands[0] == hands[1] != hands[2] == hands[3]
    assert arena.add_up(outcomes, paired=True).pairs == (0, 2, 0)


@pytest.mark.parametrize("odds", [(0.25, 0.5, 0.25), (0.1, 0.85, 0.05), (0.7, 0.25, 0.05)])
def test_the_interval_of_pairs_holds_the_truth_19_times_in_20(odds):
    dice, truth, held = Random(0), odds[0] + odds[1] / 2, 0
    for _ in range(2000):
        pairs = Counter(dice.choices(range(3), odds, k=50))
        low, high = arena.paired_interval(pairs[0], pairs[1], pairs[2])
        held += low <= truth <= high
    assert 0.93 < held / 2000 < 0.985


def test_pairs_need_an_even_number_of_games():
    result = CliRunner().invoke(commands, ["arena", "easy", "hard", "--paired", "--games", "3"])
    assert (result.exit_code, "must be even" in result.stderr) == (2, True)
