"""Asking the engine about a position, all in the notation."""

from tock_protocol.board import COLOUR_OF
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve
from tock_server.game.engine import engine_for


def rules_of(*options, **fields):
    return resolve(read_rule_set({"options": options, **fields}))


def results(position, card, *options, seat="a", **fields):
    """Every position that `seat` can reach with `card`."""
    rules = rules_of(*options, **fields)
    moves = engine_for(rules).moves(rules.parse_position(position), COLOUR_OF[seat], card)
    return {rules.format_position(after) for after in moves}
