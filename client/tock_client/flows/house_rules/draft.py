"""A rule set while it is being changed. It never becomes one that cannot be played."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import asdict, replace

from tock_client.words.house_rules import summary
from tock_client.words.lines import Line
from tock_protocol.cards import JOKER
from tock_protocol.errors import RulesError
from tock_protocol.rules.model import Rules, RuleSet
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve


class RulesDraft:
    def __init__(self, asked: RuleSet, rules: Rules, *, wider: bool) -> None:
        """A later server's may have words that are unknown here, so `rules` is given too.

        `wider` is whether the table's server knows more than the rules of the first release.
        """
        self.asked, self.rules, self.wider = asked, rules, wider
        self.last_name = asked.name

    def summary(self) -> list[Line]:
        return summary(self.asked, self.rules)

    def check(self, asked: RuleSet) -> None:
        if asked.is_wider and not self.wider:
            raise RulesError("That server runs an earlier Tock, which cannot play these rules.")

    def use(self, asked: RuleSet) -> None:
        self.check(asked)
        self.asked, self.rules = asked, resolve(asked)
        self.last_name = asked.name or self.last_name

    def use_for_this_table(self, asked: RuleSet) -> None:
        """With the players and teams that have been chosen, if it can be played so."""
        self.last_name = None
        try:
            self.use(changed(asked, players=self.asked.players, team_size=self.asked.team_size))
        except RulesError:
            self.use(asked)

    def seat(self, players: int, team_size: int | None = None) -> None:
        self.use(changed(self.asked, players=players, team_size=team_size))

    def change(self, **changes: Any) -> None:
        """Changed rules are no longer those that were saved under their name."""
        if (asked := changed(self.asked, **changes)) != self.asked:
            self.use(replace(asked, name=None))

    def set_jokers(self, count: int) -> None:
        self.change(jokers=count, cards=self.asked.cards if count else self._lines_but(JOKER))

    def set_deal(self, counts: Sequence[int] | str) -> None:
        self._change_unless_usual({"deal": counts, "deals": None}, {"deal": None, "deals": None})

    def set_card(self, rank: str, effects: Sequence[str]) -> None:
        others = self._lines_but(rank)
        self._change_unless_usual({"cards": others | {rank: effects}}, {"cards": others})

    def reset_card(self, rank: str) -> None:
        self.change(cards=self._lines_but(rank))

    def _lines_but(self, rank: str) -> dict[str, Sequence[str]]:
        return {other: line for other, line in (self.asked.cards or {}).items() if other != rank}

    def _change_unless_usual(self, wanted: dict[str, Any], usual: dict[str, Any]) -> None:
        """What only repeats the preset is left out, so that a change can be undone by hand."""
        result = _in_any_order(resolve(changed(self.asked, **wanted)))
        with suppress(RulesError):
            if _in_any_order(resolve(changed(self.asked, **usual))) == result:
                wanted = usual
        self.change(**wanted)


def changed(asked: RuleSet, **changes: Any) -> RuleSet:
    """Raises at a word that this version does not know."""
    return read_rule_set(asdict(asked) | changes)


def _in_any_order(rules: Rules) -> Rules:
    return replace(rules, cards={rank: tuple(sorted(line)) for rank, line in rules.cards.items()})
