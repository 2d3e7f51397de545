"""The strongest bot: it plans its whole hand, and weighs what the unseen cards may do to that."""

from contextlib import suppress
from random import Random

from tock_server.bots import normal
from tock_server.bots.deck import Hand, Weighed, ways_to_use, winning, without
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
    return weigh(sight, dice)[0].choice


def weigh(
    sight: Sight, dice: Random, *, also: Choice | None = None, at_least: int = 1
) -> list[Weighed]:
    """The best few choices, the best first. Only the differences between their points count.

    `also` is among them however bad it is. It is to use the card that `Deck.distinct` keeps.
    """
    if sight.decision == "fold":
        return [Weighed(0, Choice())]
    outlook = Outlook(sight, remembers=True)
    if sight.decision == "give":
        weighed = _give(sight, outlook, dice)
    else:
        weighed = _play(sight, outlook, also, at_least) if sight.decision == "play" else []
    weighed = weighed or normal.weigh(sight, outlook, also)
    has_won = sight.engine.teams.has_won
    return sorted(weighed, key=lambda w: (not has_won(w.choice.after, sight.colour), -w.points))


def _play(sight: Sight, outlook: Outlook, also: Choice | None, at_least: int) -> list[Weighed]:
    """Empty if the effort runs out before two moves are compared."""
    plays = _promising(sight, outlook)
    sure = plays[0] if len(plays) == 1 else winning(sight, plays)
    if sure and also in (None, sure) and min(at_least, len(plays)) == 1:
        return [Weighed(0, sure)]
    # First, so that the effort cannot run out before it.
    plays = list(dict.fromkeys([also, *plays] if also else plays))
    planner, hand = Planner(outlook, EFFORT), outlook.deck.hand(sight)
    rest = {play.card: without(hand, outlook.deck.kind_of[play.card]) for play in plays}
    planned: list[Weighed] = []
    try:
        for play in plays:
            points = outlook.worth(play) + planner.follow_up(play.after, rest[play.card], 0)
            planned.append(Weighed(points, play))
    except ExhaustedError:
        return planned if len(planned) > 1 else []
    planned.sort(key=lambda plan: -plan.points)
    close = [
        plan
        for place, plan in enumerate(planned)
        if place < at_least
        or plan.choice in (also, sure)
        or (place < SEARCHED and plan.points > planned[0].points - HOPELESS)
    ]
    if len(close) == 1:
        return close

    replies, searched = Replies(planner, sight.given), []
    with suppress(ExhaustedError):
        for points, play in close:
            expected = replies.expected(play.after, rest[play.card])
            searched.append(Weighed(points + REPLIES * expected, play))
    needed = {also, sure, *(play for _, play in close[:at_least])} - {None}
    return searched if needed <= {play for _, play in searched} else planned


def _promising(sight: Sight, outlook: Outlook) -> list[Choice]:
    """Each card's best move, the best first, and then the best of the others."""

    def best_first(plays: list[Choice]) -> list[Choice]:
        return sorted(plays, key=lambda play: -outlook.worth(play))

    firsts, others = [], []
    for card in outlook.deck.distinct(sight).values():
        plays = best_first(ways_to_use(sight, card))
        firsts += plays[:1]
        others += plays[1:WAYS_A_CARD]
    return (best_first(firsts) + best_first(others))[:PLANNED]


def _give(sight: Sight, outlook: Outlook, dice: Random) -> list[Weighed]:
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
    return [Weighed(merits[kind], Choice(card)) for kind, card in cards.items()]


def _exchanged(hand: Hand, given: str, got: str) -> Hand:
    return tuple(sorted((*without(hand, given), got)))
