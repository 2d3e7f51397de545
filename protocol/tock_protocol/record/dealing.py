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
    Shuffle,
)
from tock_protocol.rules.model import Rules


class Hands:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.held: dict[str, list[str]] = {seat: [] for seat in rules.seats}
        self.discards: list[str] = []

    def follow(self, entry: Entry) -> None:
        match entry:
            case Shuffle():
                self.discards = []
            case Deal(_, hands):
                self.held = {seat: list(hands.get(seat, ())) for seat in self.held}
            case Draw(seat, card):
                self.held[seat].append(card)
            case Give(seat, card):
                self.held[self._rules.receiver(seat)].append(self._take(seat, card))
            case Play(seat, move):
                self.discards.append(self._take(seat, move.split()[0]))
            case Discard(seat, card):
                self.discards.append(self._take(seat, card))
            case Fold(seat):
                self.discards += self.held[seat]
                self.held[seat] = []

    def _take(self, seat: str, card: str) -> str:
        if card not in self.held[seat]:
            raise RecordError("Seat {seat} does not hold {card}.", seat=seat, card=card)
        self.held[seat].remove(card)
        return card
