"""What is kept of each review."""

from msgspec import Struct

from tock_protocol.record.model import Heading


class Grade(Struct, frozen=True):
    """A player's own choices in one game, less those made after a hint."""

    decisions: int
    loss: float
    mistakes: int


def grade_key(game: Heading) -> str:
    return f"{game.game} {game.you}"
