"""The strongest bot: it plans its whole hand, and weighs what the unseen cards may do to that."""

from contextlib import suppress
from operator import itemgetter
from random import Random

from tock_server.bots import normal
from tock_server.bots.deck import Hand, winning, without
from tock_server.bots.exchange import Exchange
from tock_server.bots.outlook import Outlook
from tock_server.bots.planning import ExhaustedError, Planner
from tock_server.bots.replies import Replies
from tock_server.game.sight import Choice, Sight

# See `planning`. A search that runs out chooses among the moves that it has been through.
EFFORT = 20_000

PLANNED = 12  # how many moves get a plan
WAYS_A_CARD = 6
SEARCHED = 4  # how many of those get a search of the replies
HOPELESS = 60.0  # a plan that far behind the best gets none
REPLIES = 0.69  # how much of the replies' effect is believed

# A gift is tried with this many hands that the teammate might hold.
IMAGINED_HANDS = 6


def choose(sight: Sight, dice: Random) -> Choice:
    if sight.decision == "fold":
        return Choice()
    outlook = Outlook(sight, remembers=True)
    if sight.decision == "give":
        return _give(sight, outlook, dice)
    searched = _play(sight, outlook) if sight.decision == "play" else None
    return searched or normal.decide(sight, outlook)


def _play(sight: Sight, outlook: Outlook) -> Choice | None:
    plays = _promising(sight, outlook)
    if len(plays) == 1:
        return plays[0]
    if win := winning(sight, plays):
        return win
    planner = Planner(outlook, EFFORT)
    hand = outlook.deck.hand(sight)
    planned: list[tuple[float, Choice, Hand]] = []
    try:
        for play in plays:
            rest = without(hand, outlook.deck.kind_of[play.card])
            points = outlook.lead(play.after) + planner.follow_up(play.after, rest, 0)
            planned.append((points, play, rest))
    except ExhaustedError:
        return max(planned, key=itemgetter(0))[1] if len(planned) > 1 else None
    planned.sort(key=itemgetter(0), reverse=True)
    close = [plan for plan in planned[:SEARCHED] if plan[0] > planned[0][0] - HOPELESS]
    if len(close) == 1:
        return close[0][1]

    replies, searched = Replies(planner, sight.given), []
    with suppress(ExhaustedError):
        for points, play, rest in close:
            searched.append((points + REPLIES * replies.expected(play.after, rest), play, rest))
    return max(searched or planned, key=itemgetter(0))[1]


def _promising(sight: Sight, outlook: Outlook) -> list[Choice]:
    """Each card's best move, the best first, and then the best of the others."""

    def best_first(plays: list[Choice]) -> list[Choice]:
        return sorted(plays, key=lambda play: -outlook.lead(play.after))

    firsts, others = [], []
    for card in outlook.deck.distinct(sight).values():
        plays = best_first([Choice(card, *move) for move in sight.moves(card).items()])
        firsts += plays[:1]
        others += plays[1:WAYS_A_CARD]
    return (best_first(firsts) + best_first(others))[:PLANNED]


def _give(sight: Sight, outlook: Outlook, dice: Random) -> Choice:
    """Both hands are planned as they would be after the exchange."""
    position, hand, cards = sight.position, outlook.deck.hand(sight), outlook.deck.distinct(sight)
    receiver = outlook.receiver
    own = Planner(outlook, EFFORT // 2)
    mate = Planner(Outlook(sight, remembers=True, colour=receiver), EFFORT // 2)
    returned = Exchange(outlook, position, receiver, sight.colour)
    merits = Exchange(outlook, position, sight.colour, receiver).merits(hand)
    unseen = list(outlook.unseen.counts.elements())
    with suppress(ExhaustedError):
        for _ in range(IMAGINED_HANDS):
            imagined = tuple(sorted(dice.sample(unseen, len(hand))))
            gifts = returned.merits(imagined)
            got = max(gifts, key=gifts.__getitem__)
            merits = {
                kind: merit
                + (
                    own.best(position, _exchanged(hand, kind, got), 0)
                    + mate.best(position, _exchanged(imagined, got, kind), 0)
                )
                / IMAGINED_HANDS
                for kind, merit in merits.items()
            }
    return Choice(cards[max(cards, key=merits.__getitem__)])


def _exchanged(hand: Hand, given: str, got: str) -> Hand:
    return tuple(sorted((*without(hand, given), got)))
