"""Seeded games between bots, as records."""

from datetime import UTC, datetime
from random import Random

from tock_protocol.record.model import Heading, Player, Record
from tock_protocol.record.writing import write_record
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve
from tock_server.bots import BOTS
from tock_server.coach.self_play import seeded_game
from tock_server.game import referee

NAMES = ("Léa", "Papi", "Mémé", "Hugo", "Zoé", "Luc", "Ana", "Max")


def record_of(seed, bot=BOTS["normal"], you="a", **fields):
    """One function plays every seat, under the names of people."""
    asked = read_rule_set(fields)
    rules, dice = resolve(asked), Random(seed)
    game = seeded_game(rules, seed)
    opening = rules.format_position(game.position)
    entries = referee.begin(game).entries
    while game.winners is None:
        sight = game.sight(game.turn or game.givers[0])
        entries += referee.carry_out(game, sight, bot(sight, dice), bot=False).entries
    players = dict(zip(rules.seats, map(Player, NAMES), strict=False))
    date = datetime(2026, 1, 1 + seed % 28, tzinfo=UTC)
    heading = Heading(
        f"g{seed}", date, "Cuisine", asked, rules, players, opening, game.winners, you
    )
    return Record(heading, tuple(entries))


def content_of(record):
    return write_record(record, 2).encode()
