"""Moves and reasons, put into the words of the wire."""

from collections.abc import Mapping
from typing import NamedTuple

from tock_protocol.board import SEAT_OF, Position
from tock_protocol.cards import RANK_OF
from tock_protocol.messages.fields import MovePart, Reason, Victim
from tock_protocol.messages.update import ListedMove
from tock_protocol.moves import WrittenPart
from tock_server.game.engine import Engine
from tock_server.game.routes import Part, attempt
from tock_server.game.sight import Choice, Sight


class Why(NamedTuple):
    """A reason, before the players' names are known. The template may use both fields."""

    code: str
    template: str
    colour: int | None = None  # {player}
    square: str | None = None  # {square}

    def told(self, names: Mapping[str, str]) -> Reason:
        seat = SEAT_OF[self.colour] if self.colour else None
        player = seat and names.get(seat, seat.upper())
        message = self.template.format(player=player, square=self.square)
        return Reason(self.code, message, self.template, seat, self.square)


def written(engine: Engine, part: Part) -> WrittenPart:
    squares = engine.board.squares
    return WrittenPart(squares[part.source], squares[part.target], part.kind == "swap")


def spell(sight: Sight, choice: Choice) -> str:
    if sight.decision != "play":
        return f"{sight.decision} {choice.card}".rstrip()
    return " ".join([choice.card, *[str(written(sight.engine, part)) for part in choice.parts]])


def list_moves(sight: Sight) -> tuple[ListedMove, ...]:
    """Every choice, for each suit held. What the suits of a rank share is written only once."""
    format_position = sight.engine.rules.format_position
    if sight.decision != "play":
        unchanged = format_position(sight.position)
        return tuple([ListedMove(spell(sight, choice), unchanged) for choice in sight.choices()])
    engine = sight.engine
    spelt: dict[str, list[tuple[str, str]]] = {}
    listed = []
    for card in dict.fromkeys(sight.hand):
        if (rank := RANK_OF[card]) not in spelt:
            moves = sight.moves(card)
            text_of = {part: str(written(engine, part)) for part in set().union(*moves.values())}
            spelt[rank] = [
                (" ".join([text_of[part] for part in parts]), format_position(after))
                for after, parts in moves.items()
            ]
        listed += [ListedMove(f"{card} {parts}", after) for parts, after in spelt[rank]]
    return tuple(listed)


def describe(engine: Engine, before: Position, part: Part, after: Position) -> MovePart:
    squares = engine.board.squares
    swaps = part.kind == "swap"
    struck = () if swaps else dict.fromkeys((*part.clears, part.target))
    home = engine.board.home[part.colour]
    return MovePart(
        kind=part.kind,
        seat=SEAT_OF[part.colour],
        source=squares[part.source],
        target=squares[part.target],
        path=tuple([squares[cell] for cell in part.path]),
        victims=tuple([Victim(SEAT_OF[before[c]], squares[c]) for c in struck if before[c]]),
        home=part.target in home and part.source not in home,
        other=SEAT_OF[before[part.target]] if swaps else None,
        after=engine.rules.format_position(after),
    )


def describe_all(engine: Engine, position: Position, choice: Choice) -> tuple[MovePart, ...]:
    described = []
    for part in choice.parts:
        after = choice.after if part is choice.parts[-1] else attempt(position, [part])[0][1]
        described.append(describe(engine, position, part, after))
        position = after
    return tuple(described)
