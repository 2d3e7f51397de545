"""One's results over all the records kept. This is also the JSON of `tock stats`."""

from collections.abc import Iterable

from msgspec import Struct, field

from tock_protocol.record.model import Heading
from tock_protocol.rules.model import RuleSet


class Score(Struct):
    games: int = 0
    wins: int = 0
    draws: int = 0

    def add(self, heading: Heading) -> None:
        self.games += 1
        self.wins += heading.you in heading.winners
        self.draws += not heading.winners


class Breakdown(Score):
    by_partner: dict[str, Score] = field(default_factory=dict)
    by_bot_partner: dict[str, Score] = field(default_factory=dict)  # by level
    by_rules: dict[str, Score] = field(default_factory=dict)


class Results(Score):
    against_people: Breakdown = field(default_factory=Breakdown)
    against_bots: Breakdown = field(default_factory=Breakdown)  # every opponent was one
    by_name: dict[str, Score] = field(default_factory=dict)  # for those who share an account


def results_of(headings: Iterable[Heading], name: str | None = None) -> Results:
    """A game that was only watched does not count, and a copied record counts once."""
    results = Results()
    for heading in {(heading.game, heading.you): heading for heading in headings}.values():
        if heading.you is None or name not in (None, own_name := heading.players[heading.you].name):
            continue
        team = heading.resolved.team_of(heading.you)
        all_bots = all(player.bot for seat, player in heading.players.items() if seat not in team)
        part = results.against_bots if all_bots else results.against_people
        partners = [heading.players[seat] for seat in team if seat != heading.you]
        people = sorted({who.name for who in partners if not who.bot})
        levels = sorted({who.bot for who in partners if who.bot})
        for score in (
            results,
            results.by_name.setdefault(own_name, Score()),
            part,
            part.by_rules.setdefault(rules_label(heading.rules), Score()),
            *(part.by_partner.setdefault(person, Score()) for person in people),
            *(part.by_bot_partner.setdefault(level, Score()) for level in levels),
        ):
            score.add(heading)
    return results


def rules_label(rules: RuleSet) -> str:
    changed = "*" if rules.cards or rules.deal else ""
    return rules.name or " + ".join([rules.preset + changed, *rules.options])
