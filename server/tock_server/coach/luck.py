"""What the cards did for each team: its chance with them, less the mean over other cards."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from statistics import fmean

from msgspec.structs import replace

from tock_protocol.board import COLOUR_OF
from tock_server.coach.chance import Race, chances, strength
from tock_server.game.sight import Sight

# So many hands of four go through a pack, so that each card counts once.
IMAGINED = 13


def luck(
    table: Sight, received: Mapping[str, Sequence[str]], held: Sequence[str] = ()
) -> list[float]:
    """By team. `table` is anyone's sight just after a deal, or after a draw onto `held`."""
    rules, dice = table.engine.rules, Random(0)
    stock = list((Counter(rules.all_cards()) - Counter([*table.discards, *held])).elements())
    public = [strength(terms) for terms in Race(table).public]
    # The teams' strengths with the cards that came, and then with each imagined lot.
    worlds = [public.copy() for _ in range(1 + IMAGINED)]
    for seat, cards in received.items():
        race = Race(replace(table, seat=seat, colour=COLOUR_OF[seat], hand=tuple(held), given=None))
        lots = [cards, *islice(_lots(stock, len(cards), dice), IMAGINED)]
        for world, lot in zip(worlds, lots, strict=True):
            world[race.team] += strength(race.hand([*held, *lot]))
    real, *imagined = map(chances, worlds)
    return [chance - fmean(other[team] for other in imagined) for team, chance in enumerate(real)]


def _lots(stock: list[str], size: int, dice: Random) -> Iterator[list[str]]:
    while True:
        shuffled = dice.sample(stock, len(stock))
        yield from (shuffled[top : top + size] for top in range(0, len(stock) - size + 1, size))
