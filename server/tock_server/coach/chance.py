"""A team's chance of winning, from one seat's sight.

Each team has a *strength*, a weighted sum of terms in the bots' own points, and the chances are in
proportion to the exponentials of the strengths. With two teams, that is a logistic curve.
"""

from collections.abc import Sequence
from math import exp, sqrt
from operator import mul
from typing import NamedTuple

from tock_server.bots.outlook import Outlook
from tock_server.bots.planning import ExhaustedError, Planner
from tock_server.game.sight import Sight

POINTS = 100  # the terms count points by the hundred
HAND_EFFORT = 4_000  # see `bots.planning`


class Terms(NamedTuple):
    """One team's, summed over its players. A *late* term grows as the end comes near."""

    worth: float = 0
    late_worth: float = 0
    laps: float = 0
    finished: float = 0  # players with every pawn home
    holding: float = 0  # players with cards left in this deal
    # These are for a hand that is known. The last takes off what any hand would gain.
    plan: float = 0
    late_plan: float = 0
    known: float = 0


# Fitted by `python -m tock_server.coach.fitting`, which gives each to within 0.03.
WEIGHTS = Terms(
    worth=0.529,
    late_worth=0.418,
    laps=-0.029,
    finished=0.494,
    holding=0.122,
    plan=0.463,
    late_plan=0.083,
    known=-0.086,
)


class Race:
    """How the teams stand in a sight. They are numbered as in the rules."""

    def __init__(self, sight: Sight) -> None:
        engine, position = sight.engine, sight.position
        self._outlook = outlook = Outlook(sight, remembers=True)
        self._planner = Planner(outlook, HAND_EFFORT)
        self._position = position
        board, footings = engine.board, outlook.footings
        teams = list(dict.fromkeys(engine.teams.team.values()))
        self.team = teams.index(outlook.team)
        worths = [sum(footings[mate].worth(position) for mate in team) for team in teams]
        whole = sum(footings[mate].worth(board.full_home[mate]) for mate in outlook.team)
        self._late = (max(worths) / whole) ** 3
        # The luck of a larger team's race varies by this much more, so a lead is that less sure.
        self._spread = sqrt(len(outlook.team))
        self.public = [
            self._terms(
                worth=worth / POINTS,
                late_worth=self._late * worth / POINTS,
                laps=sum(
                    board.progress[mate][cell] / len(board.track)
                    for mate in team
                    for cell in board.cells_of(position, mate)
                ),
                finished=sum(engine.teams.is_home(position, mate) for mate in team),
                holding=sum(outlook.hand_sizes[mate] > 0 for mate in team),
            )
            for team, worth in zip(teams, worths, strict=True)
        ]

    @property
    def point(self) -> float:
        """The strength that one of the bots' points is worth here."""
        return strength(self._terms(worth=1 / POINTS, late_worth=self._late / POINTS))

    def hand(self, cards: Sequence[str]) -> Terms:
        """What it adds to the team's terms, that the seat holds these cards."""
        self._planner.effort = HAND_EFFORT
        kinds = sorted(self._outlook.deck.kind_of[card] for card in cards)
        try:
            plan = self._planner.best(self._position, tuple(kinds), 0) / POINTS
        except ExhaustedError:
            return Terms()
        return self._terms(plan=plan, late_plan=self._late * plan, known=1)

    def terms(self, cards: Sequence[str]) -> list[Terms]:
        own = Terms(*map(sum, zip(self.public[self.team], self.hand(cards), strict=True)))
        return [own if team == self.team else terms for team, terms in enumerate(self.public)]

    def _terms(self, **terms: float) -> Terms:
        return Terms(**{name: value / self._spread for name, value in terms.items()})


def strength(terms: Sequence[float], weights: Sequence[float] = WEIGHTS) -> float:
    total: float = sum(map(mul, terms, weights))
    return total


def chances(strengths: Sequence[float]) -> list[float]:
    pulls = [exp(each - max(strengths)) for each in strengths]
    return [pull / sum(pulls) for pull in pulls]
