"""The cards as a bot thinks of them: by what they do, and by which may still be about."""

from collections import Counter
from functools import lru_cache

from tock_protocol.board import CAMP, COLOUR_OF
from tock_protocol.cards import RANK_OF
from tock_protocol.rules.effects import Effect
from tock_server.game.engine import Engine
from tock_server.game.routes import Part
from tock_server.game.sight import Choice, Sight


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
        self.counts = Counter(self.kind_of[card] for card in rules.all_cards())
        self.shares = {kind: count / self.counts.total() for kind, count in self.counts.items()}

    def ways(self, kind: str, colour: int, cell: int) -> list[Part]:
        """Where a card could take a pawn with nothing in its way, as a part of a split too."""
        parts = list(self._routes.out_of_centre(colour, cell))
        for effect in self.effects[kind]:
            if effect.splits and cell != CAMP:
                for steps in range(1, effect.steps + 1):
                    share = Effect("sweep" if effect.sweeps else "forward", steps)
                    parts += self._routes.parts(share, colour, cell)
            elif effect.kind != "push":
                parts += self._routes.parts(effect, colour, cell)
        return parts

    def hand(self, sight: Sight) -> tuple[str, ...]:
        return tuple(sorted(self.kind_of[card] for card in sight.hand))

    def distinct(self, sight: Sight) -> dict[str, str]:
        """One card of each kind in the hand, by kind."""
        return {self.kind_of[card]: card for card in sight.hand}

    def plays(self, sight: Sight) -> list[Choice]:
        cards = self.distinct(sight).values()
        return [Choice(card, *move) for card in cards for move in sight.moves(card).items()]


@lru_cache(maxsize=16)
def deck_for(engine: Engine) -> Deck:
    return Deck(engine)


def receiver(sight: Sight) -> int:
    return COLOUR_OF[sight.engine.rules.receiver(sight.seat)]


def hand_sizes(sight: Sight) -> dict[int, int]:
    return dict(zip(sight.engine.teams.colours, sight.hand_sizes, strict=True))
