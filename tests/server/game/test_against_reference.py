"""The engine, the referee and the previews against the naive reference, on seeded positions."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from tests.server.game.reference import Reference
from tests.support.positions import game_at, rules_of
from tests.support.samples import any_position, any_rules
from tock_protocol.cards import JOKER
from tock_protocol.messages.replies import Refusal
from tock_protocol.moves import parse_move
from tock_server.game import referee
from tock_server.game.course import Game
from tock_server.game.engine import engine_for
from tock_server.game.narration import describe_all, list_moves


def cases(seed, positions):
    """A seat holding one card, and all that the reference lets it do."""
    dice = Random(seed)
    rules = any_rules(dice)
    reference = Reference(rules)
    for _ in range(positions):
        position, seat = any_position(dice, rules), dice.choice(rules.seats)
        for rank in rules.cards:
            card = rank if rank == JOKER else rank + "S"
            game = Game(engine_for(rules), dice.shuffle, seat)
            game.position, game.hands[seat] = rules.parse_position(position), [card]
            sight = replace(game.sight(seat), imposed="play")
            yield dice, sight, card, reference.moves(position, seat, rank)


def some(dice, items, count=6):
    return dice.sample(sorted(items), min(count, len(items)))


def accepted(sight, move):
    """The position that the referee makes of a written move, or None."""
    try:
        return sight.engine.rules.format_position(referee.check(sight, parse_move(move)).after)
    except Refusal:
        return None


@pytest.mark.parametrize("seed", range(40))
def test_each_legal_result_is_listed_once_in_a_shortest_legal_spelling(seed):
    for _, sight, card, legal in cases(seed, positions=5):
        listed = [move for move in list_moves(sight) if not move.move.startswith("discard")]
        assert sorted(move.after for move in listed) == sorted(set(legal.values()))
        fewest_parts = {legal[parts]: parts.count(" ") for parts in sorted(legal, key=len)[::-1]}
        for move in listed:
            parts = move.move.removeprefix(f"{card} ")
            assert legal[parts] == move.after
            assert parts.count(" ") <= fewest_parts[move.after]


@pytest.mark.parametrize("seed", range(100, 120))
def test_every_legal_spelling_is_accepted_and_nothing_else(seed):
    for dice, sight, card, legal in cases(seed, positions=2):
        for parts in some(dice, legal):
            assert accepted(sight, f"{card} {parts}") == legal[parts]
        for parts in some(dice, legal.keys() - {"stop"}, 3):
            for slip in slips(dice, sight, parts):
                assert accepted(sight, f"{card} {slip}") == legal.get(slip)
        for parts in [wild_part(dice, sight) for _ in range(3)]:
            assert accepted(sight, f"{card} {parts}") == legal.get(parts)


def slips(dice, sight, spelling):
    """Near misses of a legal move. A few of them are legal too."""
    parts, squares = spelling.split(), sight.engine.board.squares
    wrong = dice.choice(re.split("[-= ]", spelling))
    neighbour = squares[(squares.index(wrong) + dice.choice([-1, 1])) % len(squares)]
    yield re.sub(rf"\b{wrong}\b", neighbour, spelling, count=1)
    yield " ".join(reversed(parts))
    yield " ".join(parts[:-1] or parts * 2)
    yield f"{spelling} {wild_part(dice, sight)}"
    yield spelling.translate(str.maketrans("-=", "=-"))


def wild_part(dice, sight):
    board = sight.engine.board
    cells = [0, *(cell for cell, _ in board.pawns(sight.position))]
    source = dice.choice(cells)
    target = dice.choice([*cells, *range(source, source + 14)]) % len(board.squares)
    return board.squares[source] + dice.choice("--=") + board.squares[target]


@pytest.mark.parametrize("seed", range(200, 220))
def test_a_preview_offers_exactly_the_legal_next_parts(seed):
    for dice, sight, card, legal in cases(seed, positions=2):
        spellings = [spelling.split() for spelling in legal]
        beginnings = {tuple(parts[:n]) for parts in spellings for n in range(1, len(parts))}
        for made in [(), *some(dice, beginnings)]:
            options, reason = referee.preview(
                sight.engine, sight.position, sight.colour, " ".join([card, *made]), {}
            )
            offered = {(option.move.split()[-1], not option.left) for option in options}
            assert either_way_round(offered) == {
                (parts[len(made)], len(parts) == len(made) + 1)
                for parts in spellings
                if tuple(parts[: len(made)]) == made and len(parts) > len(made)
            }
            assert (reason is None) == bool(legal)
            for option in options:
                if not option.left:
                    assert option.part.after == legal[option.move.removeprefix(f"{card} ")]


def either_way_round(offered):
    return offered | {("=".join(part.split("=")[::-1]), whole) for part, whole in offered}


@pytest.mark.parametrize("seed", range(300, 312))
def test_the_parts_told_of_a_move_add_up_to_it(seed):
    for dice, sight, _, _ in cases(seed, positions=2):
        rules, choices = (
            sight.engine.rules,
            [c for c in sight.choices() if c.after != sight.position],
        )
        reference = Reference(rules)
        for choice in dice.sample(choices, min(4, len(choices))):
            before = rules.format_position(sight.position)
            for part in describe_all(sight.engine, sight.position, choice):
                owners = {square: side for square, (side, _) in reference.read(before).items()}
                assert owners.pop(part.source, part.seat) == part.seat
                for victim in part.victims:
                    assert owners.pop(victim.square) == victim.seat
                if part.other:
                    owners[part.source] = owners.pop(part.target)
                    assert owners[part.source] == part.other
                assert part.target not in owners
                after = {square: side for square, (side, _) in reference.read(part.after).items()}
                assert after == owners | {part.target: part.seat}
                before = part.after
            assert before == rules.format_position(choice.after)


@pytest.mark.parametrize("seed", range(6))
def test_splits_in_a_crowd_at_the_entrance(seed):
    dice = Random(seed)
    options = dice.sample(["free-home", "sweep-7", "no-self-capture", "no-second-lap", "pieu"], 2)
    rules = rules_of(*options, players=6, team_size=3)
    near = ["a9", "a12", "a14", "a15", "a16", "a18", "b4", "ah1", "ah2", "ah3", "ah3", "ah4", "ah4"]
    for _ in range(8):
        own = ",".join(dict.fromkeys(dice.sample(near, 4)))
        position = f"{own}/a13/c14,ch3/-/e16,eh2,eh3,eh4/a17"
        sight = game_at(position, *options, hands={"a": "7S"}, players=6, team_size=3).sight("a")
        legal = Reference(rules).moves(position, "a", "7")
        assert set(map(rules.format_position, sight.moves("7S"))) == set(legal.values())
