"""Whether one's play is improving: the latest reviewed games beside those before them."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, variance
from typing import Literal

from msgspec import Struct

from tock_client.history.grades import Grade
from tock_client.history.review import Review

FEWEST, MOST = 3, 10  # games in each of the two spells
_STANDARD_ERRORS = 2  # a smaller change could well be chance


class Spell(Struct):
    games: int
    loss: float  # a decision, in the chance of winning
    mistakes: float  # a game


class Improvement(Struct):
    reviewed: int = 0
    unreviewed: int = 0
    latest: Spell | None = None
    earlier: Spell | None = None
    trend: Literal["better", "worse", "steady"] | None = None


def grade_of(review: Review, seat: str) -> Grade:
    own = [decision for decision in review.own(seat) if not decision.hinted]
    return Grade(len(own), round(sum(d.loss for d in own), 4), sum(d.mistake for d in own))


def improvement_of(games: Sequence[Grade | None]) -> Improvement:
    """The latest first, and None for each that has not been reviewed."""
    grades = [grade for grade in games if grade and grade.decisions]
    found = Improvement(len(grades), games.count(None))
    count = min(MOST, len(grades) // 2)
    if count < FEWEST:
        found.latest = _spell(grades) if grades else None
        return found
    latest, earlier = grades[:count], grades[count : 2 * count]
    found.latest, found.earlier = _spell(latest), _spell(earlier)
    error = sqrt((variance(_losses(latest)) + variance(_losses(earlier))) / count)
    change = found.latest.loss - found.earlier.loss
    clear = abs(change) > _STANDARD_ERRORS * error
    found.trend = "steady" if not clear else "better" if change < 0 else "worse"
    return found


def _losses(grades: Sequence[Grade]) -> list[float]:
    return [grade.loss / grade.decisions for grade in grades]


def _spell(grades: Sequence[Grade]) -> Spell:
    mistakes = fmean(grade.mistakes for grade in grades)
    return Spell(len(grades), round(fmean(_losses(grades)), 5), round(mistakes, 2))
