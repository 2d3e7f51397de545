"""Why a card cannot be played, in the terms that a player would give."""

from tock_protocol.board import Position, together
from tock_protocol.errors import N_
from tock_server.game.card import Card
from tock_server.game.engine import Engine
from tock_server.game.narration import Why
from tock_server.game.routes import Part


def why_not(engine: Engine, position: Position, colour: int, rank: str) -> Why:
    """For a card that has no move."""
    card, board = engine.cards[rank], engine.board
    pawns = engine.teams.movable_pawns(position, colour)
    own = pawns & position  # less the camp
    on_track = own & board.on(board.place)
    kinds = {effect.kind for effect in card.effects}
    advances = not kinds.isdisjoint({"forward", "sweep", "split", "split sweep"})

    for part in _thwarted(engine, position, colour, card, pawns):
        if why := _shut_gate(engine, position, part):
            return why
    if card.swaps:
        if card.swaps_any or own & card.swappable(position, pawns):
            return Why("nothing_to_swap", N_("There is no unprotected pawn to swap with."))
        return Why("no_pawn_to_swap", N_("You have no unprotected pawn on the track to swap."))
    if pawns and not own and not card.starts:
        return Why("in_camp", N_("Your pawns are all in camp, and this card starts none."))
    if advances and on_track:
        return Why("no_lap", N_("The count does not fit in the home, and there is no second lap."))
    if advances and own & together(board.full_home.values()):
        return Why("no_room", N_("No pawn is on the track, and the count does not fit at home."))
    if not on_track:
        return Why("off_track", N_("You have no pawn on the track."))
    return Why("no_move", N_("No pawn can use this card."))


def _thwarted(
    engine: Engine, position: Position, colour: int, card: Card, pawns: Position
) -> list[Part]:
    parts = card.candidates(position, colour)
    for split in (effect for effect in card.effects if effect.splits):
        for cell, mover in engine.board.pawns(pawns):
            parts += engine.routes.parts(split.share(split.steps), mover, cell)
    return [part.otherwise or part for part in parts]


def _shut_gate(engine: Engine, position: Position, part: Part) -> Why | None:
    """The first pawn in the part's way, unless that is one in its own home."""
    board, shut = engine.board, position & part.gates
    path = [board.squares[cell] for cell in part.path]
    in_the_way = board.pawns(shut & ~board.full_home[part.colour])
    if not in_the_way:
        return None
    cell, colour = min(in_the_way, key=lambda pawn: path.index(board.squares[pawn[0]]))
    square = board.squares[cell]
    if board.pawn[colour][cell] & engine.routes.protected:
        return Why("blocked", N_("{player}'s pawn on {square} blocks the way."), colour, square)
    if board.pawn[colour][cell] & part.spared:
        return Why(
            "no_passing",
            N_("No pawn may be passed, and {player}'s is on {square}."),
            colour,
            square,
        )
    return Why("own_pawn", N_("It would take {player}'s own pawn on {square}."), colour, square)
