"""Records of games between bots."""

from datetime import UTC, datetime, timedelta
from random import Random

from msgspec.structs import replace

from tock_protocol.record.model import Heading, Player, Record
from tock_protocol.record.writing import write_record
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve
from tock_server.bots import BOTS
from tock_server.game import referee
from tock_server.game.course import Game
from tock_server.game.engine import engine_for

NAMES = ("Léa", "Papi", "Mémé", "Hugo", "Zoé", "Marc", "Inès", "Luc")


def played(fields, dice, *, level="random", bot=None, most=None):
    """A game's record, all that its table was told, and each decision's sight."""
    rules = resolve(asked := read_rule_set(fields))
    game = Game(engine_for(rules), dice.shuffle, rules.seats[-1])
    opening, sights = rules.format_position(game.position), []
    entries, told = referee.begin(game)
    while game.winners is None and len(sights) != most:
        sights.append(sight := game.sight(game.turn or dice.choice(game.givers)))
        report = referee.carry_out(game, sight, (bot or BOTS[level])(sight, dice), bot=True)
        entries += report.entries
        told += report.events
    players = {seat: Player(seat.upper(), level) for seat in rules.seats}
    date = datetime(2026, 12, 25, tzinfo=UTC)
    heading = Heading("0" * 16, date, "Bots", asked, rules, players, opening, game.winners or ())
    return Record(heading, tuple(entries)), told, sights


def record_of(seed, bot=BOTS["normal"], **fields):
    """Léa's copy of a game in which one function has played for all the people."""
    record, _, _ = played(fields, Random(seed), bot=bot)
    heading = record.heading
    players = dict(zip(heading.players, map(Player, NAMES), strict=False))
    own = {"game": f"{seed:016x}", "date": heading.date + timedelta(minutes=seed), "you": "a"}
    return replace(record, heading=replace(heading, players=players, **own))


def content_of(record):
    return write_record(record, 2).encode()
