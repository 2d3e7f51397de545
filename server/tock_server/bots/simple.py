"""The two yardsticks that the other levels are measured against."""

from random import Random

from tock_protocol.board import Position
from tock_server.game.sight import Choice, Sight


def at_random(sight: Sight, dice: Random) -> Choice:
    """Any playable card, then any of its moves, so that a 7's many ways do not favour it."""
    untried = [] if sight.imposed else [*sight.hand]
    while untried:
        # `dice.choice` would take four times as long.
        card = untried.pop(dice.getrandbits(30) % len(untried))
        if moves := sight.engine.cards[card].moves(sight.position, sight.colour):
            after = [*moves][dice.getrandbits(30) % len(moves) if len(moves) > 1 else 0]
            return Choice(card, after, moves[after])
    if sight.imposed or sight.when_stuck == "discard":
        return Choice(sight.hand[dice.getrandbits(30) % len(sight.hand)])
    return Choice()


def greedy(sight: Sight, dice: Random) -> Choice:
    """The move that most raises the team's progress less everyone else's."""
    choices = sight.choices()
    if sight.decision == "play":
        leads = [lead(sight, choice.after) for choice in choices]
        best = max(leads)
        choices = [choice for choice, value in zip(choices, leads, strict=True) if value == best]
    return dice.choice(choices)


def lead(sight: Sight, position: Position) -> int:
    board, team = sight.engine.board, sight.engine.teams.team[sight.colour]
    return sum(
        board.progress[colour][cell] * (1 if colour in team else -1)
        for cell, colour in board.pawns(position)
    )
