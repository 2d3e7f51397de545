"""All that the author of a bot needs. See docs/bots.md.

    def choose(sight: Sight) -> Move:
        return sight.dice.choice(sight.moves)

Cards, seats, moves and positions are text, as on the wire. The names in `__all__` are public, with
those of their attributes that have no underscore. The rest of `tock_server` is private.
"""

from functools import lru_cache
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from tock_protocol.board import CAMP, COLOUR_OF, PAWNS, SEATS, Position
from tock_protocol.cards import in_order, parse_card
from tock_protocol.rules.model import Rules
from tock_server.game import sight as private
from tock_server.game.engine import Engine
from tock_server.game.narration import list_moves
from tock_server.game.referee import rank_in_play, seat_in_play

__all__ = ["Move", "Pawn", "Sight"]


class Move(Struct, frozen=True, gc=False):
    """One choice."""

    move: str  # such as "5S a3-a8", "give KH", "discard 5S" or "fold"
    after: str  # the position that it leaves
    kind: str  # "play", "give", "discard" or "fold"
    card: str | None  # None for a fold

    def __str__(self) -> str:
        return self.move


class Pawn(Struct, frozen=True, gc=False):
    seat: str  # whose it is
    square: str  # such as "camp", "b7", "centre" or "ah1"
    # 0 in camp, 1 on its start and one more for each square, on into its home. A pawn that has
    # gone past its entrance has a lap to go, and is at 0 again.
    progress: int
    home: bool
    place: int | None  # how far round the track it is from a1; None off the track


class Sight:
    """What one seat knows when it has to decide, and nothing else. Tock makes it."""

    kind: str  # what is asked: "play", "give", "discard" or "fold"
    seat: str
    team: tuple[str, ...]  # the seats of its team, itself included
    position: str
    hand: tuple[str, ...]
    moves: list[Move]  # every choice; never empty
    hand_sizes: dict[str, int]  # by seat; during the exchange, as they will be after it
    discards: tuple[str, ...]  # the cards laid down since the last shuffle
    given: str | None  # the card given to the teammate, until they lay such a card down
    rules: Rules  # the wire's `resolved`
    lap: int  # the number of squares round the track
    dice: Random  # seeded, so that a game can be played again

    def __init__(self, known: private.Sight, dice: Random) -> None:
        self._engine = known.engine
        self.rules = rules = known.engine.rules
        self.kind = known.decision
        self.seat = known.seat
        self.team = rules.team_of(known.seat)
        self.position = rules.format_position(known.position)
        self.hand = tuple(in_order(known.hand))
        self.moves = _moves(replace(known, hand=self.hand))
        self.hand_sizes = dict(zip(rules.seats, known.hand_sizes, strict=True))
        self.discards = known.discards
        self.given = known.given
        self.lap = len(rules.board.track)
        self.dice = dice

    def moves_from(self, position: str, seat: str, card: str) -> list[Move]:
        """The ways for a seat to play a card, or a rank alone, in any position. Maybe none."""
        engine, card = self._engine, parse_card(card)
        rank_in_play(engine, card)
        colour = COLOUR_OF[seat_in_play(self.rules, seat)]
        parsed = _parsed(engine, _text(position))
        supposed = private.Sight(engine, seat, colour, parsed, (card,), (), (), None, "play")
        return [move for move in _moves(supposed) if move.kind == "play"]

    def pawns(self, position: str | None = None) -> list[Pawn]:
        """Four pawns for each seat, its foremost first, in any position; by default, this one."""
        fields = _text(self.position if position is None else position).split("/")
        if len(fields) != self.rules.sides:
            _parsed(self._engine, "/".join(fields))  # which says what is wrong
        pawns: list[Pawn] = []
        for seat in self.rules.seats:
            pawns += _pawns(self._engine, seat, fields[COLOUR_OF[seat] - 1])
        return pawns

    def __repr__(self) -> str:
        return f"<Sight: {self.seat} to {self.kind} from {' '.join(self.hand)} at {self.position}>"


def _moves(known: private.Sight) -> list[Move]:
    moves = []
    for listed in list_moves(known):
        first, _, rest = listed.move.partition(" ")
        if first in ("give", "discard", "fold"):
            moves.append(Move(listed.move, listed.after, first, rest or None))
        else:
            moves.append(Move(listed.move, listed.after, "play", first))
    return moves


def _text(position: object) -> str:
    if not isinstance(position, str):
        raise TypeError(f"A position is text, such as a move's .after, not {position!r}.")
    return position


@lru_cache(maxsize=256)  # a search asks about several cards in each position
def _parsed(engine: Engine, position: str) -> Position:
    return engine.rules.parse_position(position)


@lru_cache(maxsize=4096)  # a move leaves most sides as they were
def _pawns(engine: Engine, seat: str, field: str) -> tuple[Pawn, ...]:
    board, colour = engine.board, COLOUR_OF[seat]
    fields = ["-"] * engine.rules.sides
    fields[colour - 1] = field
    cells = board.cells_of(board.parse("/".join(fields), SEATS), colour)
    pawns = [
        Pawn(
            seat,
            board.squares[cell],
            board.headway[colour][cell],
            cell in board.home[colour],
            board.place.get(cell),
        )
        for cell in cells + [CAMP] * (PAWNS - len(cells))
    ]
    return tuple(sorted(pawns, key=lambda pawn: -pawn.progress))
