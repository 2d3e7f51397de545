"""The story of a game and one's statistics, as lines of text."""

from collections.abc import Iterable

from tock_client.history.improvement import FEWEST, Improvement, Spell
from tock_client.history.results import PROGRAM, Breakdown, Results, Score
from tock_client.history.story import Deeds, Story
from tock_client.words.language import _, in_context, plural
from tock_client.words.lines import Line, fit, heading
from tock_client.words.narrator import Narrator
from tock_client.words.rules import label_in_words, level_name

_STAGES = 4


def deeds_in_words(name: str, deeds: Deeds) -> str:
    return _(
        "{player}: pawns taken {captures}, pawns lost {losses}, folds {folds}; "
        "starting cards {starters}, against {expected} to be expected.",
        player=name,
        captures=deeds.captures,
        losses=deeds.losses,
        folds=deeds.folds,
        starters=deeds.starters,
        expected=decimal(deeds.expected_starters),
    )


def deeds_in_cells(deeds: Deeds) -> dict[str, str]:
    """By the title of the column."""
    return {
        in_context("column", "Took"): str(deeds.captures),
        in_context("column", "Lost"): str(deeds.losses),
        in_context("column", "Folds"): str(deeds.folds),
        in_context("column", "Starting cards"): str(deeds.starters),
        in_context("column", "Expected"): decimal(deeds.expected_starters),
    }


def decimal(number: float) -> str:
    whole, tenths = f"{number:.1f}".split(".")
    return _("{whole}.{tenths}", whole=whole, tenths=tenths)


def percent(share: float) -> str:
    return _("{number}%", number=round(100 * share))


def story_in_words(story: Story, narrator: Narrator) -> list[Line]:
    lines = [heading(_("Progress after each quarter of the game"))]
    for team, shares in story.progress.items():
        marks = [shares[(len(shares) - 1) * stage // _STAGES] for stage in range(1, _STAGES + 1)]
        percents = ", ".join(map(percent, marks))
        lines.append(
            Line(_("{subject}: {detail}.", subject=narrator.people(team), detail=percents))
        )
    deeds = story.deeds.items()
    return lines + [Line(deeds_in_words(narrator.name(seat), done)) for seat, done in deeds]


def results_in_words(results: Results) -> list[Line]:
    if not results.games:
        return [
            Line(_("No finished game yet. Your results will be here once you have played one."))
        ]
    lines = [heading(_("In all: {score}", score=_score(results)))]
    if len(results.by_name) > 1:
        lines += _table(_("By player"), results.by_name.items())
    lines += _breakdown(
        _("Against people: {score}", score=_score(results.against_people)), results.against_people
    )
    lines += _breakdown(
        _("Against bots: {score}", score=_score(results.against_bots)), results.against_bots
    )
    return [*lines, Line(), *improvement_in_words(results.play)]


def _breakdown(title: str, part: Breakdown) -> list[Line]:
    bots = [
        (_("a bot ({level})", level=_level(level)), score)
        for level, score in part.by_bot_partner.items()
    ]
    levels = [(_level(level), score) for level, score in part.by_level.items()]
    tables = _table(_("By level"), levels)
    tables += _table(_("By partner"), [*part.by_partner.items(), *bots])
    tables += _table(_("By rules"), [(label_in_words(k), v) for k, v in part.by_rules.items()])
    return [Line(), heading(title), *tables] if part.games else []


def _level(levels: str) -> str:
    return " + ".join(_("program") if x == PROGRAM else level_name(x) for x in levels.split(" + "))


def _table(title: str, scores: Iterable[tuple[str, Score]]) -> list[Line]:
    ranked = sorted(scores, key=lambda named: -named[1].games)
    rows = [Line(f"    {fit(name, 28)} {_score(score)}") for name, score in ranked]
    return [Line(f"  {title}", "faint"), *rows] if rows else []


def _score(score: Score) -> str:
    """Helped games are set apart."""
    alone = _games(score.games - score.helped_games, score.wins - score.helped_wins)
    if not score.helped_games:
        return alone
    helped = _("with help: {score}", score=_games(score.helped_games, score.helped_wins))
    return f"{alone}; {helped}" if score.games > score.helped_games else helped


def _games(count: int, won: int) -> str:
    games = plural("{count} game", "{count} games", count)
    wins = plural("{count} win", "{count} wins", won)
    return f"{games}, {wins} ({percent(won / max(1, count))})"


def improvement_in_words(found: Improvement) -> list[Line]:
    trends = {
        "better": _("Your play is improving."),
        "worse": _("Your play has slipped."),
        "steady": _("Your play shows no clear change."),
        None: _("It takes {count} reviewed games to tell whether you improve.", count=2 * FEWEST),
    }
    lines = [heading(trends[found.trend])]
    if spell := found.latest:
        games = plural("Your last reviewed game", "Your last {count} reviewed games", spell.games)
        lines.append(_spell(games, spell))
    if spell := found.earlier:
        lines.append(_spell(_("The {count} before", count=spell.games), spell))
    if found.unreviewed:
        text = plural(
            "{count} game is not reviewed. Add it with: tock stats --review",
            "{count} games are not reviewed. Add the latest with: tock stats --review",
            found.unreviewed,
        )
        lines.append(Line(f"  {text}", "faint", hang=4))
    return lines


def _spell(games: str, spell: Spell) -> Line:
    text = _(
        "{games}: {loss} points lost in 10 decisions, {mistakes} mistakes a game",
        games=games,
        loss=decimal(1000 * spell.loss),
        mistakes=decimal(spell.mistakes),
    )
    return Line(f"  {text}", hang=4)
