"""No side is special: turning the board turns the moves with it."""

import re
from random import Random

import pytest

from tests.support.samples import any_position, any_rules
from tock_protocol.board import COLOUR_OF
from tock_server.game.engine import engine_for


@pytest.mark.parametrize("seed", range(12))
def test_turning_the_board_turns_the_moves(seed):
    dice = Random(seed)
    while len((rules := any_rules(dice)).seats) % 2:
        pass  # A table with one empty side does not turn onto itself.
    sides = "abcdefgh"[: rules.sides]
    by = sides.index(dice.choice(rules.seats[1:]))
    next_side = dict(zip(sides, sides[by:] + sides[:by], strict=True))

    def turned(position):
        fields = re.sub(r"\b[a-h](?=h?\d|\b)", lambda side: next_side[side[0]], position).split("/")
        return "/".join(fields[-by:] + fields[:-by])

    def results(position, seat, rank):
        return set(engine_for(rules).moves(rules.parse_position(position), COLOUR_OF[seat], rank))

    for _ in range(4):
        position, seat = any_position(dice, rules), dice.choice(rules.seats)
        for rank in rules.cards:
            assert results(turned(position), next_side[seat], rank) == {
                rules.parse_position(turned(rules.format_position(after)))
                for after in results(position, seat, rank)
            }
