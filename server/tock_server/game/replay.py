"""A record played again through the engine, which checks every entry as it goes."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tock_protocol.cards import in_order
from tock_protocol.errors import TockError
from tock_protocol.messages import events
from tock_protocol.messages.failure import Failure
from tock_protocol.messages.moments import Moment
from tock_protocol.messages.replies import Refusal
from tock_protocol.moves import WrittenMove, parse_move
from tock_protocol.record.dealing import Hands
from tock_protocol.record.model import (
    Deal,
    Discard,
    Draw,
    Entry,
    Fold,
    Give,
    Handover,
    Help,
    Note,
    Play,
    Player,
    Record,
    RecordError,
    Shuffle,
)
from tock_protocol.record.reading import read_record
from tock_protocol.record.writing import lines_of
from tock_protocol.rules.resolve import check_playable
from tock_server.game import referee
from tock_server.game.course import Game
from tock_server.game.engine import engine_for
from tock_server.game.sight import Choice, Sight


class Made(NamedTuple):
    """One decision of the game."""

    sight: Sight
    choice: Choice
    report: referee.Report
    player: Player  # who held the seat then
    help: tuple[str, ...]  # the kinds that this decision had
    handovers: tuple[Handover, ...]  # at any seat, since the decision before


class Replay:
    """Iterate once. Each decision comes when `game` has carried it out, with any deal after it.

    A record that the rules do not allow raises a `RecordError` where it goes wrong.
    """

    def __init__(self, record: Record) -> None:
        heading = record.heading
        check_playable(heading.resolved)
        self._record = record
        self._entries = [entry for entry in record.entries if not isinstance(entry, Note)]
        self._made = 0  # how many of those the game has made
        dealer = next((entry.dealer for entry in self._entries if isinstance(entry, Deal)), None)
        if dealer is None:
            raise RecordError("This record holds no move.")
        self._deal = 1
        self.game = Game(engine_for(heading.resolved), self._stack, dealer)
        self.game.position = heading.resolved.parse_position(heading.opening)
        self.opening = self._matched(referee.begin(self.game))

    def __iter__(self) -> Iterator[Made]:
        entries, handovers, made = self._record.entries, [], 0
        players = self._record.heading.players | {
            note.seat: note.before for note in reversed(entries) if isinstance(note, Handover)
        }
        helps: dict[str, set[str]] = {}
        for entry in entries:
            if isinstance(entry, Help):
                helps.setdefault(entry.seat, set()).add(entry.kind)
            elif isinstance(entry, Handover):
                players[entry.seat] = entry.after
                handovers.append(entry)
            elif (made := made + 1) > self._made:
                sight, choice = self._decision(entry)
                player, had = players[sight.seat], tuple(sorted(helps.pop(sight.seat, ())))
                by_bot = bool(player.bot) or "bot" in had
                report = self._matched(referee.carry_out(self.game, sight, choice, bot=by_bot))
                yield Made(sight, choice, report, player, had, tuple(handovers))
                handovers.clear()

    def _decision(self, entry: Entry) -> tuple[Sight, Choice]:
        match entry:
            case Give(seat, card):
                move = WrittenMove("give", card)
            case Discard(seat, card):
                move = WrittenMove("discard", card)
            case Fold(seat):
                move = WrittenMove("fold")
            case Play(seat, text):
                move = parse_move(text)
            case _:
                raise self._refused(entry)
        if seat != self.game.turn and seat not in self.game.givers:
            raise self._refused(entry)
        try:
            return (sight := self.game.sight(seat)), referee.check(sight, move)
        except Refusal:
            raise self._refused(entry) from None

    def _matched(self, report: referee.Report) -> referee.Report:
        """The game must have done just what the record says next."""
        recorded = self._entries[self._made : self._made + len(report.entries)]
        for entry, made in zip(recorded, report.entries, strict=False):
            self._deal += isinstance(made, Deal) and self._made > 0
            if _outcome(entry) != _outcome(made):
                raise self._refused(entry)
        self._made += len(report.entries)
        return report

    def _stack(self, stock: list[str]) -> None:
        """In place of a shuffle: on top go the cards that the record deals and draws next."""
        wanted: list[str] = []
        shuffles = 0
        for place in range(self._made, len(self._entries)):
            match self._entries[place]:
                case Deal(_, hands):
                    wanted += (
                        card for seat in self.game.hands for card in hands.get(seat, ())[::-1]
                    )
                case Draw(_, card):
                    wanted.append(card)
                case Shuffle() if (shuffles := shuffles + 1) > 1:
                    break
        left, top = Counter(stock), []
        for card in wanted:
            # A card that is not there is left out, and the entry that has it will not match.
            if left[card]:
                left[card] -= 1
                top.append(card)
        stock[:] = [*left.elements(), *reversed(top)]

    def _refused(self, entry: Entry) -> RecordError:
        return RecordError(
            "In deal {deal}, '{text}' is not possible under the rules of this game.",
            deal=self._deal,
            text=" ".join(next(filter(None, lines_of(entry))).split()),
        )


def _outcome(entry: Entry) -> object:
    """A move has more than one spelling."""
    return (entry.seat, entry.position) if isinstance(entry, Play) else entry


def moments_of(record: Record) -> list[Moment]:
    """All that a live table told of this game, with the cards that it kept secret."""
    replay, hands, moments = Replay(record), Hands(record.heading.resolved), []

    def tell(event: events.Event, card: str | None = None, help: tuple[str, ...] = ()) -> None:
        held = {seat: tuple(in_order(hand)) for seat, hand in hands.held.items()}
        moments.append(Moment(event, held, card, help))

    def tell_all(report: referee.Report, help: tuple[str, ...] = ()) -> None:
        entries = iter(report.entries)
        for event in report.events:
            entry = None if isinstance(event, events.Started | events.Ended) else next(entries)
            if entry:
                hands.follow(entry)
            tell(event, entry.card if isinstance(entry, Give | Draw) else None, help)
            help = ()

    tell_all(replay.opening)
    for decision in replay:
        for handover in decision.handovers:
            tell(events.Left(handover.seat, handover.before.name))
            tell(events.Joined(handover.seat, handover.after.name))
        tell_all(decision.report, decision.help)
    return moments


def retell(content: bytes) -> list[Moment] | Failure:
    try:
        return moments_of(read_record(content))
    except TockError as error:
        return Failure.of(error)
