"""The limits on house rules keep the longest prompt inside one frame."""

from tests.support.positions import sight_of
from tests.support.worst_hands import WORST_HOUSE_RULES
from tock_protocol.framing import MAX_SERVER_FRAME, frame
from tock_server.game.narration import list_moves


def test_the_longest_known_prompt_leaves_room_in_its_frame():
    position, hand, fields = WORST_HOUSE_RULES["seven ranks split 8"]
    sight = sight_of(position, " ".join(hand), "free-home", players=8, team_size=4, **fields)
    assert len(frame(list_moves(sight))) < 0.9 * MAX_SERVER_FRAME
