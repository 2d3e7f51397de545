"""Inside a worker: an author's function, made to play as a level does."""

import reprlib
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache
from random import Random

from msgspec import Struct

from tock_protocol.errors import TockError
from tock_protocol.moves import parse_move
from tock_protocol.programs.bot_file import BotFile
from tock_server import sight as public
from tock_server.game import referee
from tock_server.game.sight import Choice, Sight
from tock_server.own_bots.faults import BotError, raised
from tock_server.own_bots.loading import load
from tock_server.own_bots.watchdog import time_limit

# A bot may import a large library, or read its weights.
LOADING_SECONDS = 30

_MOVES_SHOWN = 6


class OwnBot(Struct, frozen=True):
    """What it prints goes to standard error, since programs read our standard output."""

    file: BotFile
    patience: float  # seconds for a decision; 0 is no limit

    def prepare(self) -> None:
        _function(self)

    def __call__(self, known: Sight, dice: Random) -> Choice:
        function = _function(self)
        # Dice of its own, so that nothing that it does with them reaches another player's.
        sight = public.Sight(known, Random(dice.getrandbits(64)))
        asked = repr(sight)
        try:
            with redirect_stdout(sys.stderr), time_limit(self.patience):
                answer = function(sight)
        except BaseException as error:  # a `sys.exit()` too
            fault = raised(self.file.name, error)
        else:
            if choice := _choice(known, answer):
                return choice
            fault = self._wrong(answer, public.Sight(known, dice).moves)
        raise BotError(fault.cause, f"{fault.trace}It was given {asked}\n")

    def _wrong(self, answer: object, moves: list[public.Move]) -> BotError:
        shown = repr(answer.move) if isinstance(answer, public.Move) else reprlib.repr(answer)
        listed = ", ".join(map(str, moves[:_MOVES_SHOWN])) + ", ..." * (len(moves) > _MOVES_SHOWN)
        return BotError(
            f"{self.file.name} returned {shown}, which is not one of sight.moves: {listed}"
        )


@cache
def _function(bot: OwnBot) -> Callable[[public.Sight], object]:
    with redirect_stdout(sys.stderr), time_limit(bot.patience and LOADING_SECONDS):
        return load(bot.file)


def _choice(known: Sight, answer: object) -> Choice | None:
    """Only the text is trusted, and the referee checks it as it would a person's."""
    text = answer.move if isinstance(answer, public.Move) else answer
    try:
        return referee.check(known, parse_move(text)) if isinstance(text, str) else None
    except TockError:
        return None
