"""Why a card cannot be played, in words that fit on its face."""

from tock_client.words.language import translate
from tock_protocol.errors import N_
from tock_protocol.messages.fields import Reason

_BRIEFLY = {
    "in_camp": N_("no pawn out"),
    "off_track": N_("no pawn out"),
    "no_pawn_to_swap": N_("no pawn to swap"),
    "nothing_to_swap": N_("no pawn to swap"),
    "no_lap": N_("does not fit"),
    "no_room": N_("does not fit"),
    "blocked": N_("blocked"),
    "no_passing": N_("blocked"),
    "own_pawn": N_("blocked"),
}


def obstacle_briefly(reason: Reason) -> str:
    return translate(_BRIEFLY.get(reason.code, N_("no move")))
