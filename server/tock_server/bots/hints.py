"""What a good bot would do in a player's place, and why."""

from random import Random

from tock_protocol.errors import N_
from tock_server.bots import BOTS
from tock_server.game.narration import Why
from tock_server.game.sight import Choice, Sight


def hint(sight: Sight, dice: Random) -> tuple[Choice, Why]:
    return BOTS["normal"](sight, dice), Why("best", N_("It leaves your team best placed."))
