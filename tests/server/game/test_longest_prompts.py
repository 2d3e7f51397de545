"""The limits on house rules keep the longest prompt inside one frame."""

import pytest

from tests.support.positions import sight_of
from tests.support.worst_hands import WORST_HOUSE_RULES
from tock_protocol.framing import MAX_SERVER_FRAME, frame
from tock_server.game.narration import list_moves


@pytest.mark.parametrize("name", ["seven ranks split 8", "wild jokers and aces"])
def test_the_longest_known_prompts_leave_room_in_their_frame(name):
    position, hand, fields = WORST_HOUSE_RULES[name]
    sight = sight_of(position, " ".join(hand), "free-home", players=8, team_size=4, **fields)
    assert len(frame(list_moves(sight))) < 0.9 * MAX_SERVER_FRAME
