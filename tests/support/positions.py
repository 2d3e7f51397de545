"""Asking the engine about a position, all in the notation."""

from random import Random

from msgspec.structs import replace

from tock_protocol.board import COLOUR_OF
from tock_protocol.moves import parse_move
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve
from tock_server.game import referee
from tock_server.game.course import Game
from tock_server.game.engine import engine_for


def rules_of(*options, **fields):
    return resolve(read_rule_set({"options": options, **fields}))


def results(position, card, *options, seat="a", **fields):
    """Every position that `seat` can reach with `card`."""
    rules = rules_of(*options, **fields)
    moves = engine_for(rules).moves(rules.parse_position(position), COLOUR_OF[seat], card)
    return {rules.format_position(after) for after in moves}


def sight_of(position, hand, *options, seat="a", **fields):
    """What `seat` sees on its turn, holding `hand`."""
    hands = {seat: hand}
    return game_at(position, *options, turn=seat, hands=hands, **fields).sight(seat)


def game_at(position, *options, hands, turn="a", stock="", **fields):
    """A game in mid-deal. Seats left out of `hands` hold nothing. The stock is top card first."""
    rules = rules_of(*options, **fields)
    engine, shuffle = engine_for(rules), Random(0).shuffle
    saved = replace(
        Game(engine, shuffle, rules.seats[-1]).snapshot(),
        position=position,
        turn=turn,
        hands={seat: hands.get(seat, "").split() for seat in rules.seats},
        stock=stock.split()[::-1],
    )
    return Game.restore(engine, shuffle, saved)


def new_game(rules, seed=0, dealer="a"):
    game = Game(engine_for(rules), Random(seed).shuffle, dealer)
    game.begin()
    return game


def act(game, move, seat=None):
    """Make a move as a table does, for the seat whose turn it is."""
    sight = game.sight(seat or game.turn)
    return referee.carry_out(game, sight, referee.check(sight, parse_move(move)), bot=False)


def position_of(game):
    return game.rules.format_position(game.position)
