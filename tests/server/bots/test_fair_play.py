"""Bots see no hidden card, repeat themselves, and play legally under any rules."""

import pickle
from random import Random

import pytest

from tests.server.bots.asking import decisions, sight_at
from tests.support.positions import rules_of
from tock_protocol.cards import RANKS
from tock_server.bots import BOTS, hard
from tock_server.game.course import Game

LEVELS = ["easy", "normal", "hard"]

ODD_RULES = {
    "two": rules_of(players=2),
    "five": rules_of("fast-start", players=5),
    "threes": rules_of("skip-10", "push-5", players=6, team_size=3),
    "fours": rules_of("fast-start", "swap-any", players=8, team_size=4),
    "pioche": rules_of(preset="pioche"),
    "faucheuse": rules_of("no-self-capture", "no-exchange", preset="faucheuse"),
    "regional": rules_of("centre", "pieu", "free-home", "backward-home", "no-second-lap"),
    "one card": rules_of(deal=[1, 1]),
    "whole pack": rules_of(deal=[13, 13]),
    "all alike": rules_of(cards={rank: ["start", "-35", "35"] for rank in RANKS}),
    "riders": rules_of(cards={"2": ["2", "again", "skip"], "3": ["push 30"], "5": ["centre"]}),
}


def dealt_differently(game, seat):
    """The same game, with all that the seat cannot know shuffled."""
    other = Game.restore(game.engine, Random(1).shuffle, game.snapshot())
    hands = [hand for holder, hand in other.hands.items() if holder != seat]
    receiver = other.hands[game.rules.receiver(seat)]
    known = [game.given[seat]] if game.given.get(seat) in receiver else []
    for card in known:
        receiver.remove(card)
    hidden = [card for pile in (*hands, other.stock) for card in pile]
    Random(2).shuffle(hidden)
    for pile in (*hands, other.stock):
        pile[:] = [hidden.pop() for _ in pile]
    receiver += known
    return other


@pytest.mark.parametrize("level", LEVELS)
def test_hidden_cards_do_not_change_the_choice(level):
    changed = 0
    for game, seat in decisions(rules_of(), 30, every=7):
        other = dealt_differently(game, seat)
        changed += other.hands != game.hands
        one, two = (BOTS[level](dealt.sight(seat), Random(3)) for dealt in (game, other))
        assert (one.card, one.after) == (two.card, two.after)
    assert changed > 20


@pytest.mark.parametrize("level", LEVELS)
def test_a_sight_sent_to_another_process_gets_the_same_choice(level):
    for game, seat in decisions(rules_of(), 6, every=19):
        sent = pickle.loads(pickle.dumps(game.sight(seat)))
        one, two = BOTS[level](game.sight(seat), Random(3)), BOTS[level](sent, Random(3))
        assert (one.card, one.after) == (two.card, two.after)


@pytest.mark.parametrize("name", ODD_RULES)
def test_choices_are_legal(name, monkeypatch):
    # Quicker, and it has searches run out at every stage.
    efforts = Random(0)
    for game, seat in decisions(ODD_RULES[name], 20, every=13):
        monkeypatch.setattr(hard, "EFFORT", efforts.choice([0, 100, 1000, 3000]))
        sight = game.sight(seat)
        legal = {(choice.card, choice.after) for choice in sight.choices()}
        for level in LEVELS:
            choice = BOTS[level](sight, Random(0))
            assert (choice.card, choice.after) in legal


def test_hard_stops_searching_a_hand_full_of_splits(monkeypatch):
    cards = {rank: ["start", f"split {4 + place % 7}"] for place, rank in enumerate(RANKS)}
    hand = " ".join(f"{rank}S" for rank in RANKS)
    sight = sight_at("a2,b3,c4,d5/b9,c9/c12,d12/a9", hand, cards=cards, deal=[13, 13])
    listed, moves = [], sight.engine.moves

    def counted(*question):
        listed.append(len(found := moves(*question)))
        return found

    monkeypatch.setattr(sight.engine, "moves", counted)
    hard.choose(sight, Random(0))
    assert sum(listed) < hard.EFFORT
