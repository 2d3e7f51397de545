"""A record, judged a page at a time. Pages need nothing of each other, so cores can share them."""

from functools import lru_cache
from itertools import accumulate
from math import ceil
from random import Random

from tock_protocol.cards import in_order
from tock_protocol.errors import TockError
from tock_protocol.messages.failure import Failure
from tock_protocol.messages.review import Decision, Detail, Luck, Retry, ReviewPage
from tock_protocol.moves import parse_move
from tock_protocol.record.model import Deal, Draw, Entry
from tock_protocol.record.reading import read_record
from tock_server.coach.judging import is_forced, judge
from tock_server.coach.luck import luck
from tock_server.coach.reasons import EMPTY_REASONS, reason_for
from tock_server.game import referee
from tock_server.game.narration import describe_all, spell
from tock_server.game.replay import Replay
from tock_server.game.sight import Choice, Sight

PAGE = 24  # decisions

# Losses in the chance of winning. See docs/figures.md for how they were set.
MISTAKE = 0.02
BLUNDER = 0.08

_DIGITS = 4


class Review:
    def __init__(self, content: bytes) -> None:
        """Raises `RecordError` for a record that cannot be read or played."""
        record = read_record(content)
        replay = Replay(record)
        self._players = record.heading.players
        self._made = list(replay)
        # What was dealt or drawn just before each decision, and the number of the deal.
        reports = [replay.opening, *(made.report for made in self._made)]
        self._before = [report.entries for report in reports]
        dealt = (sum(isinstance(entry, Deal) for entry in each) for each in self._before)
        self._deals = list(accumulate(dealt))
        self.pages = max(1, ceil(len(self._made) / PAGE))

    def page(self, page: int) -> ReviewPage:
        if page >= self.pages:
            raise TockError("This review has only {pages} pages.", pages=self.pages)
        numbers = range(len(self._made))[page * PAGE : (page + 1) * PAGE]
        decisions = (self._decision(number, self._made[number].choice) for number in numbers)
        lucks = (self._luck(number, entry) for number in numbers for entry in self._before[number])
        return ReviewPage(self.pages, tuple(decisions), tuple(filter(None, lucks)))

    def retry(self, retry: Retry) -> ReviewPage:
        """A page of the one decision, as if that move had been made."""
        if retry.number >= len(self._made):
            raise TockError("This game has no decision {number}.", number=retry.number)
        choice = referee.check(self._made[retry.number].sight, parse_move(retry.move))
        return ReviewPage(1, (self._decision(retry.number, choice, detailed=True),), ())

    def _decision(self, number: int, choice: Choice, *, detailed: bool = False) -> Decision:
        made = self._made[number]
        sight = made.sight
        judged = judge(sight, Random(0), also=choice)
        best, played = judged[0], next(each for each in judged if each.choice == choice)
        loss = round(best.chance - played.chance, _DIGITS)
        better = best.choice if loss else choice
        mistake = is_mistake(sight, choice, better, loss)
        return Decision(
            number=number,
            deal=self._deals[number],
            seat=sight.seat,
            move=spell(sight, choice),
            best=spell(sight, better),
            chance=round(played.chance, _DIGITS),
            loss=loss,
            forced=is_forced(sight),
            stand_in="bot" in made.help or made.player != self._players[sight.seat],
            hinted="hint" in made.help,
            mistake=mistake,
            blunder=mistake and loss >= BLUNDER,
            detail=self._detail(sight, choice, better) if mistake or detailed else None,
        )

    def _detail(self, sight: Sight, played: Choice, best: Choice) -> Detail:
        engine, position = sight.engine, sight.position
        names = {seat: player.name for seat, player in self._players.items()}
        return Detail(
            kind=sight.decision,
            reason=reason_for(sight, best, [played]).told(names),
            position=engine.rules.format_position(position),
            hand=tuple(in_order(sight.hand)),
            hand_sizes=dict(zip(engine.rules.seats, sight.hand_sizes, strict=True)),
            discards=sight.discards,
            given=sight.given,
            parts=describe_all(engine, position, played),
            best_parts=describe_all(engine, position, best),
        )

    def _luck(self, number: int, entry: Entry) -> Luck | None:
        table = self._made[number].sight
        if isinstance(entry, Deal):
            teams = luck(table, entry.hands)
        elif isinstance(entry, Draw):
            drawer = self._made[number - 1]
            held = list(drawer.sight.hand)
            held.remove(drawer.choice.card)
            teams = luck(table, {entry.seat: [entry.card]}, held)
        else:
            return None
        return Luck(self._deals[number], tuple(round(each, _DIGITS) for each in teams))


def is_mistake(sight: Sight, played: Choice, best: Choice, loss: float) -> bool:
    """The coach scolds nothing that it cannot explain."""
    unexplained = (*EMPTY_REASONS, "either_order")
    return loss >= MISTAKE and reason_for(sight, best, [played]).code not in unexplained


@lru_cache(maxsize=2)
def review_of(content: bytes) -> Review:
    """A worker is asked for many pages of one record."""
    return Review(content)


def page_of(content: bytes, which: int | Retry) -> ReviewPage | Failure:
    """An error is returned, since it has to cross from one process to another."""
    try:
        review = review_of(content)
        return review.retry(which) if isinstance(which, Retry) else review.page(which)
    except TockError as error:
        return Failure.of(error)
