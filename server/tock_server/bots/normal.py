"""A practised player, who looks one move ahead."""

from random import Random

from tock_protocol.board import Position
from tock_server.bots.deck import deck_for, receiver
from tock_server.game.sight import Choice, Sight

PAWN_OUT = 25
PAWN_HOME = 45
DEPTH = 6
KEEP = {"start": 8, "backward": 12, "swap": 25, "swap any": 25, "split": 10, "split sweep": 10}


def choose(sight: Sight, dice: Random) -> Choice:
    engine = sight.engine
    deck = deck_for(engine)

    def keep(card: str) -> float:
        return max((KEEP.get(e.kind, 0) for e in deck.effects[deck.kind_of[card]]), default=0)

    def use(card: str, colour: int) -> float:
        now = _lead(sight, sight.position)
        moves = engine.moves(sight.position, colour, deck.kind_of[card])
        return max((_lead(sight, after) - now for after in moves), default=0)

    if sight.decision == "play":
        return max(deck.plays(sight), key=lambda play: _lead(sight, play.after) - keep(play.card))
    if sight.decision == "give":
        mate = receiver(sight)
        return Choice(max(sight.hand, key=lambda card: use(card, mate) - use(card, sight.colour)))
    return Choice(min(sight.hand, key=keep)) if sight.decision == "discard" else Choice()


def _lead(sight: Sight, position: Position) -> float:
    board, team = sight.engine.board, sight.engine.teams.team[sight.colour]
    lead = 0
    for cell, colour in board.pawns(position):
        home = board.home[colour]
        worth = PAWN_OUT + board.progress[colour][cell] % len(board.track)
        if cell in home:
            worth = PAWN_OUT + len(board.track) + PAWN_HOME + DEPTH * home.index(cell)
        lead += worth if colour in team else -worth
    return lead
