"""From what was asked for to the rules that are played, refusing those that cannot be."""

from collections.abc import Iterable
from math import comb

from tock_protocol.board import PAWNS
from tock_protocol.cards import JOKER, JOKERS_A_PACK, RANK_OF
from tock_protocol.errors import RulesError
from tock_protocol.rules.catalogue import DEFAULT_DEAL, OPTIONS, PRESETS, SEATINGS, Cards, Option
from tock_protocol.rules.effects import Effect, parse_effect
from tock_protocol.rules.model import Rules, RuleSet

MAX_HAND = 13
MAX_EFFECTS = 8
# The ways to split in one hand. Each rank takes time to list, and each suit room in the frame.
MAX_SPLITS_BY_RANK = 3500
MAX_SPLITS_BY_CARD = 7000
# Only `any` can bring a hand to so many.
MAX_EFFECTS_IN_HAND = 300


def resolve(asked: RuleSet) -> Rules:
    seating = SEATINGS[asked.players]
    if asked.team_size not in seating.team_sizes:
        raise RulesError(
            "{players} players do not divide into opposing teams of {size}. The team size can be: "
            "{sizes}.",
            size=asked.team_size,
            players=asked.players,
            sizes=", ".join(map(str, sorted(seating.team_sizes))),
        )
    preset = PRESETS[asked.preset]
    options = [OPTIONS[name] for name in options_in_force(asked)]
    cards = _apply(options, preset.cards)
    if asked.jokers == 0:
        cards.pop(JOKER, None)
    if JOKER in (asked.cards or ()) and JOKER not in cards:
        raise RulesError("The joker has effects but is not in the pack. Add the option 'jokers'.")
    teams = asked.players // asked.team_size
    deals = asked.deals or (() if asked.deal else preset.deals)
    rules = Rules(
        sides=seating.sides,
        seats=tuple(seating.seats),
        teams=tuple(tuple(seating.seats[team::teams]) for team in range(teams)),
        packs=asked.packs or preset.packs or seating.packs,
        deal=(deals[0], deals[1 % len(deals)]) if deals else asked.deal or DEFAULT_DEAL,
        cards=cards | (asked.cards or {}),
        settings=tuple(sorted({setting for option in options for setting in option.settings})),
        squares=asked.squares or preset.squares,
        entrance=_entrance(asked),
        jokers=(asked.jokers or preset.jokers) if JOKER in cards else JOKERS_A_PACK,
        deals=deals,
    )
    check_playable(rules)
    return rules


def options_in_force(asked: RuleSet) -> list[str]:
    """Those asked for, the preset's, and those that the keys imply."""
    chosen = {*PRESETS[asked.preset].options, *asked.options}
    if asked.jokers is not None:
        chosen = chosen | {"jokers"} if asked.jokers else chosen - {"jokers"}
    if not _entrance(asked):
        chosen.add("pieu")
    return [name for name in OPTIONS if name in chosen]


def _entrance(asked: RuleSet) -> int:
    return PRESETS[asked.preset].entrance if asked.entrance is None else asked.entrance


def check_playable(rules: Rules) -> None:
    _check_deal(rules)
    effects = {rank: rules.effects(rank) for rank in rules.cards}
    for rank in rules.cards:
        _check_card(rules, rank, effects[rank])
    if not any("start" in written for written in rules.cards.values()):
        raise RulesError("No card starts a pawn. Give one the effect 'start'.")
    by_card = [effects[RANK_OF[card]] for card in set(rules.all_cards())]
    _check_splits(rules, by_card, MAX_SPLITS_BY_CARD)
    _check_splits(rules, effects.values(), MAX_SPLITS_BY_RANK)
    if (most := _most_in_a_hand(rules, map(len, by_card))) > MAX_EFFECTS_IN_HAND:
        raise RulesError(
            "One hand could hold {effects} effects, and the limit is {limit}. "
            "Give 'any' to fewer cards, or use a smaller deal.",
            effects=most,
            limit=MAX_EFFECTS_IN_HAND,
        )


def _apply(options: list[Option], preset: Cards) -> dict[str, tuple[str, ...]]:
    """Every gain comes before any loss, so the order of the options makes no difference."""
    cards = dict(preset)
    for option in options:
        cards |= {rank: effects for rank, effects in option.adds.items() if rank not in cards}
        cards |= option.becomes
        for rank in option.sweeps:
            cards[rank] = tuple(map(_sweeping, cards[rank]))
        for rank, gained in option.gains.items():
            cards[rank] = tuple(dict.fromkeys(cards[rank] + gained))
    for option in options:
        for rank, lost in option.loses.items():
            cards[rank] = tuple(kept for kept in cards[rank] if kept not in lost) or cards[rank]
    return cards


def _sweeping(text: str) -> str:
    match parse_effect(text):
        case Effect("forward", steps):
            return str(Effect("sweep", steps))
        case Effect("split", steps, in_two):
            return str(Effect("split sweep", steps, in_two))
    return text


def _check_deal(rules: Rules) -> None:
    needed, pack = rules.largest_hand * len(rules.seats), len(rules.all_cards())
    if needed > pack:
        raise RulesError(
            "The deal is larger than the pack: it takes {needed} cards, and there are {pack}.",
            needed=needed,
            pack=pack,
        )
    if min(rules.deals or rules.deal) < 1 or rules.largest_hand > MAX_HAND:
        raise RulesError("A deal gives each player 1 to {limit} cards.", limit=MAX_HAND)


def _check_card(rules: Rules, rank: str, effects: tuple[Effect, ...]) -> None:
    if len(rules.cards[rank]) > MAX_EFFECTS:
        raise RulesError("Card {card} has more than {limit} effects.", card=rank, limit=MAX_EFFECTS)
    longest = 2 * rules.squares - 1
    for effect in effects:
        if effect.steps > longest:
            raise RulesError(
                "The count in '{word}' must be from 1 to {limit}.", word=effect, limit=longest
            )
    # A player whose pawns are home could both sweep with a teammate's pawn and push it.
    alike = ("forward", "split", "push any") if len(rules.teams[0]) > 1 else ("forward", "split")
    for sweeping in (effect for effect in effects if effect.sweeps and effect.steps > 1):
        for other in effects:
            if other.kind in alike and other.steps == sweeping.steps:
                raise RulesError(
                    "Card {card} has both '{one}' and '{other}', so one written move could have "
                    "two results. Keep one of them.",
                    card=rank,
                    one=other,
                    other=sweeping,
                )
    if sum(effect.splits for effect in effects) > 1:
        raise RulesError("Card {card} has more than one split. The limit is one.", card=rank)


def _most_in_a_hand(rules: Rules, by_card: Iterable[int]) -> int:
    return sum(sorted(by_card, reverse=True)[: rules.largest_hand])


def _check_splits(rules: Rules, cards: Iterable[tuple[Effect, ...]], limit: int) -> None:
    colours = max(1, len(rules.teams[0]) - 1)
    ways_by_card = [
        colours * comb(effect.steps + PAWNS - 1, PAWNS - 1)
        for effects in cards
        for effect in effects
        if effect.splits
    ]
    if (ways := _most_in_a_hand(rules, ways_by_card)) > limit:
        raise RulesError(
            "One hand could hold {ways} ways to split, and the limit is {limit}. "
            "Use fewer or shorter splits, or a smaller deal.",
            ways=ways,
            limit=limit,
        )
