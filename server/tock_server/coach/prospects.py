"""What a team's pawns could do from where they stand, with a card that is yet to come."""

from collections import Counter
from collections.abc import Iterator

from tock_protocol.board import PAWNS, Position
from tock_server.bots.footing import LAST_WAY_IN, SHORTCUT, WAY_IN
from tock_server.coach.facts import Fact, fact, percent
from tock_server.coach.inquiry import Inquiry
from tock_server.coach.risks import struck_by
from tock_server.game.engine import Engine
from tock_server.game.routes import Part

# For each point that a capture would gain, times the share of the cards that make it.
THREAT = 0.3


def prospects(inquiry: Inquiry, position: Position) -> Iterator[Fact]:
    engine, board = inquiry.engine, inquiry.engine.board
    for colour in inquiry.team:
        yield from in_range(inquiry, position, colour)
        for kind in sorted(inquiry.deck.backing):
            for part, *_ in inquiry.moves(position, colour, kind).values():
                if saves_lap(engine, part):
                    yield fact("shortcut", SHORTCUT, square=board.squares[part.source])
        runners = board.cells_of(position & ~board.full_home[colour], colour)
        if runners and _one_to_go(engine, position, colour):
            share, square = _by_two(inquiry, position, colour), board.squares[runners[0]]
            if share:
                yield fact("in_range_by_two", share * WAY_IN, square=square, odds=percent(share))
    yield from _threats(inquiry, position)


def in_range(inquiry: Inquiry, position: Position, colour: int) -> Iterator[Fact]:
    """Each pawn that one card can bring home."""
    worth = LAST_WAY_IN if _one_to_go(inquiry.engine, position, colour) else WAY_IN
    for cell, share in _ways_in(inquiry, position, colour).items():
        square = inquiry.engine.board.squares[cell]
        yield fact("in_range", share * worth, square=square, odds=percent(share))


def gain(engine: Engine, part: Part) -> int:
    """In squares toward home."""
    headway = engine.board.headway[part.colour]
    return headway[part.target] - headway[part.source]


def saves_lap(engine: Engine, part: Part) -> bool:
    return part.kind == "backward" and gain(engine, part) > len(engine.board.track) / 2


def _one_to_go(engine: Engine, position: Position, colour: int) -> bool:
    return (position & engine.board.full_home[colour]).bit_count() == PAWNS - 1


def _ways_in(inquiry: Inquiry, position: Position, colour: int) -> dict[int, float]:
    """By cell, the share of the pack that brings that pawn home."""
    counts = Counter[int]()
    for kind, count in inquiry.deck.counts.items():
        moves = inquiry.moves(position, colour, kind).values()
        cells = {p.source for parts in moves for p in parts if p.comes_home and p.colour == colour}
        counts.update(dict.fromkeys(cells, count))
    return {cell: count / inquiry.deck.counts.total() for cell, count in counts.items()}


def _by_two(inquiry: Inquiry, position: Position, colour: int) -> float:
    """The share of the pack with which the last pawn gets to where one more card brings it home."""
    footings, reached = inquiry.footings[colour], 0.0
    for kind, share in inquiry.deck.shares.items():
        moves = inquiry.moves(position, colour, kind)
        reached += share * any(
            footings.of(after).ways_in and _ways_in(inquiry, after, colour) for after in moves
        )
    return reached


def _threats(inquiry: Inquiry, position: Position) -> Iterator[Fact]:
    board, deck = inquiry.engine.board, inquiry.deck
    struck = {kind: struck_by(inquiry, position, inquiry.colour, kind) for kind in deck.effects}
    for opponent in inquiry.opponents:
        for cell, stake in inquiry.footings[opponent].stakes(position):
            pawn = board.pawn[opponent][cell]
            if share := sum(deck.shares[kind] for kind, pawns in struck.items() if pawn & pawns):
                square, odds = board.squares[cell], percent(share)
                yield fact("threatens", THREAT * stake * share, opponent, square, odds=odds)
