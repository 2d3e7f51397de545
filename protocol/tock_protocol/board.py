"""The board, and positions on it.

A position is an `int` used as a set of pawns, with one bit for each colour on each cell. So `&`
asks about many cells at once, and since pawns of one colour are alike, equal positions are equal.

Cells are the squares, plus the two things that a position must remember about a pawn: a pawn
protected under `pieu` stands in its side's *pieu* cell, not in the start's, and the centre has
one cell for each side that a pawn can have come from. Cells are numbered in the order that the
notation lists them.
"""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache, reduce
from operator import or_
from typing import TYPE_CHECKING, NamedTuple

from tock_protocol.errors import NotationError

if TYPE_CHECKING:

    class Position(int):
        """To the type checker, no cell or count is a position. When running, it is a bare `int`."""

        def __and__(self, other: "Position") -> "Position": ...  # type: ignore[override]
        def __or__(self, other: "Position") -> "Position": ...  # type: ignore[override]
        def __xor__(self, other: "Position") -> "Position": ...  # type: ignore[override]
        def __invert__(self) -> "Position": ...

else:
    Position = int

EMPTY = Position(0)

SEATS = "abcdefgh"
COLOUR_OF = {seat: colour for colour, seat in enumerate(SEATS, 1)}
SEAT_OF = {colour: seat for seat, colour in COLOUR_OF.items()}

DEFAULT_SQUARES = 18
DEFAULT_ENTRANCE = 2
PAWNS = 4

# Where pawns start from. No position uses the cell: a pawn that is nowhere else is in its camp.
CAMP = 0


def together(positions: Iterable[Position]) -> Position:
    return reduce(or_, positions, EMPTY)


class Shape(NamedTuple):
    """Which board a rule set is played on. Every side is alike, its squares numbered from 1."""

    sides: int
    squares: int = DEFAULT_SQUARES  # on a side, the last being its start
    entrance: int = DEFAULT_ENTRANCE  # how many squares before the start the home turns off

    @property
    def entrance_square(self) -> int:
        return self.squares - self.entrance

    @property
    def corner_square(self) -> int:
        return self.squares // 2 - 2


