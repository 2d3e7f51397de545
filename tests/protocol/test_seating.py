"""Who sits where, and with how many packs."""

import pytest

from tests.support.positions import rules_of


@pytest.mark.parametrize(
    ("players", "team_size", "sides", "cards", "teams"),
    [
        (2, None, 4, 52, "a c"),
        (3, None, 4, 52, "a b c"),
        (4, None, 4, 52, "ac bd"),
        (4, 1, 4, 52, "a b c d"),
        (5, None, 6, 52, "a b c d e"),
        (6, None, 6, 104, "ad be cf"),
        (6, 3, 6, 104, "ace bdf"),
        (6, 1, 6, 104, "a b c d e f"),
        (7, None, 8, 104, "a b c d e f g"),
        (8, None, 8, 104, "ae bf cg dh"),
        (8, 4, 8, 104, "aceg bdfh"),
        (8, 1, 8, 104, "a b c d e f g h"),
    ],
)
def test_the_table(players, team_size, sides, cards, teams):
    rules = rules_of(players=players, team_size=team_size)
    assert (rules.sides, len(rules.all_cards())) == (sides, cards)
    assert " ".join(map("".join, rules.teams)) == teams
