"""The cards as a bot thinks of them: by what they do, and by which may still be about."""

from collections import Counter
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple, TypeAlias

from tock_protocol.cards import RANK_OF
from tock_protocol.rules.effects import Effect
from tock_server.game.engine import Engine
from tock_server.game.routes import Part
from tock_server.game.sight import Choice, Sight

# Kinds of card, sorted.
Hand: TypeAlias = tuple[str, ...]


class Weighed(NamedTuple):
    points: float
    choice: Choice


class Deck:
    """Cards with the same effects are one *kind*, which goes by the first rank that has them."""

    def __init__(self, engine: Engine) -> None:
        self._routes = engine.routes
        rules = engine.rules
        first: dict[frozenset[Effect], str] = {}
        self.kind_of = {
            card: first.setdefault(frozenset(rules.effects(card)), RANK_OF[card])
            for card in (*rules.all_cards(), *rules.cards)
        }
        self.effects = {kind: rules.effects(kind) for kind in first.values()}
        self.bits = {kind: 1 << place for place, kind in enumerate(self.effects)}
        self.counts = Counter(self.kind_of[card] for card in rules.all_cards())
        self.shares = {kind: count / self.counts.total() for kind, count in self.counts.items()}
        self.starting = self.having("start")
        self.backing = self.having("backward")
        self.ways = cache(self._ways)

    def having(self, *effects: str) -> frozenset[str]:
        return frozenset(
            kind for kind, own in self.effects.items() if any(e.kind in effects for e in own)
        )

    def share(self, bits: int) -> float:
        """How much of the pack is of these kinds."""
        return sum(self.shares[kind] for kind, bit in self.bits.items() if bits & bit)

    def targets(self, kind: str, colour: int, cell: int) -> list[int]:
        return [part.target for part in self.ways(kind, colour, cell)]

    def _ways(self, kind: str, colour: int, cell: int) -> tuple[Part, ...]:
        """How a card could move a pawn with nothing in its way, as a part of a split too."""
        parts = self._routes.out_of_centre(colour, cell)
        for effect in self.effects[kind]:
            if effect.splits:
                for steps in range(1, effect.steps + 1):
                    parts += self._routes.parts(effect.share(steps), colour, cell)
            elif not effect.pushes:
                parts += self._routes.parts(effect, colour, cell)
        return (*parts, *(part.otherwise for part in parts if part.otherwise))

    def hand(self, sight: Sight) -> Hand:
        return tuple(sorted(self.kind_of[card] for card in sight.hand))

    def distinct(self, sight: Sight) -> dict[str, str]:
        """One card of each kind in the hand, by kind."""
        return {self.kind_of[card]: card for card in sight.hand}

    def plays(self, sight: Sight) -> list[Choice]:
        cards = self.distinct(sight).values()
        return [play for card in cards for play in ways_to_use(sight, card)]


def ways_to_use(sight: Sight, card: str) -> list[Choice]:
    """Its moves, and its discard where that is a choice."""
    plays = [Choice(card, *move) for move in sight.moves(card).items()]
    return [*plays, Choice(card, sight.position)] if sight.may_discard else plays


def winning(sight: Sight, plays: list[Choice]) -> Choice | None:
    has_won = sight.engine.teams.has_won
    return next((play for play in plays if has_won(play.after, sight.colour)), None)


@lru_cache(maxsize=4)
def deck_for(engine: Engine) -> Deck:
    return Deck(engine)


def without(hand: Hand, kind: str) -> Hand:
    place = hand.index(kind)
    return hand[:place] + hand[place + 1 :]


class Unseen:
    """The cards that other hands are taken to be dealt from."""

    def __init__(self, deck: Deck, seen: tuple[str, ...]) -> None:
        self._bits = deck.bits
        self.counts = deck.counts - Counter(deck.kind_of[card] for card in seen)
        self._total = self.counts.total()

    def lacks(self, wanted: int, cards: int) -> float:
        """The chance that a hand of so many cards has none of a number of them."""
        cards = min(cards, self._total)
        return comb(self._total - wanted, cards) / comb(self._total, cards)

    def holds(self, bits: int, cards: int) -> float:
        """The chance that a hand of so many cards has one of these kinds."""
        wanted = sum([count for kind, count in self.counts.items() if bits & self._bits[kind]])
        return 1 - self.lacks(wanted, cards)
