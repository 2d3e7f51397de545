"""Putting a position to a bot, and whole games that stop at each decision."""

from random import Random

from tests.support.positions import game_at, new_game
from tock_server.bots import BOTS
from tock_server.game.narration import spell

# What the others hold never reaches the bot, only how many cards they have.
ANY_HAND = "2C 3C 6C"


def sight_at(position, hand, *options, out="", imposed=None, seen="", given=None, **fields):
    """Seat a's turn. The seats in `out` have no cards left."""
    hands = {seat: ANY_HAND for seat in "bcdefgh" if seat not in out} | {"a": hand}
    game = game_at(position, *options, hands=hands, **fields)
    game.discards = seen.split()
    sight = game.sight("a")
    sight.imposed, sight.given = imposed, given
    return sight


def move_of(level, position, hand, *options, **fields):
    sight = sight_at(position, hand, *options, **fields)
    return spell(sight, BOTS[level](sight, Random(0)))


def decisions(rules, count, every=1, seed=0):
    """The game, and the seat that has to decide, along a game between `easy` bots."""
    game, dice = new_game(rules, seed), Random(seed)
    for number in range(count * every):
        if game.winners is not None:
            game = new_game(rules, seed + number)
        seat = game.turn or game.givers[0]
        if number % every == 0:
            yield game, seat
        game.make(seat, BOTS["easy"](game.sight(seat), dice))
