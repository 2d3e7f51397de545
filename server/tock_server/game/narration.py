"""Moves and reasons, put into the words of the wire."""

from collections.abc import Mapping
from typing import NamedTuple

from tock_protocol.board import EMPTY, SEAT_OF, Position
from tock_protocol.cards import RANK_OF
from tock_protocol.messages.fields import MovePart, Reason, Victim
from tock_protocol.messages.update import ListedMove
from tock_protocol.moves import STOP, WrittenPart
from tock_server.game.card import Moves
from tock_server.game.engine import Engine
from tock_server.game.routes import Part, attempt
from tock_server.game.sight import Choice, Sight


class Why(NamedTuple):
    """A reason, before the players' names are known. The template may use any field."""

    code: str
    template: str
    colour: int | None = None  # {player}
    square: str | None = None
    card: str | None = None
    odds: int | None = None
    turns: int | None = None

    def told(self, names: Mapping[str, str]) -> Reason:
        seat = SEAT_OF[self.colour] if self.colour else None
        player = seat and names.get(seat, seat.upper())
        message = self.template.format(player=player, **self._asdict())
        details = self.square, self.card, self.odds, self.turns
        return Reason(self.code, message, self.template, seat, *details)


def written(engine: Engine, part: Part) -> WrittenPart:
    if part.kind == "stop":
        return STOP
    squares = engine.board.squares
    return WrittenPart(squares[part.source], squares[part.target], part.kind == "swap")


def spell(sight: Sight, choice: Choice) -> str:
    if not choice.parts:
        return f"{sight.kind_of(choice)} {choice.card}".rstrip()
    return " ".join([choice.card, *[str(written(sight.engine, part)) for part in choice.parts]])


def list_moves(sight: Sight) -> tuple[ListedMove, ...]:
    """Every choice, for each suit held. What the suits of a rank share is written only once."""
    engine = sight.engine
    if sight.decision != "play":
        return _moving_nothing(sight, sight.choices())
    by_rank: dict[str, tuple[list[str], list[str]]] = {}
    listed: list[ListedMove] = []
    for card in dict.fromkeys(sight.hand):
        if (rank := RANK_OF[card]) not in by_rank:
            by_rank[rank] = _written_out(engine, sight.moves(card))
        spellings, positions = by_rank[rank]
        listed += map(ListedMove, [card + parts for parts in spellings], positions)
    return (*listed, *_moving_nothing(sight, sight.free_discards()))


def _moving_nothing(sight: Sight, choices: list[Choice]) -> tuple[ListedMove, ...]:
    unchanged = sight.engine.rules.format_position(sight.position) if choices else ""
    return tuple([ListedMove(spell(sight, choice), unchanged) for choice in choices])


def _written_out(engine: Engine, moves: Moves) -> tuple[list[str], list[str]]:
    """What follows the card in each move, and the position after each."""
    text_of = {part: f" {written(engine, part)}" for part in set().union(*moves.values())}
    spellings = ["".join(map(text_of.__getitem__, parts)) for parts in moves.values()]
    return spellings, engine.board.format_each(moves, engine.rules.seats)


def describe(engine: Engine, before: Position, part: Part, after: Position) -> MovePart:
    board, squares = engine.board, engine.board.squares
    source, target, swaps = written(engine, part)
    path = [squares[cell] for cell in part.path]
    struck = EMPTY if swaps else before & ~part.spared & ~board.anyone[part.source]
    victims = [Victim(SEAT_OF[colour], squares[cell]) for cell, colour in board.pawns(struck)]
    return MovePart(
        kind=part.kind,
        seat=SEAT_OF[part.colour],
        source=source,
        target=target,
        path=tuple(path),
        victims=tuple(sorted(victims, key=lambda victim: path.index(victim.square))),
        home=part.comes_home,
        other=SEAT_OF[board.colour_at(before, part.target)] if swaps else None,
        after=engine.rules.format_position(after),
    )


def describe_all(engine: Engine, position: Position, choice: Choice) -> tuple[MovePart, ...]:
    described = []
    for part in choice.parts:
        after = choice.after if part is choice.parts[-1] else attempt(position, [part])[0][1]
        described.append(describe(engine, position, part, after))
        position = after
    return tuple(described)
