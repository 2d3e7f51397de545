"""Moves as people write them: `7H a3-a5 b1-b6`, `JS a3=c9`, `10H stop`, `give KH`, `fold`.

Reading a move checks its spelling only. Whether it is legal is the server's business.
"""

import re
from typing import Literal, NamedTuple

from tock_protocol.cards import parse_card
from tock_protocol.errors import NotationError

_SQUARE = r"camp|centre|[a-h]h[1-4]|[a-h](?:1[0-8]|[1-9])"
_PART = re.compile(rf"({_SQUARE})([-=])({_SQUARE})")


class WrittenPart(NamedTuple):
    source: str
    target: str
    swaps: bool = False

    def __str__(self) -> str:
        return f"{self.source}{'=' if self.swaps else '-'}{self.target}" if self.source else "stop"


# The one part of a move in which no pawn moves.
STOP = WrittenPart("", "")


class WrittenMove(NamedTuple):
    kind: Literal["play", "give", "discard", "fold"]
    card: str = ""
    parts: tuple[WrittenPart, ...] = ()

    def __str__(self) -> str:
        if self.kind == "play":
            return " ".join([self.card, *map(str, self.parts)])
        return f"{self.kind} {self.card}".rstrip()


def parse_part(text: str) -> WrittenPart:
    if (spelling := "".join(text.lower().split())) == str(STOP):
        return STOP
    if not (part := _PART.fullmatch(spelling)):
        raise NotationError(
            "'{text}' is not a part of a move. Write two squares, such as a3-a8 or a3=c9.",
            text=text,
        )
    return WrittenPart(part[1], part[3], part[2] == "=")


def parse_move(text: str) -> WrittenMove:
    match re.sub(" ?([-=]) ?", r"\1", " ".join(text.lower().split())).split():
        case ["fold"]:
            return WrittenMove("fold")
        case ["give", card]:
            return WrittenMove("give", parse_card(card))
        case ["discard", card]:
            return WrittenMove("discard", parse_card(card))
        case [card, *parts] if parts and card not in ("fold", "give", "discard"):
            return WrittenMove("play", parse_card(card), tuple(map(parse_part, parts)))
    raise NotationError(
        "'{text}' is not a move. Write a card and its parts (5S a3-a8), give KH, discard 5S "
        "or fold.",
        text=text,
    )
