"""What the coach says. A *point* is one in a hundred of the chance of winning."""

from collections.abc import Sequence

from tock_client.history.race import harms
from tock_client.history.review import Account, Review
from tock_client.words.language import _, plural
from tock_client.words.lines import Line, heading
from tock_client.words.moves import consequences, proposal
from tock_client.words.narrator import Narrator
from tock_client.words.results import percent
from tock_protocol.messages.fields import MovePart
from tock_protocol.messages.review import Decision, Detail
from tock_protocol.moves import parse_move

# Less than this is within the coach's own error.
_SAME = 0.005
_STAGES = 4
_MOST_TEAMS = 4
_EVEN = 0.1  # between the cards' share in a result and the play's


def points(share: float) -> str:
    return plural("{count} point", "{count} points", round(100 * abs(share)))


def luck_and_skill(review: Review, narrator: Narrator, winners: Sequence[str]) -> list[Line]:
    """The reader's own team first. Of many, a picture has room for that one and the winners."""
    teams = sorted(review.teams, key=lambda team: narrator.you not in team.seats)
    won = next((team for team in teams if set(team.seats) == set(winners)), None)
    every = narrator.spoken or len(teams) <= _MOST_TEAMS
    lines = [_account(team, narrator) for team in teams if every or team in (teams[0], won)]
    if won is None:
        return lines
    play = sum(team.loss for team in teams if team is not won) / (len(teams) - 1) - won.loss
    if max(won.luck, play) <= 0:
        verdict = _("The winners had neither the better cards nor the better play.")
    elif abs(won.luck - play) < _EVEN and min(won.luck, play) > 0:
        verdict = _("The cards and the play both had a part in this win.")
    elif won.luck > play:
        verdict = _("This game was won more by the cards than by the play.")
    else:
        verdict = _("This game was won more by the play than by the cards.")
    return [Line(verdict, "strong"), *lines]


def _account(team: Account, narrator: Narrator) -> Line:
    names = narrator.people(team.seats)
    values = {"names": names, "luck": points(team.luck), "loss": points(team.loss)}
    if team.luck >= 0:
        text = _("{names}: the cards gave {luck}, and the play lost {loss}.", **values)
    else:
        text = _("{names}: the cards cost {luck}, and the play lost {loss}.", **values)
    return Line(text, lead=len(names) * text.startswith(names), lead_style=f"side-{team.seats[0]}")


def course_in_words(chances: Sequence[float]) -> Line:
    stages = [chances[(len(chances) - 1) * stage // _STAGES] for stage in range(_STAGES)]
    return Line(
        _(
            "Chance of winning at the start and after each quarter: {chances}. "
            "At best {best}, at worst {worst}.",
            chances=", ".join(map(percent, [*stages, chances[-1]])),
            best=percent(max(chances[:-1] or chances)),
            worst=percent(min(chances[:-1] or chances)),
        )
    )


def verdict(decision: Decision) -> str:
    values = {"deal": decision.deal, "cost": points(decision.loss)}
    if decision.blunder:
        return _("Deal {deal}: a blunder, {cost}", **values)
    return _("Deal {deal}: a mistake, {cost}", **values)


def move_in_words(narrator: Narrator, position: str, move: str, parts: Sequence[MovePart]) -> str:
    written = parse_move(move)
    card = narrator.card(written.card)
    if written.kind == "give":
        return _("give {card}", card=card)
    if written.kind == "discard":
        return _("discard {card}", card=card)
    before = [position, *(part.after for part in parts)]
    ways = [proposal(narrator, each, part) for each, part in zip(before, parts, strict=False)]
    return _("{subject}: {detail}", subject=card, detail="; ".join(ways))


def played_in_words(narrator: Narrator, decision: Decision, detail: Detail) -> str:
    return move_in_words(narrator, detail.position, decision.move, detail.parts)


def gift_in_words(narrator: Narrator, detail: Detail) -> list[Line]:
    if not (detail.given and narrator.you):
        return []
    partner, card = (
        narrator.name(narrator.rules.receiver(narrator.you)),
        narrator.card(detail.given),
    )
    return [Line(_("{player} holds the {card} that you gave.", player=partner, card=card))]


def side_by_side(
    narrator: Narrator, decision: Decision, detail: Detail, *, better: bool | None = None
) -> list[Line]:
    """`better` says which of the two moves a board shows, if there is one."""
    played = played_in_words(narrator, decision, detail)
    best = move_in_words(narrator, detail.position, decision.best, detail.best_parts)
    harmful = (
        part for part in detail.parts if harms(narrator.rules, narrator.you, detail.position, part)
    )
    done = [consequences(narrator, detail.position, part) for part in harmful]
    why = narrator.reason(detail.reason, marked=better is not None)
    return [
        *_one_side(_("Played"), decision.chance, [f"{played}.", *done], better is False),
        *_one_side(_("Better"), decision.chance + decision.loss, [f"{best}.", why], bool(better)),
    ]


def _one_side(title: str, chance: float, said: Sequence[str], shown: bool) -> list[Line]:
    title = _("{title}: {chance} to win", title=title, chance=percent(chance))
    text = " ".join(filter(None, said))
    return [Line(f"► {title}", "heading") if shown else Line(title, "strong"), Line(text)]


def second_try(first: Decision, again: Decision) -> str:
    gain = first.loss - again.loss
    if again.loss < _SAME:
        return _("Yes! Nothing is better: you win back {gain}.", gain=points(gain))
    if gain >= _SAME:
        return _(
            "Better by {gain}, but the best move is {left} better still.",
            gain=points(max(gain, 0.01)),
            left=points(max(again.loss, 0.01)),
        )
    if gain > -_SAME:
        return _("That is no better than the move that was played.")
    return _("That is worse, by {cost}.", cost=points(min(gain, -0.01)))


def chances_compared(first: Decision, again: Decision) -> list[Line]:
    return [
        heading(_("The chance of winning")),
        Line(_("This move: {chance}", chance=percent(again.chance)), "strong"),
        Line(_("The move played: {chance}", chance=percent(first.chance))),
        Line(_("The best move: {chance}", chance=percent(first.chance + first.loss))),
    ]


def hint_title(number: int, count: int) -> str:
    return _("Hint {number} of {count}", number=number, count=count) if count > 1 else _("Hint")


def hint_cost(loss: float) -> str:
    """Of a move that is not the best."""
    if loss < _SAME:
        return _("About as good as the first.")
    return _("Worse than the first, by {cost}.", cost=points(max(loss, 0.01)))
