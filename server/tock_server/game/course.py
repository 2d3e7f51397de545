"""The course of a game: deals, the exchange, turns and the end.

A `Game` trusts the choices that it is given; `referee` checks those that come as text.
"""

from collections.abc import Callable
from typing import Self, TypeAlias

from msgspec import Struct

from tock_protocol.board import COLOUR_OF, Position
from tock_protocol.cards import in_order
from tock_protocol.record.model import Deal, Draw, Entry, Shuffle
from tock_server.game.engine import Engine
from tock_server.game.sight import Choice, Sight

MAX_TURNS_WITHOUT_HOMECOMING = 2000

Shuffler: TypeAlias = Callable[[list[str]], None]


class Snapshot(Struct, frozen=True):
    """A game between two moves. The store keeps these, so fields may only be added."""

    position: str
    hands: dict[str, tuple[str, ...]]
    stock: tuple[str, ...]
    discards: tuple[str, ...]
    dealer: str
    deals: int
    turn: str | None
    givers: tuple[str, ...]
    given: dict[str, str]
    received: dict[str, str]
    skip: bool
    skipped: bool
    idle_turns: int
    winners: tuple[str, ...] | None


class Game:
    def __init__(self, engine: Engine, shuffle: Shuffler, dealer: str) -> None:
        """An empty table. `begin` deals."""
        self.engine = engine
        self.rules = rules = engine.rules
        self.position: Position = engine.opening_position()
        self.hands: dict[str, list[str]] = {seat: [] for seat in rules.seats}
        self.stock: list[str] = []
        self.discards: list[str] = []
        self.dealer = dealer
        self.deals = 0
        self.turn: str | None = None
        self.givers: list[str] = []  # who has yet to give a card
        self.given: dict[str, str] = {}  # by giver, until the teammate lays such a card down
        # The card last given to or drawn by each seat, until it lays one down.
        self.received: dict[str, str] = {}
        self.skip = False  # whether the next player will have to discard
        self.skipped = False  # whether this one has to
        self.idle_turns = 0
        self.winners: tuple[str, ...] | None = None
        # As `Sight` has them. Counting the hands for each sight would add 8% to a turn.
        self._hand_sizes = [0] * len(rules.seats)
        self._place = {seat: place for place, seat in enumerate(rules.seats)}
        self._shuffle = shuffle
        # From the next seat, round to the seat itself.
        self._after = {s: rules.seats[n:] + rules.seats[:n] for n, s in enumerate(rules.seats, 1)}
        self._team = {seat: rules.team_of(seat) for seat in rules.seats}
        self._giver = {rules.receiver(seat): seat for seat in rules.seats}
        self._draws, self._exchanges = "draw" in rules.settings, rules.exchanges

    @classmethod
    def restore(cls, engine: Engine, shuffle: Shuffler, saved: Snapshot) -> Self:
        game = cls(engine, shuffle, saved.dealer)
        game.position = engine.rules.parse_position(saved.position)
        game.hands = {seat: list(saved.hands[seat]) for seat in engine.rules.seats}
        full = max(map(len, game.hands.values()))
        game._hand_sizes = [full if saved.givers else len(hand) for hand in game.hands.values()]
        game.stock, game.discards = list(saved.stock), list(saved.discards)
        game.deals, game.turn, game.winners = saved.deals, saved.turn, saved.winners
        game.givers = list(saved.givers)
        game.given, game.received = dict(saved.given), dict(saved.received)
        game.skip, game.skipped, game.idle_turns = saved.skip, saved.skipped, saved.idle_turns
        return game

    def snapshot(self) -> Snapshot:
        return Snapshot(
            position=self.rules.format_position(self.position),
            hands={seat: tuple(hand) for seat, hand in self.hands.items()},
            stock=tuple(self.stock),
            discards=tuple(self.discards),
            dealer=self.dealer,
            deals=self.deals,
            turn=self.turn,
            givers=tuple(self.givers),
            given=dict(self.given),
            received=dict(self.received),
            skip=self.skip,
            skipped=self.skipped,
            idle_turns=self.idle_turns,
            winners=self.winners,
        )

    def begin(self) -> list[Entry]:
        return self._deal_afresh(self.rules.deal[0])

    def sight(self, seat: str) -> Sight:
        """What a seat that has to decide knows."""
        return Sight(
            self.engine,
            seat,
            COLOUR_OF[seat],
            self.position,
            tuple(self.hands[seat]),
            tuple(self._hand_sizes),
            tuple(self.discards),
            self.given.get(seat),
            "give" if self.givers else "discard" if self.skipped else None,
        )

    def make(self, seat: str, choice: Choice) -> list[Entry]:
        """Carry out a legal choice. Returns the shuffles, deals and draws that follow it."""
        card, parts = choice.card, choice.parts
        if self.givers:
            self._give(seat, card)
            return []
        if card:
            self._lay_down(seat, card)
        else:
            # In the order that they were held, the last card would be the partner's gift.
            for held in in_order(self.hands[seat]):
                self._lay_down(seat, held)
        self.idle_turns += 1
        again = False
        if parts:
            self.position = choice.after
            for part in parts:
                if part.comes_home:
                    self.idle_turns = 0
            played = self.engine.cards[card]
            again = played.again
            if played.skips or (played.stops and parts[0].kind == "stop"):
                self.skip = True
        if not self.idle_turns and self.engine.teams.has_won(self.position, COLOUR_OF[seat]):
            return self._end(self._team[seat])
        if self.idle_turns >= MAX_TURNS_WITHOUT_HOMECOMING:
            return self._end(())
        if again:
            return self._draw(seat)
        return self._draw(seat) + self._pass_turn(seat) if self._draws else self._pass_turn(seat)

    def _give(self, seat: str, card: str) -> None:
        self.hands[seat].remove(card)
        self.givers.remove(seat)
        self.given[seat] = card
        team = self._team[seat]
        if all(map(self.given.__contains__, team)):
            for mate in team:
                self._receive(mate, self.given[self._giver[mate]])
        if not self.givers:
            self.turn = self._after[self.dealer][0]

    def _receive(self, seat: str, card: str) -> None:
        self.hands[seat].append(card)
        self.received[seat] = card

    def _lay_down(self, seat: str, card: str) -> None:
        self.hands[seat].remove(card)
        self._hand_sizes[self._place[seat]] -= 1
        self.discards.append(card)
        if seat in self.received:
            del self.received[seat]
        giver = self._giver[seat]
        if giver in self.given and self.given[giver] == card:
            del self.given[giver]

    def _draw(self, seat: str) -> list[Entry]:
        refilled = not self.stock
        if refilled:
            self._restock(self.discards)
        self._receive(seat, card := self.stock.pop())
        self._hand_sizes[self._place[seat]] += 1
        return [Shuffle(), Draw(seat, card)] if refilled else [Draw(seat, card)]

    def _pass_turn(self, seat: str) -> list[Entry]:
        for following in self._after[seat]:
            if self.hands[following]:
                self.turn, self.skipped, self.skip = following, self.skip, False
                return []
        return self._deal_again()

    def _deal_again(self) -> list[Entry]:
        rules = self.rules
        if rules.deals:
            place = self.deals % len(rules.deals)
            count, round_ends = rules.deals[place], place == 0
        else:
            round_ends = not self._can_serve(rules.deal[1])
            count = rules.deal[0 if round_ends else 1]
        if round_ends or "dealer-each-deal" in rules.settings:
            self.dealer = self._after[self.dealer][0]
        if round_ends or not self._can_serve(count):
            return self._deal_afresh(count)
        return [self._deal(count)]

    def _can_serve(self, count: int) -> bool:
        return len(self.stock) >= count * len(self.hands)

    def _deal_afresh(self, count: int) -> list[Entry]:
        self._restock(self.rules.all_cards())
        return [Shuffle(), self._deal(count)]

    def _restock(self, cards: list[str]) -> None:
        self.stock, self.discards = cards, []
        self._shuffle(self.stock)

    def _deal(self, count: int) -> Deal:
        dealt = {}
        for seat in self.hands:
            self.hands[seat] = hand = self.stock[-count:]
            dealt[seat] = tuple(hand)
            del self.stock[-count:]
        self._hand_sizes = [count] * len(self.hands)
        self.deals += 1
        self.given, self.received = {}, {}
        self.skip = self.skipped = False
        self.givers = list(self.hands) if self._exchanges else []
        self.turn = None if self.givers else self._after[self.dealer][0]
        return Deal(self.dealer, dealt)

    def _end(self, winners: tuple[str, ...]) -> list[Entry]:
        self.winners, self.turn = winners, None
        return []
