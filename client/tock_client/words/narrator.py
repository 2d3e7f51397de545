"""How the people, cards and pawns of one table are named for one reader."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from tock_client.history.race import headway
from tock_client.words.cards import card_name, card_sign
from tock_client.words.language import _, elided, listed, plural, translate
from tock_protocol.board import COLOUR_OF
from tock_protocol.messages.fields import Reason
from tock_protocol.rules.model import Rules

_FIELD = re.compile(r"\{(.*?)\}")


def shown_name(name: str) -> str:
    """A server names its bots in English."""
    bot = re.fullmatch(r"Bot (\d+)", name)
    return _("Bot {number}", number=bot[1]) if bot else name


def square_in_words(square: str) -> str:
    """For a listener, to whom `ah3` would be a noise."""
    home = re.fullmatch(r"[a-h]h(\d)", square)
    return _("home {depth}", depth=home[1]) if home else square


def told_apart(names: Mapping[str, str]) -> dict[str, str]:
    """Two people may have one name on a server of the first release, and in its records."""
    names = {seat: shown_name(name) for seat, name in names.items()}
    counts = Counter(names.values())
    return {
        seat: f"{name} {seat.upper()}" if counts[name] > 1 else name for seat, name in names.items()
    }


@dataclass(frozen=True)
class Narrator:
    rules: Rules
    names: Mapping[str, str]
    you: str | None
    spoken: bool  # whole words, and every square, for a reader who sees no board
    notation: bool = False  # moves as their squares

    def name(self, seat: str | None) -> str:
        return self.names.get(seat or "", (seat or "?").upper())

    def people(self, seats: Iterable[str]) -> str:
        return listed(map(self.name, seats))

    def card(self, card: str) -> str:
        return card_name(card) if self.spoken else card_sign(card)

    def cards(self, cards: Iterable[str]) -> str:
        return (", " if self.spoken else " ").join(map(self.card, cards))

    def square(self, square: str) -> str:
        return square_in_words(square) if self.spoken else square

    def pawns_of(self, seat: str, count: int = 1) -> str:
        if seat == self.you:
            return plural("your pawn", "{count} of your pawns", count)
        return plural("{player}'s pawn", "{count} pawns of {player}", count, player=self.name(seat))

    def pawn(self, position: str, seat: str, square: str) -> str:
        """One pawn, told from the others of its colour by its place among them."""
        board = self.rules.board
        cells = board.cells_of(self.rules.parse_position(position), COLOUR_OF[seat])
        inside = [board.squares[cell] for cell in board.home[COLOUR_OF[seat]]]
        racing = [board.squares[cell] for cell in cells if board.squares[cell] not in inside]
        racing.sort(key=lambda each: -headway(self.rules, seat, each, position))
        if square == "camp":
            which = _("new pawn")
        elif square in inside and (self.spoken or not self.notation):
            which = _("pawn in home {depth}", depth=inside.index(square) + 1)
        elif self.notation or self.spoken:
            which = _("pawn on {square}", square=square)
        elif len(racing) < 2 or square not in racing:
            return self.pawns_of(seat)
        else:
            places = [_("front pawn"), _("second pawn"), _("third pawn")][: len(racing) - 1]
            which = [*places, _("back pawn")][racing.index(square)]
        if seat == self.you:
            return _("your {pawn}", pawn=which)
        return _("{player}'s {pawn}", player=self.name(seat), pawn=which)

    def reason(self, reason: Reason, *, marked: bool = False) -> str:
        """`marked` is for a picture that shows the square."""
        by_name = self.spoken or self.notation or not marked
        square = reason.square and self.square(reason.square)
        values = {
            "player": self.name(reason.seat),
            "square": square if by_name else _("the marked square"),
            "card": reason.card and self.card(reason.card),
            "odds": reason.odds,
            "turns": reason.turns,
        }
        # Not `format`, which would let a template from the wire reach into these values.
        template = translate(reason.template)
        if not template or any(values.get(name) is None for name in _FIELD.findall(template)):
            return reason.message
        return _FIELD.sub(lambda field: str(values[field[1]]), elided(template, values))

    def result(self, winners: Sequence[str]) -> str:
        if not winners:
            return _("The game is drawn: nobody wins.")
        return plural("{names} wins!", "{names} win!", len(winners), names=self.people(winners))
