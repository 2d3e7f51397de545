"""The chance of winning, its fitting, and the luck of a deal."""

from math import exp
from random import Random

import pytest

from tests.server.bots.asking import sight_at
from tock_server.coach.chance import Race, Terms, chances, strength
from tock_server.coach.fitting import Sample, fit, samples_of
from tock_server.coach.luck import luck


def chance_at(position, hand, **fields):
    sight = sight_at(position, hand, **fields)
    race = Race(sight)
    return chances([strength(terms) for terms in race.terms(sight.hand)])[race.team]


def test_a_lead_counts_and_counts_more_near_the_end():
    behind = chance_at("-/bh3,bh4/-/-", "9S")
    early = chance_at("ah4/-/-/-", "9S")
    late = chance_at("ah2,ah3,ah4/bh3,bh4/ch1,ch2,ch3,ch4/dh1,dh2,dh3,dh4", "9S")
    assert behind < 0.45 < 0.5 < early < late < 1


def test_the_cards_in_hand_count():
    assert chance_at("-/-/-/-", "KS 4S 6S") > chance_at("-/-/-/-", "9S 8S 6S") + 0.02


@pytest.mark.parametrize(
    ("players", "position"), [(2, "-/x/-/x"), (3, "-/-/-/x"), (5, "-/-/-/-/-/x")]
)
def test_level_players_share_the_chances(players, position):
    assert chance_at(position, "KS 9S", players=players) == pytest.approx(1 / players, abs=0.04)


def test_the_fit_finds_the_weights_that_made_its_samples():
    dice, samples = Random(1), []
    for _ in range(2000):
        worth, laps = dice.gauss(), dice.gauss()
        winner = dice.random() > 1 / (1 + exp(-(1.5 * worth - 0.5 * laps)))
        samples.append(Sample([Terms(worth=worth, laps=laps), Terms()], 0, winner))
    assert fit(samples) == pytest.approx(Terms(worth=1.5, laps=-0.5), abs=0.15)


def test_the_last_samples_of_a_game_favour_its_winner():
    last = [samples_of({"players": 2}, seed)[-1] for seed in range(8)]
    assert sum(chances([*map(strength, terms)])[winner] for terms, _, winner in last) / 8 > 0.6


def test_good_cards_are_one_teams_luck_and_the_others_misfortune():
    good, dead = ["KS", "4S", "6S", "AS"], ["9H", "8H", "10H", "5H"]
    table = sight_at("-/-/-/-", "2C 3C 6C 9C")
    ours, theirs = luck(table, {"a": good, "b": dead, "c": good, "d": dead})
    assert ours > 0.05
    assert theirs == pytest.approx(-ours)
    assert luck(table, dict.fromkeys("abcd", good)) == pytest.approx([0, 0], abs=0.01)


def test_the_luck_of_a_draw():
    table = sight_at("a14,ah2,ah3,ah4/-/-/-", "9S")
    assert luck(table, {"a": ["3S"]}, ["9S"])[0] > 0 > luck(table, {"a": ["9H"]}, ["9S"])[0]
