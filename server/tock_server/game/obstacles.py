"""Why a card cannot be played, in the terms that a player would give."""

from tock_protocol.board import Position
from tock_protocol.errors import N_
from tock_protocol.rules.effects import Effect
from tock_server.game.engine import Card, Engine
from tock_server.game.narration import Why
from tock_server.game.pawns import cells_of
from tock_server.game.routes import Part


def why_not(engine: Engine, position: Position, colour: int, rank: str) -> Why:
    """For a card that has no move."""
    card, board = engine.cards[rank], engine.board
    movers = engine.teams.movable(position, colour)
    cells = [cell for mover in movers for cell in cells_of(position, mover)]
    on_track = any(cell in board.place for cell in cells)
    kinds = {effect.kind for effect in card.effects}
    advances = not kinds.isdisjoint({"forward", "sweep", "split", "split sweep"})

    for part in _thwarted(engine, position, colour, card, cells):
        if why := _shut_gate(engine, position, part):
            return why
    if card.swaps:
        if card.swaps_any or any(cell in cells for cell in engine.exposed_pawns(position)):
            return Why("nothing_to_swap", N_("There is no unprotected pawn to swap with."))
        return Why("no_pawn_to_swap", N_("You have no unprotected pawn on the track to swap."))
    if movers and not cells and not card.starts:
        return Why("in_camp", N_("Your pawns are all in camp, and this card starts none."))
    if advances and on_track:
        return Why("no_lap", N_("The count does not fit in the home, and there is no second lap."))
    if advances and any(cell in board.home[position[cell]] for cell in cells):
        return Why("no_room", N_("No pawn is on the track, and the count does not fit at home."))
    if not on_track:
        return Why("off_track", N_("You have no pawn on the track."))
    return Why("no_move", N_("No pawn can use this card."))


def _thwarted(
    engine: Engine, position: Position, colour: int, card: Card, cells: list[int]
) -> list[Part]:
    parts = engine.candidates(position, colour, card)
    for split in (effect for effect in card.effects if effect.splits):
        whole = Effect("sweep" if split.sweeps else "forward", split.steps)
        for cell in cells:
            parts += engine.routes.parts(whole, position[cell], cell)
    return [part.otherwise or part for part in parts]


def _shut_gate(engine: Engine, position: Position, part: Part) -> Why | None:
    for cell, colour in part.gates:
        if position[cell] != colour or cell in engine.board.home[colour]:
            continue
        square = engine.board.squares[cell]
        if (cell, colour) in engine.routes.guards.values():
            return Why("blocked", N_("{player}'s pawn on {square} blocks the way."), colour, square)
        return Why("own_pawn", N_("It would take {player}'s own pawn on {square}."), colour, square)
    return None
