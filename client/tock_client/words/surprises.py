"""Notes on a rule set that can be played, but perhaps not as its writer meant."""

from collections.abc import Iterator

from tock_client.words.cards import kinds_of_effect, known_effects, rank_letter
from tock_client.words.language import _
from tock_protocol.cards import RANKS
from tock_protocol.rules.catalogue import OPTIONS
from tock_protocol.rules.model import Rules, RuleSet

# The options that do something only if a card has one of these effects.
_NEEDS = {
    "sweep-foes": {"sweep", "split sweep"},
    "swap-from-start": {"swap", "swap any"},
    "backward-home": {"backward"},
}


def notes_on(asked: RuleSet, rules: Rules) -> list[str]:
    return [*_on_cards(asked, rules), *_on_options(asked, rules), *_on_dealing(asked, rules)]


def _on_cards(asked: RuleSet, rules: Rules) -> Iterator[str]:
    lines = asked.cards or {}
    for rank in lines:
        effects = known_effects(rules.cards.get(rank, ()))
        if effects and all(effect.is_rider for effect in effects):
            yield (
                _(
                    "Card {card} can never be played: 'skip' only follows a move. To make the next "
                    "player discard without moving a pawn, write 'stop'.",
                    card=rank_letter(rank),
                )
                if "skip" in rules.cards[rank]
                else _(
                    "Card {card} can never be played: 'again' only follows a move. Give it a count "
                    "too.",
                    card=rank_letter(rank),
                )
            )
    heirs = [rank for rank in ("7", "K") if rank in lines and _sweeps(rules, rank)]
    if heirs and "Q" not in lines and _sweeps(rules, "Q"):
        yield _(
            "The queen still sweeps too. If card {card} is to take her place, make her a plain 12.",
            card=rank_letter(heirs[0]),
        )


def _on_options(asked: RuleSet, rules: Rules) -> Iterator[str]:
    kinds = kinds_of_effect(rules)
    for name in filter(OPTIONS.__contains__, asked.options):
        for rank in _unchanged_by(name, rules):
            values = {"option": name, "card": rank_letter(rank)}
            if rank in (asked.cards or ()):
                yield _("The line for card {card} undoes what '{option}' does to it.", **values)
            elif name == "jack-11":
                yield _("'jack-11' changes nothing, since 'ace-11' takes the 11 from the jack.")
            else:
                yield _("'{option}' does nothing to card {card}, which has no count.", **values)
        if name in _NEEDS and not _NEEDS[name] & kinds:
            yield _("'{option}' changes nothing, since no card has that effect.", option=name)
    if "no-exchange" in asked.options and len(rules.teams) == len(rules.seats):
        yield _("'no-exchange' changes nothing, since there are no teams.")


def _on_dealing(asked: RuleSet, rules: Rules) -> Iterator[str]:
    later_deals = len(set(asked.deals or asked.deal or ())) > 1
    if "draw" in rules.settings and (later_deals or "dealer-each-deal" in asked.options):
        yield _("With 'draw' there is only one deal, so the rules for later ones change nothing.")


def _unchanged_by(name: str, rules: Rules) -> list[str]:
    """The ranks that lack something that the option gives them."""
    option = OPTIONS[name]
    return [
        rank
        for rank in RANKS
        if not set(option.gains.get(rank, ())) <= set(rules.cards.get(rank, ()))
        or (rank in option.sweeps and not _sweeps(rules, rank))
        or (rank in option.becomes and _sweeps(rules, rank))
    ]


def _sweeps(rules: Rules, rank: str) -> bool:
    return any(effect.sweeps for effect in known_effects(rules.cards.get(rank, ())))
