"""Following a move as it is written, part by part.

Playing a move and previewing the start of one are the same walk, so what a preview offers is
exactly what is accepted.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tock_protocol.board import Position
from tock_protocol.moves import WrittenPart
from tock_server.game.engine import Engine
from tock_server.game.narration import written
from tock_server.game.routes import Part, attempt
from tock_server.game.splits import Split, Stage


class Step(NamedTuple):
    """The parts made so far. With no steps left, they are a legal move."""

    parts: tuple[Part, ...]
    before: Position  # the last of those parts
    after: Position
    left: int


def next_steps(
    engine: Engine, position: Position, colour: int, rank: str, made: Sequence[WrittenPart]
) -> list[Step]:
    """Each part that can come after `made` and still leave a legal move."""
    card, pawns = engine.cards[rank], engine.teams.movable_pawns(position, colour)
    steps = []
    if not made:
        for part, after in attempt(position, card.candidates(position, colour)):
            steps.append(Step((part,), position, after, 0))
    if card.swaps and not made:
        for after, (part,) in card.swapped(position, pawns).items():
            steps.append(Step((part,), position, after, 0))
            other = engine.board.colour_at(position, part.target)
            if card.swaps_any or other in engine.teams.movable(position, colour):
                # So that a player can pick either of these pawns first.
                turned_round = Part("swap", other, part.target, part.source)
                steps.append(Step((turned_round,), position, after, 0))
    if card.split:
        steps += _next_shares(engine, card.split, position, pawns, made)
    return list({(written(engine, step.parts[-1]), step.left): step for step in steps}.values())


def _next_shares(
    engine: Engine, split: Split, position: Position, pawns: Position, made: Sequence[WrittenPart]
) -> list[Step]:
    walks: list[tuple[tuple[Part, ...], Stage]]
    walks = [((), stage) for stage in split.openings(position, pawns)]
    for wanted in made:
        walks = [
            ((*parts, part), (after, unmoved, left))
            for parts, stage in walks
            for part, (after, unmoved, left) in split.onward(stage)
            if left and written(engine, part) == wanted
        ]
    steps, dead_ends = [], set[Stage]()
    for parts, stage in walks:
        for part, reached in split.onward(stage):
            if split.can_end(reached, dead_ends):
                (before, _, _), (after, _, left) = stage, reached
                steps.append(Step((*parts, part), before, after, left))
    return steps


def find_move(
    engine: Engine, position: Position, colour: int, rank: str, parts: Sequence[WrittenPart]
) -> Step | None:
    """The legal move that these parts spell, if there is one."""
    *first, last = parts
    # A swap may be written from the pawn that could not have been picked first.
    spellings = [last, WrittenPart(last.target, last.source, True)] if last.swaps else [last]
    steps = next_steps(engine, position, colour, rank, first)
    whole = {written(engine, step.parts[-1]): step for step in steps if not step.left}
    return next((whole[spelling] for spelling in spellings if spelling in whole), None)
