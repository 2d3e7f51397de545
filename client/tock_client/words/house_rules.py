"""A rule set at a glance, for the form that changes it."""

from collections.abc import Sequence

from tock_client.words.language import _
from tock_client.words.lines import Line, heading, row
from tock_client.words.rules import cards_briefly, rules_briefly
from tock_client.words.surprises import notes_on
from tock_protocol.cards import JOKER
from tock_protocol.rules.model import Rules, RuleSet


def heading_and_notes(asked: RuleSet, rules: Rules) -> list[Line]:
    notes = [row("!", note, 2)._replace(style="warning") for note in notes_on(asked, rules)]
    return [heading(rules_briefly(asked)), *notes]


def summary(asked: RuleSet, rules: Rules) -> list[Line]:
    board = _(
        "{squares} squares a side, home from the {entrance}",
        squares=rules.squares,
        entrance=rules.shape.entrance_square,
    )
    return [
        *heading_and_notes(asked, rules),
        Line(),
        *cards_briefly(rules),
        Line(),
        Line(board, "faint"),
        Line(_("Deals: {counts}", counts=dealing_in_words(rules)), "faint"),
    ]


def dealing_in_words(rules: Rules) -> str:
    if "draw" in rules.settings:
        return _("{first}, then draw", first=rules.deal[0])
    return deal_in_words(rules.deals or rules.deal)


def deal_in_words(counts: Sequence[int]) -> str:
    if len(counts) == 2:
        return _("{first}, then {later}", first=counts[0], later=counts[1])
    return "-".join(map(str, counts))


def jokers_a_pack(rules: Rules) -> int:
    return rules.jokers if JOKER in rules.cards else 0


def jokers_in_words(count: int) -> str:
    return _("{count} in each pack", count=count) if count else _("none")
