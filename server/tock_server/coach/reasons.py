"""Why one choice rather than another: the weightiest fact that tells them apart.

A reason is read off the positions, not out of the bot, so it is true even when the bot is wrong.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from tock_protocol.cards import RANK_OF
from tock_server.bots.planning import ExhaustedError
from tock_server.coach.aftermath import Aftermath
from tock_server.coach.facts import Fact, fact
from tock_server.coach.inquiry import Inquiry
from tock_server.coach.prospects import gain
from tock_server.game.narration import Why
from tock_server.game.sight import Choice, Sight

# These say what a move does, and not why it is the one to make.
EMPTY_REASONS = ("advances", "best", "spare")


def reason_for(sight: Sight, choice: Choice, others: Sequence[Choice]) -> Why:
    """Against the first of the others that is more than the same two moves in the other order."""
    if sight.decision == "fold":
        return fact("no_move", 0).why
    inquiry = Inquiry(sight)
    chosen = Aftermath(inquiry, choice)
    if not others:
        return _weightiest([fact("only_move", 0), *chosen.feats()])
    for other in others:
        rival = Aftermath(inquiry, other)
        if facts := _apart(chosen, rival) or _by_count(inquiry, chosen, rival):
            return _weightiest(facts)
        if not _transpose(sight, choice, other):
            return _plainly(chosen).why
    return fact("either_order", 0, card=others[0].card).why


def _weightiest(facts: list[Fact]) -> Why:
    return max(facts, key=lambda each: each.points).why


def _apart(chosen: Aftermath, other: Aftermath) -> list[Fact]:
    """The merits that the other choice lacks, and the faults that it alone has."""
    try:
        facts = [
            *_gained(chosen.merits(), list(other.merits())),
            *_avoided(chosen, chosen.risks(), other.risks()),
            *_avoided(chosen, list(chosen.stuck()), list(other.stuck())),
        ]
    except ExhaustedError:
        facts = list(_gained(chosen.evident(), list(other.evident())))
    harms, other_harms = list(chosen.harms()), list(other.harms())
    for code in dict.fromkeys(why.code for _, why in other_harms):
        own, theirs = ([f for f in each if f.why.code == code] for each in (harms, other_harms))
        facts += _avoided(chosen, own, theirs)
    return facts


def _by_count(inquiry: Inquiry, chosen: Aftermath, other: Aftermath) -> list[Fact]:
    """Between two cards to part with that differ in nothing else: who goes further with which."""
    me, partner, kept = chosen.sight.colour, inquiry.receiver, other.choice.card
    if chosen.choice.parts or other.choice.parts:
        return []
    with suppress(ExhaustedError):
        if other.ground_for(me) > chosen.ground_for(me):
            return [fact("keeps_further", 1, card=kept)]
        if chosen.sight.decision == "give" and chosen.ground_for(partner) > other.ground_for(
            partner
        ):
            return [fact("partner_further", 1, partner, card=kept)]
    return []


def _gained(own: Iterable[Fact], theirs: list[Fact]) -> Iterator[Fact]:
    """To take a pawn is no reason, where the other move takes a better one."""
    for points, why in own:
        alike = [each for each in theirs if each.why.code == why.code]
        margin = points - max((each.points for each in alike), default=0)
        if margin > 0 and why not in [each.why for each in alike]:
            yield Fact(margin, why)


def _avoided(chosen: Aftermath, own: list[Fact], theirs: list[Fact]) -> Iterator[Fact]:
    """To trade one trouble for another as bad is no reason."""
    saved = sum(each.points for each in theirs) - sum(each.points for each in own)
    for points, why in theirs:
        still = {_subject(why), _subject(why._replace(square=chosen.goes_to(why.square)))}
        if saved > 0 and still.isdisjoint(_subject(each.why) for each in own):
            yield _reworded(chosen, Fact(min(points, saved), why))


def _subject(why: Why) -> tuple[str, str | None, str | None]:
    return why.code, why.square, why.card and RANK_OF[why.card]


def _reworded(chosen: Aftermath, avoided: Fact) -> Fact:
    """More plainly, where the choice itself deals with the pawn or the card."""
    points, why = avoided
    if why.code == "avoids" and chosen.goes_to(why.square):
        return fact("escapes", points, why.colour, why.square, odds=why.odds)
    if why.code == "not_stuck" and why.card and RANK_OF[why.card] == RANK_OF[chosen.choice.card]:
        code = "while_it_plays" if chosen.choice.parts else "no_use"
        return fact(code, points, card=chosen.choice.card)
    return avoided


def _transpose(sight: Sight, one: Choice, other: Choice) -> bool:
    """Whether each, followed by the other's card, can lead to one position."""
    if not (one.parts and other.parts) or one.card == other.card:
        return False
    moves = partial(sight.engine.moves, colour=sight.colour)
    return (
        not moves(one.after, card=other.card).keys().isdisjoint(moves(other.after, card=one.card))
    )


def _plainly(chosen: Aftermath) -> Fact:
    engine = chosen.sight.engine
    for part in chosen.own_parts():
        if part.kind == "forward" and gain(engine, part) > 0:
            return fact("advances", 0, square=engine.board.squares[part.target])
    return fact("best" if chosen.choice.parts else "spare", 0)