class Board:
    """The cells of a board. Its dictionaries are keyed by colour."""

    def __init__(self, shape: Shape) -> None:
        self.shape, self.sides = shape, shape.sides
        letters = SEATS[: shape.sides]
        numbers = range(1, shape.squares + 1)
        self.names = (
            "camp",
            *(f"{side}{number}" for side in letters for number in (*numbers, f"{numbers[-1]}*")),
            *(f"centre:{side}" for side in letters),
            *(f"{side}h{depth}" for side in letters for depth in range(1, PAWNS + 1)),
        )
        # What a move calls each cell.
        self.squares = tuple(name.partition(":")[0].rstrip("*") for name in self.names)
        self.cells = cells = {name: cell for cell, name in enumerate(self.names)}
        self.track = tuple(cells[f"{side}{number}"] for side in letters for number in numbers)

        def each_side(ending: int | str) -> dict[int, int]:
            return {COLOUR_OF[side]: cells[f"{side}{ending}"] for side in letters}

        self.start = each_side(shape.squares)
        self.pieu = each_side(f"{shape.squares}*")
        self.entrance = each_side(shape.entrance_square)
        self.corner = each_side(shape.corner_square)
        self.centre = {COLOUR_OF[side]: cells[f"centre:{side}"] for side in letters}
        self.home = {colour: range(cell, cell + PAWNS) for colour, cell in each_side("h1").items()}
        # How far round the track each cell is, from a1.
        self.place = {cell: place for place, cell in enumerate(self.track)}
        self.place |= {self.pieu[colour]: self.place[cell] for colour, cell in self.start.items()}
        # The squares after each entrance, up to the start.
        self.past_entrance = {
            colour: range(cell + 1, self.start[colour] + 1)
            for colour, cell in self.entrance.items()
        }
        self.progress = {colour: self._progress(colour) for colour in self.start}
        # The same, but that a pawn between its entrance and its start has a lap to go.
        self.headway = {
            colour: tuple(
                0 if cell in self.past_entrance[colour][:-1] else squares
                for cell, squares in enumerate(progress)
            )
            for colour, progress in self.progress.items()
        }

        every_cell = range(len(self.names))
        # By a position's `bit_length()`: its highest pawn's cell and colour, and all lower bits.
        self.highest = ((CAMP, 0), *((cell, c) for c in self.start for cell in every_cell))
        self.below_highest = (EMPTY, *(Position((1 << n) - 1) for n in range(len(self.highest))))
        # Sets of pawns: one colour's on one cell, any colour's on one cell, and all of one colour.
        self.pawn = {
            colour: tuple(
                Position(1 << ((colour - 1) * len(every_cell) + cell)) for cell in every_cell
            )
            for colour in self.start
        }
        self.anyone = tuple(map(together, zip(*self.pawn.values(), strict=True)))
        self.all_of = {colour: together(pawns) for colour, pawns in self.pawn.items()}
        self.full_home = {colour: self.on(home, colour) for colour, home in self.home.items()}
        self._lower_colours = {
            colour: Position(pawns[CAMP] - 1) for colour, pawns in self.pawn.items()
        }
        self._field = lru_cache(maxsize=1024)(self._names_of)

    def _progress(self, colour: int) -> tuple[int, ...]:
        """By cell: 0 in camp, 1 on the start and one more a square, on into home."""
        progress = [0] * len(self.names)
        for cell, place in self.place.items():
            progress[cell] = (place - self.place[self.start[colour]]) % len(self.track) + 1
        if self.entrance[colour] == self.start[colour]:
            progress[self.start[colour]] += len(self.track)  # it came back, unlike one on the pieu
        for side, cell in self.centre.items():
            progress[cell] = progress[self.corner[side]]
        for depth, cell in enumerate(self.home[colour], 1):
            progress[cell] = progress[self.entrance[colour]] + depth
        return tuple(progress)

    def pawns(self, position: Position) -> list[tuple[int, int]]:
        """The cell and colour of every pawn that is out of camp, the highest first."""
        pawns = []
        while position:
            bit = position.bit_length()
            pawns.append(self.highest[bit])
            position &= self.below_highest[bit]
        return pawns

    def cells_of(self, position: Position, colour: int) -> list[int]:
        return [cell for cell, _ in self.pawns(position & self.all_of[colour])]

    def count(self, position: Position, colour: int) -> int:
        return (position & self.all_of[colour]).bit_count()

    def colour_at(self, position: Position, cell: int) -> int:
        """0 for an empty cell."""
        return self.highest[(position & self.anyone[cell]).bit_length()][1]

    def on(self, cells: Iterable[int], colour: int | None = None) -> Position:
        """A pawn of one colour, or of every colour, on each of these cells."""
        return together(map((self.pawn[colour] if colour else self.anyone).__getitem__, cells))

    def format_each(self, positions: Iterable[Position], seats: Collection[str]) -> list[str]:
        """Only the sides that differ from the position before are written again."""
        fields = ["-" if side in seats else "x" for side in SEATS[: self.sides]]
        texts, previous, size, first_colour = [], EMPTY, len(self.names), self.all_of[1]
        for position in positions:
            changed, previous = position ^ previous, position
            while changed:
                _, colour = self.highest[changed.bit_length()]
                # Moved to the first colour's bits, the set is small and quick to look up.
                fields[colour - 1] = self._field(position >> (colour - 1) * size & first_colour)
                changed &= self._lower_colours[colour]
            texts.append("/".join(fields))
        return texts

    def _names_of(self, pawns: Position) -> str:
        cell, _ = self.highest[bit := pawns.bit_length()]
        if lower := pawns & self.below_highest[bit]:
            return f"{self._field(lower)},{self.names[cell]}"
        return self.names[cell] if pawns else "-"

    def parse(self, text: str, seats: Collection[str]) -> Position:
        fields = "".join(text.lower().split()).split("/")
        if len(fields) != self.sides:
            raise NotationError(
                "A position on this board has {sides} fields joined by '/', not {count}.",
                sides=self.sides,
                count=len(fields),
            )
        position = EMPTY
        taken: set[str] = set()
        for side, field in zip(SEATS, fields, strict=False):
            if (field == "x") == (side in seats):
                raise NotationError(
                    "Side {side} is written '{field}', but 'x' is for unused sides, and only them.",
                    side=side,
                    field=field,
                )
            names = [] if field in ("-", "x") else field.split(",")
            if len(names) > PAWNS:
                raise NotationError("Side {side} has more than four pawns.", side=side)
            for name in names:
                cell = self._cell_for(side, name)
                if self.squares[cell] in taken:
                    raise NotationError("Two pawns stand on {square}.", square=self.squares[cell])
                taken.add(self.squares[cell])
                position |= self.pawn[COLOUR_OF[side]][cell]
        return position

    def _cell_for(self, side: str, name: str) -> int:
        cell = self.cells.get(name, CAMP)
        if cell == CAMP:
            raise NotationError("'{square}' is not a square of this board.", square=name)
        reserved = name[1] == "h" or name.endswith("*")
        if reserved and name[0] != side:
            raise NotationError(
                "A pawn of side {side} cannot stand on {square}.", side=side, square=name
            )
        return cell


@cache
def board_of(shape: Shape) -> Board:
    return Board(shape)
