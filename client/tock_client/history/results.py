"""One's results over all the records kept. This is also the JSON of `tock stats`."""

from collections.abc import Iterable, Mapping

from msgspec import Struct, field

from tock_client.history.grades import Grade, grade_key
from tock_client.history.improvement import Improvement, improvement_of
from tock_protocol.record.model import Heading, Player
from tock_protocol.rules.model import RuleSet

PROGRAM = "program"  # the level of a client that has said that it is one


class Score(Struct):
    games: int = 0
    wins: int = 0
    draws: int = 0
    # Of those: with a hint, a take-back, a bot's move, or a seat that changed hands.
    helped_games: int = 0
    helped_wins: int = 0

    def add(self, heading: Heading) -> None:
        won, helped = heading.you in heading.winners, heading.you in heading.notes
        self.games += 1
        self.wins += won
        self.helped_games += helped
        self.helped_wins += helped and won
        self.draws += not heading.winners


class Breakdown(Score):
    by_partner: dict[str, Score] = field(default_factory=dict)
    by_bot_partner: dict[str, Score] = field(default_factory=dict)  # by level
    by_level: dict[str, Score] = field(default_factory=dict)  # of the opponents, if all were bots
    by_rules: dict[str, Score] = field(default_factory=dict)


class Results(Score):
    against_people: Breakdown = field(default_factory=Breakdown)
    against_bots: Breakdown = field(default_factory=Breakdown)  # every opponent was one
    by_name: dict[str, Score] = field(default_factory=dict)  # for those who share an account
    play: Improvement = field(default_factory=Improvement)


def own_games(headings: Iterable[Heading], name: str | None = None) -> list[Heading]:
    """A game that was only watched does not count, and a copied record counts once."""
    distinct = {(heading.game, heading.you): heading for heading in headings}.values()
    return [each for each in distinct if each.you and name in (None, each.players[each.you].name)]


def results_of(headings: Iterable[Heading], grades: Mapping[str, Grade]) -> Results:
    """Of games given the latest first."""
    own = own_games(headings)
    results = Results(play=improvement_of([grades.get(grade_key(game)) for game in own]))
    for heading in own:
        assert heading.you
        own_name = heading.players[heading.you].name
        team = heading.resolved.team_of(heading.you)
        opponents = {_level(who) for seat, who in heading.players.items() if seat not in team}
        part = results.against_people if "" in opponents else results.against_bots
        faced = [] if "" in opponents else [" + ".join(sorted(opponents))]
        partners = [heading.players[seat] for seat in team if seat != heading.you]
        people = sorted({who.name for who in partners if not _level(who)})
        levels = sorted(set(map(_level, partners)) - {""})
        for score in (
            results,
            results.by_name.setdefault(own_name, Score()),
            part,
            part.by_rules.setdefault(rules_label(heading.rules), Score()),
            *(part.by_partner.setdefault(person, Score()) for person in people),
            *(part.by_bot_partner.setdefault(level, Score()) for level in levels),
            *(part.by_level.setdefault(level, Score()) for level in faced),
        ):
            score.add(heading)
    return results


def _level(player: Player) -> str:
    """Empty for a person."""
    return player.bot or (PROGRAM if player.program else "")


def rules_label(rules: RuleSet) -> str:
    changed = "*" if rules.changed else ""
    return rules.name or " + ".join([rules.preset + changed, *rules.options])
