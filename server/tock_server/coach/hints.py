"""The best few moves in a player's place, and what speaks for each."""

from random import Random
from typing import NamedTuple

from tock_server.coach.judging import judge
from tock_server.coach.reasons import reason_for
from tock_server.game.narration import Why
from tock_server.game.sight import Choice, Sight

FEW = 3


class Hint(NamedTuple):
    choice: Choice
    why: Why
    loss: float  # of the chance of winning, beside the best move


def hints(sight: Sight, dice: Random) -> list[Hint]:
    """The best is set against the next best, and each of the others against the best."""
    best, *others = judge(sight, dice, at_least=FEW)[:FEW]
    return [
        Hint(best.choice, reason_for(sight, best.choice, [other.choice for other in others]), 0),
        *(
            Hint(choice, reason_for(sight, choice, [best.choice]), best.chance - chance)
            for choice, chance in others
        ),
    ]
