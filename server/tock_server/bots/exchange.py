"""Which card to give: the one that would do the teammate most good, and the giver least."""

from tock_protocol.board import Position
from tock_server.bots.deck import Hand, without
from tock_server.bots.outlook import EXTRA_TURN, LOST_TURN, Outlook

# Times the points that a card could gain at once.
USE_TO_RECEIVER = 0.87
USE_TO_GIVER = 1.2
# Besides, for a card that starts a pawn.
START_TO_RECEIVER = 12.0
START_TO_GIVER = 40.0
# A backward card goes well with a start.
BACKWARD_TO_GIVER = 16.0
# Times the giver's loss, for a card that it has two of: one for each player is better still.
DUPLICATE = -0.3


class Exchange:
    def __init__(self, outlook: Outlook, position: Position, giver: int, receiver: int) -> None:
        self._outlook, self._position = outlook, position
        self._giver, self._receiver = giver, receiver
        self._uses: dict[tuple[str, int], float] = {}

    def merits(self, hand: Hand) -> dict[str, float]:
        """What giving each kind of card in this hand would gain the team."""
        return {kind: self._gain(kind) - self._loss(kind, without(hand, kind)) for kind in hand}

    def _gain(self, kind: str) -> float:
        gain = USE_TO_RECEIVER * self._use(kind, self._receiver)
        starts = kind in self._outlook.deck.starting and self._can_start(self._receiver)
        return gain + START_TO_RECEIVER * starts

    def _loss(self, kind: str, kept: Hand) -> float:
        deck = self._outlook.deck
        loss = USE_TO_GIVER * self._use(kind, self._giver)
        starts, keeps_a_start = kind in deck.starting, not deck.starting.isdisjoint(kept)
        if self._can_start(self._giver):
            loss += START_TO_GIVER * starts
            loss += BACKWARD_TO_GIVER * (kind in deck.backing and keeps_a_start)
        duplicate = kind in kept or (starts and keeps_a_start)
        return loss * DUPLICATE if duplicate and loss > 0 else loss

    def _can_start(self, player: int) -> bool:
        movable = self._outlook.engine.teams.movable(self._position, player)
        return any(self._outlook.footings[c].of(self._position).in_camp for c in movable)

    def _use(self, kind: str, player: int) -> float:
        if (kind, player) not in self._uses:
            outlook, position = self._outlook, self._position
            moves = outlook.engine.moves(position, player, kind)
            now = outlook.lead(position)
            use, card = max(map(outlook.lead, moves), default=now) - now, outlook.engine.cards[kind]
            if moves:
                use += EXTRA_TURN * card.again + LOST_TURN * card.skips
            self._uses[kind, player] = max(use, LOST_TURN) if card.stops else use
        return self._uses[kind, player]
