"""Stepping through a record. Both consoles drive this."""

from collections.abc import Callable

from msgspec.structs import replace

from tock_client.history.timeline import Moment, moments
from tock_client.play.views import view_of_game
from tock_client.words.language import _
from tock_client.words.lines import Line
from tock_client.words.narrator import Narrator, told_apart
from tock_protocol.cards import in_order
from tock_protocol.messages import events
from tock_protocol.messages.update import View
from tock_protocol.record.model import Deal, Discard, Draw, Fold, Give, Record, RecordError


class Replay:
    def __init__(self, record: Record, *, spoken: bool) -> None:
        self.record = record
        self.heading = heading = record.heading
        self.moments = moments(record)
        if not self.moments:
            raise RecordError("This record holds no move.")
        self.place = 0
        self.seat = heading.you or heading.resolved.seats[0]
        self.open_hands = heading.you is None
        names = told_apart({seat: player.name for seat, player in heading.players.items()})
        self.narrator = Narrator(heading.resolved, names, None, spoken)

    @property
    def moment(self) -> Moment:
        return self.moments[self.place]

    @property
    def at_end(self) -> bool:
        return self.place == len(self.moments) - 1

    def step(self, change: int) -> None:
        self.place = min(max(self.place + change, 0), len(self.moments) - 1)

    def to_deal(self, direction: int) -> None:
        self._seek(direction, lambda moment: isinstance(moment.entry, Deal))

    def to_capture(self) -> None:
        self._seek(1, lambda moment: bool(moment.victims))

    def next_seat(self) -> None:
        seats = self.heading.resolved.seats
        self.seat = seats[(seats.index(self.seat) + 1) % len(seats)]

    def _seek(self, direction: int, wanted: Callable[[Moment], bool]) -> None:
        self.step(direction)
        while 0 < self.place < len(self.moments) - 1 and not wanted(self.moment):
            self.step(direction)

    def view(self) -> View:
        """The present moment, as the chosen seat saw it."""
        heading, moment, rules = self.heading, self.moment, self.heading.resolved
        hand = in_order(moment.hands[self.seat])
        return replace(
            view_of_game(heading.rules, rules, heading.players, self.seat, moment.position, hand),
            hand_sizes={seat: len(hand) for seat, hand in moment.hands.items()},
            dealer=moment.dealer,
            turn=getattr(moment.entry, "seat", None),
            name=heading.table,
            deal=moment.deal,
        )

    def hand(self, seat: str, place: int) -> Line:
        narrator = self.narrator
        name, cards = narrator.name(seat), narrator.cards(in_order(self.moments[place].hands[seat]))
        text = f"{name} {_('holds {cards}', cards=cards) if narrator.spoken else cards}"
        return Line(text, lead=len(name), lead_style=f"side-{seat}", hang=2)

    def told(self, place: int) -> Line:
        moment, narrator = self.moments[place], self.narrator
        event: events.Event | None = moment.played
        match moment.entry:
            case Deal(dealer):
                event = events.Dealt(dealer, 0, moment.deal)
            case Discard(seat, card):
                event = events.Discarded(seat, card)
            case Fold(seat):
                event = events.Folded(seat, tuple(in_order(self.moments[place - 1].hands[seat])))
            case Draw(seat, card):
                return narrator.turn(seat, _("draws {card}", card=self._if_seen(card, seat)))
            case Give(seat, card):
                receiver = narrator.rules.receiver(seat)
                gift = self._if_seen(card, seat, receiver)
                return narrator.turn(
                    seat, _("gives {card} to {player}", card=gift, player=narrator.name(receiver))
                )
        return (event and narrator.event(event)) or Line()

    def _if_seen(self, card: str, *seats: str) -> str:
        return self.narrator.card(card) if self.open_hands or self.seat in seats else _("a card")
