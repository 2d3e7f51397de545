"""A record as a list of moments, each with all that was on the table then."""

from collections import Counter
from typing import NamedTuple

from tock_protocol.board import CAMP, SEAT_OF, Board
from tock_protocol.messages.events import Played
from tock_protocol.messages.fields import MovePart, Victim
from tock_protocol.moves import WrittenPart, parse_move
from tock_protocol.record.dealing import Hands
from tock_protocol.record.model import Deal, Entry, Play, Record, Shuffle
from tock_protocol.rules.effects import MAX_COUNT
from tock_protocol.rules.model import Rules


class Moment(NamedTuple):
    entry: Entry
    played: Played | None  # the entry, if it moved pawns, as a server would have told it
    position: str
    hands: dict[str, tuple[str, ...]]
    deal: int
    dealer: str | None

    @property
    def victims(self) -> list[Victim]:
        return (
            [victim for part in self.played.parts for victim in part.victims] if self.played else []
        )


def moments(record: Record) -> list[Moment]:
    rules, position = record.heading.resolved, record.heading.opening
    hands, deals, dealer, timeline = Hands(rules), 0, None, []
    for entry in record.entries:
        hands.follow(entry)
        played = None
        if isinstance(entry, Deal):
            deals, dealer = deals + 1, entry.dealer
        elif isinstance(entry, Play):
            played, position = _retold(rules, position, entry), entry.position
        if not isinstance(entry, Shuffle):
            held = {seat: tuple(hand) for seat, hand in hands.held.items()}
            timeline.append(Moment(entry, played, position, held, deals, dealer))
    return timeline


def pawns_by_square(rules: Rules, position: str) -> dict[str, str]:
    board = rules.board
    pawns = board.pawns(rules.parse_position(position))
    return {board.squares[cell]: SEAT_OF[colour] for cell, colour in pawns}


def _retold(rules: Rules, position: str, play: Play) -> Played:
    """The victims are the pawns that are missing afterwards, so this takes no rules."""
    move = parse_move(play.move)
    before, after = pawns_by_square(rules, position), pawns_by_square(rules, play.position)
    started = [part.target[0] for part in move.parts if part.source == "camp"]
    missing = Counter([*before.values(), *started]) - Counter(after.values())
    sources, targets = {part.source for part in move.parts}, {part.target for part in move.parts}
    emptied = [square for square in before if square in targets or square not in after]
    victims = []
    for seat, count in missing.items():
        squares = [square for square in emptied if before[square] == seat and square not in sources]
        squares += [move.parts[-1].target] * count
        victims += [Victim(seat, square) for square in squares[:count]]

    def told(part: WrittenPart) -> MovePart:
        starts = part.source == "camp"
        kind, path = (
            ("swap", []) if part.swaps else ("start", []) if starts else _way(rules.board, part)
        )
        return MovePart(
            kind=kind,
            seat=part.target[0] if starts else before.get(part.source, play.seat),
            source=part.source,
            target=part.target,
            path=tuple(path),
            victims=tuple(victims) if part is move.parts[-1] else (),
            home=part.target[1] == "h" and part.source[1] != "h",
            other=before.get(part.target) if part.swaps else None,
            after=play.position,
        )

    return Played(play.seat, move.card, play.move, tuple(map(told, move.parts)), play.position)


def _way(board: Board, part: WrittenPart) -> tuple[str, list[str]]:
    """No count reaches half way round, so two squares tell which way a pawn went."""
    source, target = part.source, part.target
    outside = f"{target[0]}{board.shape.entrance_square}" if target[1] == "h" else target
    inside = (
        [f"{target[:2]}{depth}" for depth in range(1, int(target[2]) + 1)]
        if target[1] == "h"
        else []
    )
    places = [board.place.get(board.cells.get(square, CAMP)) for square in (source, outside)]
    if places[0] is None or places[1] is None:
        return "forward", [square for square in inside if square > source]
    length = len(board.track)
    ahead = (places[1] - places[0]) % length
    steps = range(1, ahead + 1) if ahead <= MAX_COUNT else range(-1, ahead - length - 1, -1)
    track = [board.squares[board.track[(places[0] + step) % length]] for step in steps]
    return "forward" if ahead <= MAX_COUNT else "backward", track + inside
