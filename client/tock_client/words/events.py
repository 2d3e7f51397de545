"""What happens at a table: a line for the log, and a sentence for the player whom it touches."""

from tock_client.history.race import headway, passes_home
from tock_client.words.cards import card_name, card_sign, rank_name
from tock_client.words.language import _, plural, translate
from tock_client.words.lines import Line
from tock_client.words.moves import deeds
from tock_client.words.narrator import Narrator, shown_name
from tock_protocol.cards import RANK_OF
from tock_protocol.errors import N_
from tock_protocol.messages import events
from tock_protocol.messages.fields import MovePart

# Articles follow the word, in every language.
_A_CARD = {"A": N_("an ace"), "8": N_("an 8"), "Q": N_("a queen")}


def logged(narrator: Narrator, event: events.Event) -> Line | None:
    """None for what is not worth a line."""
    match event:
        case events.Played(seat, card, _move, parts, _position, bot):
            done = deeds(narrator, seat, parts)
            if narrator.spoken:
                return turn(
                    narrator, seat, _("plays {card}: {move}", card=card_name(card), move=done), bot
                )
            return turn(narrator, seat, f"{card_sign(card)} {done}", bot)
        case events.Discarded(seat, card, skipped, bot):
            template = N_("is skipped and discards {card}") if skipped else N_("discards {card}")
            return turn(narrator, seat, _(template, card=narrator.card(card)), bot)
        case events.Folded(seat, cards, bot):
            return turn(narrator, seat, _("folds {cards}", cards=narrator.cards(cards)), bot)
        case events.Dealt(dealer, _count, number):
            dealt = _("Deal {number}, by {player}", number=number, player=narrator.name(dealer))
            return Line(dealt, "faint")
        case events.Ended(winners):
            return Line(narrator.result(winners), "strong")
        case events.TookBack(seat):
            return Line(_("{player} has taken a move back.", player=narrator.name(seat)), "strong")
    aside = _aside(narrator, event)
    return Line(aside, "faint") if aside else None


def turn(narrator: Narrator, seat: str, what: str, bot: bool = False) -> Line:
    name = narrator.name(seat)
    who = _("{player} (bot)", player=name) if bot else name
    text = f"{who} {what}." if narrator.spoken else f"{who} {what}"
    return Line(text, lead=len(name), lead_style=f"side-{seat}")


def _aside(narrator: Narrator, event: events.Event) -> str | None:
    name = narrator.name
    match event:
        case events.Joined(seat, who):
            return _("{player} takes seat {seat}.", player=shown_name(who), seat=seat.upper())
        case events.Watching(who):
            return _("{player} is watching.", player=who)
        case events.Left(str(seat), who):  # by their own choice, or by the owner's
            return _(
                "{player} no longer has seat {seat}.", player=shown_name(who), seat=seat.upper()
            )
        case events.Left(None, who):
            return _("{player} has left.", player=who)
        case events.Away(seat):
            return _("{player} is away.", player=name(seat))
        case events.Back(seat) if seat != narrator.you:
            return _("{player} is back.", player=name(seat))
        case events.StoodIn(seat):
            return _("A bot plays for {player}.", player=name(seat))
        case events.Paused(seat, True):
            return _("{player} has paused the game.", player=name(seat))
        case events.Paused(seat, False):
            return _("{player} has resumed the game.", player=name(seat))
        case events.Nudged(seat, by) if seat == narrator.you:
            return _("{player} is waiting for you!", player=by)
        case events.Nudged(seat, by):
            return _("{player} nudges {other}.", player=by, other=name(seat))
        case events.MovedFor(seat, "clock"):
            return _("Time is up: a bot makes one move for {player}.", player=name(seat))
        case events.MovedFor(seat):
            return _("The host has a bot make one move for {player}.", player=name(seat))
        case events.AskedSeat(seat, who):
            return _("{player} asks for the seat of {other}.", player=who, other=name(seat))
        case events.DeclinedSeat(_seat, who):
            return _("The host has not given {player} that seat.", player=who)
        case events.DrewTeams():
            return _("The teams have been drawn by lot.")
    return None


def news(narrator: Narrator, event: events.Event) -> list[Line]:
    """What the reader must not miss of it."""
    you = narrator.you
    match event:
        case events.Played(seat, card, _move, parts) if seat != you:
            rank = RANK_OF[card]
            a_card = translate(_A_CARD.get(rank, "")) or _("a {rank}", rank=rank_name(rank))
            return _suffered(narrator, parts, player=narrator.name(seat), card=a_card)
        case events.Nudged(seat) | events.MovedFor(seat) if seat == you:
            return [Line(_aside(narrator, event) or "", "warning")]
        case events.TookBack() if line := logged(narrator, event):
            return [line]
    return []


def _suffered(narrator: Narrator, parts: tuple[MovePart, ...], **who: str) -> list[Line]:
    rules, you, lines = narrator.rules, narrator.you, []
    if lost := sum(victim.seat == you for part in parts for victim in part.victims):
        taken = plural(
            "{player} took your pawn with {card}.",
            "{player} took {count} of your pawns with {card}.",
            lost,
            **who,
        )
        lines.append(Line(taken, "warning"))
    for part in (part for part in parts if you and you in (part.seat, part.other)):
        # An event lacks the position before it. A pawn on its start is fresh, unless it is pushed.
        before = "" if part.kind == "push" else f"{part.source}*"
        gain = headway(rules, you, part.target) - headway(rules, you, part.source)
        gain = gain if part.seat == you else -gain
        if part.other and gain > 0:
            swapped = plural(
                "{player} swapped your pawn: it gains {count} square.",
                "{player} swapped your pawn: it gains {count} squares.",
                gain,
                **who,
            )
            lines.append(Line(swapped, "strong"))
        elif part.other:
            swapped = plural(
                "{player} swapped your pawn: it loses {count} square.",
                "{player} swapped your pawn: it loses {count} squares.",
                -gain,
                **who,
            )
            lines.append(Line(swapped, "warning"))
        elif passes_home(rules, before, part):
            lines.append(Line(_("{player} moved your pawn past its home.", **who), "warning"))
        elif part.kind == "push":
            lines.append(Line(_("{player} pushed your pawn with {card}.", **who), "warning"))
        else:
            lines.append(Line(_("{player} moved your pawn with {card}.", **who), "strong"))
    return lines
