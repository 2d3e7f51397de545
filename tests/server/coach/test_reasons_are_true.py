"""Each reason is checked against the moves that a table would tell, and nothing of the coach's."""

from collections import Counter
from itertools import pairwise
from math import comb
from random import Random

import pytest

from tests.server.bots.asking import decisions
from tests.support.positions import rules_of
from tock_protocol.board import COLOUR_OF, SEAT_OF
from tock_protocol.cards import RANK_OF
from tock_server.coach.reasons import reason_for
from tock_server.game.narration import describe_all
from tock_server.game.sight import Choice


class After:
    """The table after a choice."""

    def __init__(self, sight, choice):
        self.sight, self.engine, self.rules = sight, sight.engine, sight.engine.rules
        self.card = choice.card
        self.position = choice.after if choice.parts else sight.position
        self.parts = describe_all(self.engine, sight.position, choice)
        self.rest = list((Counter(sight.hand) - Counter([choice.card])).elements())
        self.team = self.rules.team_of(sight.seat)
        board = self.engine.board
        self.pawns = {board.squares[c]: SEAT_OF[colour] for c, colour in board.pawns(self.position)}

    def moves(self, seat, card, position=None):
        position = self.position if position is None else position
        found = self.engine.moves(position, COLOUR_OF[seat], card).items()
        return [describe_all(self.engine, position, Choice(card, *move)) for move in found]

    def can(self, seat, card, test):
        return any(test(part) for parts in self.moves(seat, card) for part in parts)

    def ground(self, seat):
        """The most that this card gains the team, in that seat's hand."""
        board = self.engine.board

        def lead(position):
            sides = ((c, cell, SEAT_OF[c] in self.team) for cell, c in board.pawns(position))
            return sum(board.headway[c][cell] * (1 if ours else -1) for c, cell, ours in sides)

        afters = self.engine.moves(self.position, COLOUR_OF[seat], self.card)
        return max(map(lead, [self.position, *afters]))

    def ranks(self, seat, test):
        return {rank for rank in self.rules.cards if self.can(seat, rank, test)}

    def share(self, ranks):
        pack = self.rules.all_cards()
        return 100 * sum(RANK_OF[card] in ranks for card in pack) / len(pack)

    def holds(self, seat, ranks):
        sight = self.sight
        seen = Counter([*sight.hand, *sight.discards, *filter(None, [sight.given])])
        unseen = list((Counter(self.rules.all_cards()) - seen).elements())
        others = sum(RANK_OF[card] not in ranks for card in unseen)
        cards = sight.hand_sizes[self.rules.seats.index(seat)]
        return 100 - 100 * comb(others, cards) / comb(len(unseen), cards)

    def within(self, moves, test, position, hand):
        for card in set(hand) if moves else ():
            rest = list((Counter(hand) - Counter([card])).elements())
            for parts in self.moves(self.sight.seat, card, position):
                after = self.rules.parse_position(parts[-1].after)
                if any(map(test, parts)) or self.within(moves - 1, test, after, rest):
                    return True
        return False


def is_true(why, mine, other):
    """None for a reason that only names a card of the hand, or says nothing."""
    me = mine.sight.seat
    when, _, feat = why.code.partition("_")

    def strikes(part):
        return why.square in [victim.square for victim in part.victims]

    feats = {
        "takes": lambda part: any(victim.seat not in mine.team for victim in part.victims),
        "comes_home": lambda part: part.home,
        "starts": lambda part: part.source == "camp",
        "saves_lap": lambda part: part.kind == "backward",
        "swaps_ahead": lambda part: part.kind == "swap",
        "fills_home": lambda part: part.source[1:2] == "h",
        "lines_up": lambda part: part.target == why.square,
    }
    if why.code in feats:
        return any(map(feats[why.code], mine.parts))
    if when == "next":
        return why.card in mine.rest and mine.can(me, why.card, feats[feat])
    if when == "later":
        return mine.within(why.turns, feats[feat], mine.position, mine.rest)
    if when == "partner" and feat in feats:
        return why.seat == mine.rules.receiver(me) and mine.can(why.seat, mine.card, feats[feat])
    if when == "gift":
        test = feats.get(feat, bool)
        return why.card == mine.sight.given and mine.can(why.seat, why.card, test)
    match why.code:
        case "escapes" | "avoids":
            odds = other.holds(why.seat, other.ranks(why.seat, strikes))
            safe = mine.pawns.get(why.square) not in mine.team or not mine.holds(
                why.seat, mine.ranks(why.seat, strikes)
            )
            return other.pawns[why.square] in mine.team and safe and abs(odds - why.odds) < 1
        case "avoids_swap":
            ranks = other.ranks(why.seat, lambda p: p.other and why.square in (p.source, p.target))
            return abs(other.holds(why.seat, ranks) - why.odds) < 1
        case "avoids_reach":
            return bool(other.ranks(why.seat, strikes)) and not mine.rest
        case "in_range":
            ranks = mine.ranks(mine.pawns[why.square], lambda p: p.home and p.source == why.square)
            return abs(mine.share(ranks) - why.odds) < 1
        case "threatens":
            return abs(mine.share(mine.ranks(me, strikes)) - why.odds) < 1
        case "spares":
            return any(map(strikes, other.parts)) and not any(map(strikes, mine.parts))
        case "takes_further":
            return any(map(strikes, mine.parts))
        case "holds_up":
            board = mine.engine.board
            start = board.on(c for c, name in enumerate(board.squares) if name == why.square)
            passing = [
                part
                for rank in mine.rules.cards
                for parts in mine.moves(why.seat, rank, mine.position & ~start)
                for part in parts
                if why.square in part.path
            ]
            return mine.pawns[why.square] == me and bool(passing)
        case "sheltered":
            return not any(mine.ranks(seat, strikes) for seat in mine.rules.seats)
        case "shortcut" | "in_range_by_two":
            return mine.pawns[why.square] in mine.team
        case "keeps_further":
            return why.card == other.card and other.ground(me) > mine.ground(me)
        case "partner_further":
            return why.card == other.card and mine.ground(why.seat) > other.ground(why.seat)
        case "twin":
            return mine.rules.effects(mine.card) in map(mine.rules.effects, mine.rest)
        case "advances":
            return why.square in [part.target for part in mine.parts]
    if when == "keeps" and why.card:
        return why.card in mine.rest
    return None


@pytest.mark.parametrize(
    "rules",
    [
        rules_of(),
        rules_of("centre", "pieu", "push-5", "swap-any", "sweep-7", "backward-home", "skip-10"),
        rules_of("free-discard", preset="keezen"),
    ],
    ids=["confrerie", "options", "keezen"],
)
def test_reasons_agree_with_what_the_table_would_be_told(rules):
    checked, dice = Counter(), Random(1)
    for game, seat in decisions(rules, 50, every=7):
        sight = game.sight(seat)
        choices = sight.choices()
        for choice, other in pairwise(dice.sample(choices, min(4, len(choices)))):
            why = reason_for(sight, choice, [other]).told({})
            verdict = is_true(why, After(sight, choice), After(sight, other))
            assert verdict is not False, (why, rules.format_position(sight.position), sight.hand)
            assert "None" not in why.message
            checked[why.code] += bool(verdict)
    assert len(+checked) >= 15
