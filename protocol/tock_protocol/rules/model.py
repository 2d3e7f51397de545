"""A rule set in its two forms: as it was asked for, and resolved into a table of cards."""

from typing import Annotated

from msgspec import Meta, Struct

from tock_protocol.board import DEFAULT_ENTRANCE, DEFAULT_SQUARES, Board, Position, Shape, board_of
from tock_protocol.cards import JOKER, JOKERS_A_PACK, RANK_OF, packs
from tock_protocol.errors import NotationError
from tock_protocol.rules.catalogue import CHOICES, OPTIONS, PRESETS
from tock_protocol.rules.effects import Effect, parse_effect

Seat = Annotated[str, Meta(pattern="^[a-h]$", max_length=1)]

WIDER_KEYS = (*CHOICES, "deals")


class RuleSet(Struct, frozen=True, omit_defaults=True):
    """What was asked for, in its clean spelling. Always valid as input again."""

    preset: str
    options: tuple[str, ...]
    players: int
    team_size: int
    name: str | None = None
    deal: tuple[int, int] | None = None
    cards: dict[str, tuple[str, ...]] | None = None
    # Each of these is left out unless it changes what the preset and the options give.
    squares: int | None = None
    entrance: int | None = None
    packs: int | None = None
    jokers: int | None = None
    deals: tuple[int, ...] | None = None

    @property
    def changed(self) -> list[str]:
        """The keys and the ranks that it replaces."""
        keys = [key for key in ("deal", *WIDER_KEYS) if getattr(self, key) is not None]
        return [*keys, *(self.cards or ())]

    @property
    def is_wider(self) -> bool:
        """Whether it has a key, preset, option or effect that the first release lacks."""
        named = [PRESETS.get(self.preset), *map(OPTIONS.get, self.options)]
        effects = [parse_effect(text) for card in (self.cards or {}).values() for text in card]
        return (
            any(key in WIDER_KEYS for key in self.changed)
            or any(entry is None or entry.wider for entry in named)
            or any(effect.is_wider for effect in effects)
        )


class Rules(Struct, frozen=True, omit_defaults=True):
    """All that it takes to play, with no preset or option left to look up."""

    sides: Annotated[int, Meta(ge=4, le=8, multiple_of=2)]
    seats: Annotated[tuple[Seat, ...], Meta(min_length=2, max_length=8)]
    teams: Annotated[tuple[tuple[Seat, ...], ...], Meta(min_length=2, max_length=8)]
    packs: Annotated[int, Meta(ge=1, le=8)]
    deal: tuple[int, int]  # with `deals`, only the first two of those
    cards: dict[str, tuple[str, ...]]
    settings: tuple[str, ...]
    squares: Annotated[int, Meta(ge=12, le=18, multiple_of=2)] = DEFAULT_SQUARES
    entrance: Annotated[int, Meta(ge=0, le=3)] = DEFAULT_ENTRANCE
    jokers: Annotated[int, Meta(ge=1, le=4)] = JOKERS_A_PACK  # in a pack, if `cards` has the joker
    deals: tuple[int, ...] = ()

    @property
    def shape(self) -> Shape:
        return Shape(self.sides, self.squares, self.entrance)

    @property
    def board(self) -> Board:
        return board_of(self.shape)

    @property
    def exchanges(self) -> bool:
        return len(self.teams) < len(self.seats) and "no-exchange" not in self.settings

    @property
    def largest_hand(self) -> int:
        return max(self.deals or self.deal)

    def effects(self, card: str) -> tuple[Effect, ...]:
        """All that a card can do, with `any` replaced by what it stands for."""
        written = self.cards.get(RANK_OF[card], ())
        effects = [*map(parse_effect, written)]
        if "any" in written:
            others = (parse_effect(text) for other in self.cards.values() for text in other)
            effects += (effect for effect in others if not effect.is_rider)
        return tuple(dict.fromkeys(effect for effect in effects if effect.kind != "any"))

    def all_cards(self) -> list[str]:
        return packs(self.packs, jokers=self.jokers if JOKER in self.cards else 0)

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
