"""What each of a seat's choices does to its team's chance, on what that seat knows.

A sight's chance supposes the best choice. Any other is that less the points that `hard` finds it
gives away, at what a point is worth there.
"""

from random import Random
from typing import NamedTuple

from tock_server.bots import hard
from tock_server.bots.deck import deck_for
from tock_server.coach.chance import Race, chances, strength
from tock_server.game.sight import Choice, Sight

# How much of a difference in points is real, as found by playing both choices out. The best of
# several guesses is flattered by its errors, and a gift's use is counted twice over.
BELIEVED = {"play": 0.9, "give": 0.3, "discard": 0.3, "fold": 0.0}


class Judged(NamedTuple):
    choice: Choice
    chance: float


def judge(
    sight: Sight, dice: Random, *, also: Choice | None = None, at_least: int = 1
) -> list[Judged]:
    """The best few choices, the best first, and `also` among them."""
    alike = also and _as_the_bots_have_it(sight, also)
    weighed = hard.weigh(sight, dice, also=alike, at_least=at_least)
    race = Race(sight)
    strengths = [strength(terms) for terms in race.terms(sight.hand)]
    point = BELIEVED[sight.decision] * race.point

    def chance(points: float, choice: Choice) -> float:
        if sight.engine.teams.has_won(choice.after, sight.colour):
            return 1
        lost = point * max(0, weighed[0].points - points)
        less = [each - lost * (team == race.team) for team, each in enumerate(strengths)]
        return chances(less)[race.team]

    return [
        Judged(also if also and choice == alike else choice, chance(points, choice))
        for points, choice in weighed
    ]


def is_forced(sight: Sight) -> bool:
    """Two cards that do the same are no choice."""
    kind_of = deck_for(sight.engine).kind_of
    return len({(kind_of.get(choice.card), choice.after) for choice in sight.choices()}) == 1


def _as_the_bots_have_it(sight: Sight, choice: Choice) -> Choice:
    """They hold one card of each kind, and one spelling of each move."""
    if not choice.card:
        return choice
    deck = deck_for(sight.engine)
    card = deck.distinct(sight)[deck.kind_of[choice.card]]
    return Choice(card, choice.after, choice.parts and sight.moves(card)[choice.after])
