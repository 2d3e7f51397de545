"""Between a table and its game: checks moves that come as text, and reports what they did.

A report has two halves. Its entries hold every card, and go to the store. Its events are built
from what is face up, and go to everyone.
"""

from collections.abc import Mapping
from typing import NamedTuple

from tock_protocol.board import Position
from tock_protocol.cards import RANK_OF, in_order, parse_card
from tock_protocol.messages import events
from tock_protocol.messages.fields import Reason
from tock_protocol.messages.replies import NextPart, Refusal
from tock_protocol.moves import WrittenMove, parse_move
from tock_protocol.record import model as record
from tock_protocol.rules.model import Rules
from tock_server.game.course import Game
from tock_server.game.engine import Engine
from tock_server.game.narration import describe, describe_all, spell, written
from tock_server.game.obstacles import why_not
from tock_server.game.sight import Choice, Sight
from tock_server.game.spelling import find_move, next_steps


class Report(NamedTuple):
    entries: list[record.Entry]
    events: list[events.Event]


def begin(game: Game) -> Report:
    started = events.Started(game.rules.format_position(game.position))
    entries = game.begin()
    return Report(entries, [started, *_seen(game, entries)])


def check(sight: Sight, move: WrittenMove) -> Choice:
    """The choice that a move spells, or a refusal that says what is wrong with it."""
    instead = move.kind == "discard" and sight.decision == "play" and sight.may_discard
    if move.kind != sight.decision and not instead:
        raise Refusal(
            "illegal_move",
            "This prompt asks for a move of the kind '{wanted}', not '{given}'.",
            wanted=sight.decision,
            given=move.kind,
        )
    if move.kind == "fold":
        return Choice()
    card = next((held for held in sight.hand if move.card in (held, RANK_OF[held])), None)
    if card is None:
        raise Refusal("illegal_move", "You do not hold {card}.", card=move.card)
    if move.kind != "play":
        return Choice(card, sight.position) if instead else Choice(card)
    step = find_move(sight.engine, sight.position, sight.colour, RANK_OF[card], move.parts)
    if step is None:
        raise Refusal("illegal_move", "'{move}' is not a legal move here.", move=move)
    return Choice(card, step.after, step.parts)


def carry_out(game: Game, sight: Sight, choice: Choice, *, bot: bool) -> Report:
    seat, card = sight.seat, choice.card
    entry: record.Entry
    event: events.Event
    match sight.kind_of(choice):
        case "give":
            entry, event = record.Give(seat, card), events.Gave(seat, game.rules.receiver(seat))
        case "discard":
            entry, event = (
                record.Discard(seat, card),
                events.Discarded(seat, card, game.skipped, bot),
            )
        case "fold":
            entry, event = record.Fold(seat), events.Folded(seat, tuple(in_order(sight.hand)), bot)
        case "play":
            move, parts = spell(sight, choice), describe_all(game.engine, game.position, choice)
            entry = record.Play(seat, move, parts[-1].after)
            event = events.Played(seat, card, move, parts, parts[-1].after, bot)
    following = game.make(seat, choice)
    ending = [] if game.winners is None else [events.Ended(game.winners)]
    return Report([entry, *following], [event, *_seen(game, following), *ending])


def _seen(game: Game, entries: list[record.Entry]) -> list[events.Event]:
    """What the whole table sees of shuffles, deals and draws."""
    seen: list[events.Event] = []
    for entry in entries:
        match entry:
            case record.Shuffle():
                seen.append(events.Shuffled())
            case record.Deal(dealer, hands):
                seen.append(events.Dealt(dealer, len(hands[dealer]), game.deals))
            case record.Draw(seat):
                seen.append(events.Drew(seat))
    return seen


def seat_in_play(rules: Rules, seat: str) -> str:
    if seat not in rules.seats:
        raise Refusal(
            "bad_request",
            "There is no seat '{seat}'. The seats are: {seats}.",
            seat=seat,
            seats=", ".join(rules.seats),
        )
    return seat


def rank_in_play(engine: Engine, card: str) -> str:
    if RANK_OF[card] not in engine.cards:
        raise Refusal("bad_request", "These rules have no jokers. Add the option 'jokers'.")
    return RANK_OF[card]


def preview(
    engine: Engine, position: Position, colour: int, text: str, names: Mapping[str, str]
) -> tuple[tuple[NextPart, ...], Reason | None]:
    """The ways to go on from a card and its first parts, or else why the card has no move."""
    move = parse_move(text) if len(text.split()) > 1 else WrittenMove("play", parse_card(text))
    if move.kind != "play":
        raise Refusal(
            "bad_request", "A preview takes a card and its first parts, such as 7H a3-a5."
        )
    rank = rank_in_play(engine, move.card)
    options = tuple(
        NextPart(
            f"{move} {written(engine, step.parts[-1])}",
            describe(engine, step.before, step.parts[-1], step.after),
            step.left,
        )
        for step in next_steps(engine, position, colour, rank, move.parts)
    )
    if options:
        return options, None
    if move.parts:
        raise Refusal("illegal_move", "No legal move goes on from '{move}'.", move=move)
    return (), why_not(engine, position, colour, rank).told(names)
