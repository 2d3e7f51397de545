"""Seeded rule sets and positions, crowded where the rules are hardest."""

import tomllib
from contextlib import suppress
from pathlib import Path

from tests.support.positions import rules_of
from tock_protocol.cards import RANKS
from tock_protocol.errors import RulesError
from tock_protocol.rules.catalogue import CHOICES, OPTIONS, PRESETS, SEATINGS

SHEETS = tomllib.loads((Path(__file__).parents[1] / "data" / "sheets.toml").read_text("utf-8"))

# Over in about thirty moves, whoever plays.
SHORT_GAME = {
    "players": 2,
    "options": ["no-second-lap"],
    "cards": {rank: ["start", "1", "2", "3", "35"] for rank in RANKS},
}

_EFFECTS = ["start", "swap", "swap any", "centre", "again", "skip", "stop", "any"]
_COUNTED = ["{}", "-{}", "sweep {}", "push {}", "push any {}"]


def named_rules(dice, **fields):
    players = dice.choice(list(SEATINGS))
    fields |= {key: dice.choice(values) for key, values in CHOICES.items() if dice.random() < 0.4}
    return rules_of(
        *dice.sample(list(OPTIONS), dice.randint(0, 9)),
        preset=dice.choice(list(PRESETS)),
        players=players,
        team_size=dice.choice(SEATINGS[players].team_sizes),
        **fields,
    )


def house_rules(dice):
    while True:
        cards = {rank: _effects(dice) for rank in dice.sample(RANKS, 4)}
        deal = [dice.randint(1, 7) for _ in range(dice.choice([2, 2, 3, 5]))]
        with suppress(RulesError):
            return named_rules(dice, cards=cards, deal=deal)


def any_rules(dice):
    return dice.choice([named_rules, house_rules])(dice)


def _effects(dice):
    counted = [effect.format(dice.choice([1, 2, 3, 4, 6, 19, 23, 35])) for effect in _COUNTED]
    splits = [f"{effect} {dice.randint(1, 5)}" for effect in ("split", "split sweep")]
    splits.append(f"{dice.choice(splits)} in 2")
    return dice.sample(_EFFECTS + counted + splits, dice.randint(0, 3))


def any_position(dice, rules):
    """A position in which nobody has won."""
    while True:
        taken = set()
        fields = {seat: _pawns(dice, rules, seat, taken) for seat in rules.seats}
        if all(
            any(f"{seat}h{n}" not in taken for seat in team for n in "1234") for team in rules.teams
        ):
            text = "/".join(fields.get(side, "x") for side in "abcdefgh"[: rules.sides])
            return rules.format_position(rules.parse_position(text))


def _pawns(dice, rules, seat, taken):
    sides = "abcdefgh"[: rules.sides]
    last = rules.squares
    at_home = dice.choice([0, 0, 1, 2, 3, 3, 4])
    depths = dice.choice([dice.sample("1234", at_home), "4321"[:at_home]])
    names = [f"{seat}h{depth}" for depth in depths]
    for _ in range(4 - at_home):
        side = dice.choice([seat, seat, "a", dice.choice(sides)])
        spots = [f"{side}{dice.randint(last - 7, last)}"] * 3 + [f"{side}{dice.randint(1, last)}"]
        spots += [f"{side}{last // 2 - 2}", f"{seat}{last}", f"centre:{side}", None]
        spots += [f"{seat}{last}*"] if "pieu" in rules.settings else []
        names.append(dice.choice(spots))
    kept = []
    for name in filter(None, names):
        if (square := name.split(":")[0].rstrip("*")) not in taken:
            taken.add(square)
            kept.append(name)
    return ",".join(kept) or "-"
