"""Who holds which cards, as a record goes by. It takes no rule but who gives to whom."""

from tock_protocol.record.model import (
    Deal,
    Discard,
    Draw,
    Entry,
    Fold,
    Give,
    Play,
    RecordError,
)
from tock_protocol.rules.model import Rules
from tock_protocol.rules.resolve import MAX_HAND


class Hands:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.held: dict[str, list[str]] = {seat: [] for seat in rules.seats}
        self._gifts: dict[str, str] = {}  # by giver, until the whole team has given

    def follow(self, entry: Entry) -> None:
        match entry:
            case Deal(_, hands):
                if not hands and any(self.held.values()):
                    raise RecordError("A move is missing: this deal finds cards still in hand.")
                self.held = {seat: list(hands.get(seat, ())) for seat in self.held}
            case Draw(seat, card):
                if len(self.held[seat]) >= MAX_HAND:
                    raise RecordError("A move is missing: seat {seat} has a full hand.", seat=seat)
                self.held[seat].append(card)
            case Give(seat, card):
                self._give(seat, card)
            case Play(seat, move):
                self._take(seat, move.split()[0])
            case Discard(seat, card):
                self._take(seat, card)
            case Fold(seat):
                self.held[seat] = []

    def _give(self, seat: str, card: str) -> None:
        self._gifts[seat] = self._take(seat, card)
        if self._gifts.keys() >= set(team := self._rules.team_of(seat)):
            for giver in team:
                self.held[self._rules.receiver(giver)].append(self._gifts.pop(giver))

    def _take(self, seat: str, card: str) -> str:
        if card not in self.held[seat]:
            raise RecordError("Seat {seat} does not hold {card}.", seat=seat, card=card)
        self.held[seat].remove(card)
        return card
