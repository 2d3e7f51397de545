"""Games between bots that can be stopped at each decision, to fit the coach and to check it."""

from collections.abc import Iterator
from random import Random

from tock_protocol.rules.model import Rules
from tock_server.bots import Bot
from tock_server.game.course import Game
from tock_server.game.engine import engine_for
from tock_server.game.sight import Choice, Sight


def seeded_game(rules: Rules, seed: int) -> Game:
    """Yet to begin."""
    cards = Random(f"cards {seed}")
    return Game(engine_for(rules), cards.shuffle, cards.choice(rules.seats))


def play_on(game: Game, bot: Bot, dice: Random) -> Iterator[tuple[Sight, Choice]]:
    """Each decision to the end of the game, just before it is carried out."""
    while game.winners is None:
        sight = game.sight(game.turn or game.givers[0])
        yield sight, (choice := bot(sight, dice))
        game.make(sight.seat, choice)
