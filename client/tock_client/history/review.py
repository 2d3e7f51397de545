"""A game's review, whole: its worst decisions, and what each team owed to cards and to play."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from tock_protocol.messages.review import Decision, Luck, ReviewPage
from tock_protocol.record.model import Heading

WORST = 5


class Account(Struct, frozen=True):
    """Summed over the game, in the chance of winning."""

    seats: tuple[str, ...]
    luck: float
    loss: float


class Review(Struct, frozen=True):
    """This is also the JSON of `tock review`."""

    decisions: list[Decision]
    luck: list[Luck]  # one for each deal, with the cards drawn in it
    teams: list[Account]

    def own(self, seat: str) -> list[Decision]:
        """Those in which the seat's player had a choice, and made it."""
        return [d for d in self.decisions if d.seat == seat and not (d.forced or d.stand_in)]

    def worst(self, seat: str) -> list[Decision]:
        mistakes = [decision for decision in self.own(seat) if decision.mistake]
        return sorted(mistakes, key=lambda decision: -decision.loss)[:WORST]


class Course(NamedTuple):
    """A seat's chance after each of its decisions, and then the result."""

    chances: list[float]
    places: dict[int, int]  # among those, by the decision's number


def review_from(heading: Heading, pages: Iterable[ReviewPage]) -> Review:
    decisions, by_deal = list[Decision](), dict[int, list[tuple[float, ...]]]()
    for page in pages:
        decisions += page.decisions
        for luck in page.luck:
            by_deal.setdefault(luck.deal, []).append(luck.teams)
    lucks = [Luck(deal, tuple(map(_sum, zip(*of, strict=True)))) for deal, of in by_deal.items()]
    teams = [
        Account(
            team,
            _sum(luck.teams[number] for luck in lucks),
            _sum(decision.loss for decision in decisions if decision.seat in team),
        )
        for number, team in enumerate(heading.resolved.teams)
    ]
    return Review(decisions, lucks, teams)


def course_of(review: Review, heading: Heading, seat: str) -> Course:
    made = [decision for decision in review.decisions if decision.seat == seat]
    result = [float(seat in heading.winners)] if heading.winners else []
    places = {decision.number: place for place, decision in enumerate(made)}
    return Course([decision.chance for decision in made] + result, places)


def _sum(shares: Iterable[float]) -> float:
    return round(sum(shares), 4)
