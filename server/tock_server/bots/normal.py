"""A practised player: it weighs each move, and the cards that the move would leave it."""

from functools import lru_cache
from random import Random

from tock_protocol.board import Position
from tock_protocol.rules.effects import Effect
from tock_server.bots.deck import Deck, Hand, Weighed, winning, without
from tock_server.bots.exchange import Exchange
from tock_server.bots.outlook import Outlook
from tock_server.game.sight import Choice, Sight

CAUTION = 1.3
BLOCKING = 12.0  # for each pawn held up

# What a card is worth in the hand, for its best effect.
KEEP = {
    "swap": 25.0,
    "swap any": 25.0,
    "split": 13.0,
    "split sweep": 20.0,
    "sweep": 11.0,
    "stop": 6.0,
}
KEEP_SHORT = 4.0  # a count that can tidy a home
SHORT = 3
KEEP_BACKWARD = 2.0
KEEP_AGAIN = 8.0  # besides: less than the turn that it gives, which a fold could lose
# And besides, while there is a use for it.
KEEP_START = 26.0
KEEP_SHORTCUT = 9.0
KEEP_WAY_IN = 8.0

# Splits can have thousands of ways. Only those that lead most get a closer look.
SHORTLIST = 60


def choose(sight: Sight, dice: Random) -> Choice:
    if sight.decision == "fold":
        return Choice()
    weighed = weigh(sight, Outlook(sight, remembers=False))
    best = max(weighed, key=lambda each: each.points).choice
    return winning(sight, [choice for _, choice in weighed]) or best


def weigh(sight: Sight, outlook: Outlook, also: Choice | None = None) -> list[Weighed]:
    """Each choice that is worth a look, and `also`."""
    deck = outlook.deck
    hand, cards = deck.hand(sight), deck.distinct(sight)
    if sight.decision == "give":
        merits = Exchange(outlook, sight.position, sight.colour, outlook.receiver).merits(hand)
        return [Weighed(merits[kind], Choice(card)) for kind, card in cards.items()]
    if sight.decision == "discard":
        return [
            Weighed(keeping(outlook, sight.position, without(hand, kind)), Choice(card))
            for kind, card in cards.items()
        ]

    def merit(play: Choice) -> float:
        return (
            outlook.worth(play)
            - CAUTION * outlook.risk(play.after)
            + BLOCKING * outlook.held_up(play.after)
            + keeping(outlook, play.after, without(hand, deck.kind_of[play.card]))
        )

    plays = sorted(deck.plays(sight), key=lambda play: -outlook.worth(play))[:SHORTLIST]
    if also and also not in plays:
        plays.append(also)
    return [Weighed(merit(play), play) for play in plays]


def keeping(outlook: Outlook, position: Position, hand: Hand) -> float:
    """What these cards are worth to hold. A second one of a kind adds nothing."""
    deck, held, points = outlook.deck, _worth_in_hand(outlook.deck), 0.0
    movable = outlook.engine.teams.movable(position, outlook.colour)
    footings = [outlook.footings[colour].of(position) for colour in movable]
    for kind in dict.fromkeys(hand):
        points += held[kind]
        if kind in deck.starting and any(footing.in_camp for footing in footings):
            points += KEEP_START
        if kind in deck.backing and any(footing.has_shortcut for footing in footings):
            points += KEEP_SHORTCUT
        if any(footing.ways_in & deck.bits[kind] for footing in footings):
            points += KEEP_WAY_IN
    return points


@lru_cache(maxsize=4)
def _worth_in_hand(deck: Deck) -> dict[str, float]:
    again = deck.having("again")
    return {
        kind: max(map(_keep, effects), default=0) + KEEP_AGAIN * (kind in again)
        for kind, effects in deck.effects.items()
    }


def _keep(effect: Effect) -> float:
    if effect.kind == "forward":
        return KEEP_SHORT if effect.steps <= SHORT else 0
    return KEEP_BACKWARD if effect.kind == "backward" else KEEP.get(effect.kind, 0)
