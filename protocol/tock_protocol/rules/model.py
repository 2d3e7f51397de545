"""A rule set in its two forms: as it was asked for, and resolved into a table of cards."""

from typing import Annotated

from msgspec import Meta, Struct

from tock_protocol.board import Board, Position, board_of
from tock_protocol.cards import JOKER, RANK_OF, packs
from tock_protocol.errors import NotationError
from tock_protocol.rules.effects import Effect, parse_effect

Seat = Annotated[str, Meta(pattern="^[a-h]$", max_length=1)]


class RuleSet(Struct, frozen=True, omit_defaults=True):
    """What was asked for, in its clean spelling. Always valid as input again."""

    preset: str
    options: tuple[str, ...]
    players: int
    team_size: int
    name: str | None = None
    deal: tuple[int, int] | None = None
    cards: dict[str, tuple[str, ...]] | None = None


class Rules(Struct, frozen=True):
    """All that it takes to play, with no preset or option left to look up."""

    sides: Annotated[int, Meta(ge=4, le=8, multiple_of=2)]
    seats: Annotated[tuple[Seat, ...], Meta(min_length=2, max_length=8)]
    teams: Annotated[tuple[tuple[Seat, ...], ...], Meta(min_length=2, max_length=8)]
    packs: Annotated[int, Meta(ge=1, le=8)]
    deal: tuple[int, int]
    cards: dict[str, tuple[str, ...]]
    settings: tuple[str, ...]

    @property
    def board(self) -> Board:
        return board_of(self.sides)

    @property
    def exchanges(self) -> bool:
        return len(self.teams) < len(self.seats) and "no-exchange" not in self.settings

    def effects(self, card: str) -> tuple[Effect, ...]:
        return tuple(map(parse_effect, self.cards.get(RANK_OF[card], ())))

    def all_cards(self) -> list[str]:
        return packs(self.packs, jokers=JOKER in self.cards)

    def team_of(self, seat: str) -> tuple[str, ...]:
        return next((team for team in self.teams if seat in team), ())

    def team_number(self, seat: str) -> int:
        return self.teams.index(self.team_of(seat))

    def receiver(self, seat: str) -> str:
        """Who gets this seat's card in the exchange: the next teammate clockwise."""
        team = self.team_of(seat)
        return team[(team.index(seat) + 1) % len(team)]

    def parse_position(self, text: str) -> Position:
        if "*" in text and "pieu" not in self.settings:
            raise NotationError("A '*' marks a pawn under the option 'pieu', which is not on.")
        return self.board.parse(text, self.seats)

    def format_position(self, position: Position) -> str:
        return self.board.format_each([position], self.seats)[0]
