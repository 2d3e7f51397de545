"""`tock-server moves`: the legal moves of one card, for people and for programs."""

from typing import Any

import msgspec

from tock_protocol.board import COLOUR_OF
from tock_protocol.cards import parse_card
from tock_protocol.errors import TockError
from tock_protocol.messages.update import ListedMove
from tock_protocol.moves import WrittenMove
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve
from tock_server.game.engine import engine_for
from tock_server.game.narration import written
from tock_server.game.referee import rank_in_play, seat_in_play


class _Question(msgspec.Struct):
    position: str
    seat: str
    card: str | int
    rules: dict[str, Any] | None = None


def legal_moves(asked: RuleSet, position: str, seat: str, card: str) -> list[ListedMove]:
    engine = engine_for(rules := resolve(asked))
    card = parse_card(card)
    colour = COLOUR_OF[seat_in_play(rules, seat.strip().lower())]
    moves = engine.moves(rules.parse_position(position), colour, rank_in_play(engine, card))
    return [
        ListedMove(
            str(WrittenMove("play", card, tuple(written(engine, part) for part in parts))),
            rules.format_position(after),
        )
        for after, parts in moves.items()
    ]


def answer_line(line: str, default: RuleSet) -> bytes:
    """One line of `--batch`. A wrong line gets an error, and the next is still read."""
    answer: dict[str, object]
    try:
        question = msgspec.json.decode(line, type=_Question)
        rules = default if question.rules is None else read_rule_set(question.rules)
        answer = {"moves": legal_moves(rules, question.position, question.seat, str(question.card))}
    except (TockError, msgspec.DecodeError, RecursionError) as error:
        answer = {"error": str(error)}
    return msgspec.json.encode(answer)
