"""A beginner: it starts, takes and comes home when it sees that it can, and looks no further."""

from random import Random

from tock_protocol.board import Position
from tock_server.bots.deck import deck_for, winning
from tock_server.game.sight import Choice, Sight

# In squares of progress.
PAWN_OUT = 10
PAWN_HOME = 20

# How often it plays the first card that does no harm, without looking at the others.
HASTE = 0.33


def choose(sight: Sight, dice: Random) -> Choice:
    deck = deck_for(sight.engine)
    if sight.decision == "fold":
        return Choice()
    if sight.decision != "play":
        plain = [card for card in sight.hand if deck.kind_of[card] not in deck.starting]
        return Choice(dice.choice(plain or sight.hand))
    plays = deck.plays(sight)
    if win := winning(sight, plays):
        return win
    leads = {play: _lead(sight, play.after) for play in plays}
    now = _lead(sight, sight.position)
    harmless = [play.card for play in plays if leads[play] >= now]
    if harmless and dice.random() < HASTE:
        card = dice.choice(list(dict.fromkeys(harmless)))
        plays = [play for play in plays if play.card == card]
    return max(plays, key=leads.__getitem__)


def _lead(sight: Sight, position: Position) -> int:
    board, team = sight.engine.board, sight.engine.teams.team[sight.colour]
    return sum(
        (board.progress[colour][cell] + (PAWN_HOME if cell in board.home[colour] else PAWN_OUT))
        * (1 if colour in team else -1)
        for cell, colour in board.pawns(position)
    )
