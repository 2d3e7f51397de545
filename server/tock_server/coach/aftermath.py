"""What is true after a choice, for it and against it, as the board then stands."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from tock_protocol.board import COLOUR_OF, PAWNS, Position
from tock_server.bots.planning import LATER
from tock_server.coach.facts import Fact, fact
from tock_server.coach.inquiry import Inquiry
from tock_server.coach.prospects import gain, in_range, prospects, saves_lap
from tock_server.coach.risks import captures, swaps
from tock_server.game.narration import describe_all
from tock_server.game.routes import Part
from tock_server.game.sight import Choice

# For holding a card, by its effect.
_KEPT = {
    "start": ("keeps_start", 12),
    "swap": ("keeps_swap", 14),
    "swap any": ("keeps_swap", 14),
    "split": ("keeps_split", 8),
    "split sweep": ("keeps_split", 10),
    "sweep": ("keeps_sweep", 5),
    "backward": ("keeps_backward", 3),
}
_SHORT = 3  # a count that can move a pawn within its home
_MOVES_AHEAD = 3
_FOLLOWED = 6  # how many of the best moves are followed further, at each turn


class Aftermath:
    def __init__(self, inquiry: Inquiry, choice: Choice) -> None:
        self.sight = sight = inquiry.sight
        self.choice, self._inquiry = choice, inquiry
        self._engine, self._board = sight.engine, sight.engine.board
        self._after = choice.after if choice.parts else sight.position
        self._rest = list(sight.hand)
        self._rest.remove(choice.card)
        self._parts = describe_all(sight.engine, sight.position, choice)

    def feats(self) -> Iterator[Fact]:
        """What anyone at the table would notice."""
        sight, choice = self.sight, self.choice
        if not choice.parts:
            return
        if self._engine.teams.has_won(choice.after, sight.colour):
            yield fact("wins", 1000)
        yield from self._feats(sight.position, choice.after, choice.parts)
        card = self._engine.cards[choice.card]
        if card.again:
            yield fact("plays_again", 10)
        if card.skips or choice.parts[0].kind == "stop":
            players = self._engine.teams.colours
            place = players.index(sight.colour) + 1
            holding = [p for p in players[place:] + players[: place - 1] if self._cards(p)]
            if holding and holding[0] in self._inquiry.opponents and not card.again:
                yield fact("stops", 12, holding[0])

    def evident(self) -> Iterator[Fact]:
        """The merits that take no search."""
        yield from self.feats()
        yield from self._of_the_move()
        yield from self._of_the_hand()

    def merits(self) -> Iterator[Fact]:
        yield from self.evident()
        if self.sight.decision == "give":
            yield from self._for_partner()
        yield from self._of_the_pawns()
        yield from self._ahead()
        yield from self._with_the_gift()

    def harms(self) -> Iterator[Fact]:
        """The faults that take no search. Each is worded as the merit of a move without it."""
        board, inquiry = self._board, self._inquiry
        for colour, square in self._victims():
            if colour in inquiry.team:
                yield fact("spares", max(30, self._lost(colour)), colour, square)
        for part in self.own_parts():
            if gain(self._engine, part) < -self._engine.rules.squares:
                points = max(15, self._lost(part.colour))
                yield fact("keeps_ground", points, square=self._at(part.source))
        for colour in self._held_up():
            if colour in inquiry.team:
                yield fact("clears_way", 9, colour)
        for mate in inquiry.team:
            home = [cell for cell in board.cells_of(self._after, mate) if cell in board.home[mate]]
            if board.home[mate][0] in home and len(home) < PAWNS:
                yield fact("door_open", 12, square=self._at(board.home[mate][0]))

    def stuck(self) -> Iterator[Fact]:
        for card in self._rest:
            if not self._has_good_move(self.sight.colour, card):
                yield fact("not_stuck", 6, card=card)

    def risks(self) -> list[Fact]:
        inquiry, after = self._inquiry, self._after
        return [*captures(inquiry, after, last_card=not self._rest), *swaps(inquiry, after)]

    def ground_for(self, player: int) -> int:
        """The most that this choice's card could gain the team now, in that player's hand."""
        position = self.sight.position
        moves = self._inquiry.moves(position, player, self.choice.card)
        return max([0, *(self._ground(after) - self._ground(position) for after in moves)])

    def own_parts(self) -> list[Part]:
        """Those of the team's pawns, less any that a later part takes."""
        return [p for p in self.choice.parts if p.colour in self._inquiry.team and self._stands(p)]

    def goes_to(self, square: str | None) -> str | None:
        """Where the team's pawn on that square is moved, if it is."""
        moved = {self._at(part.source): self._at(part.target) for part in self.own_parts()}
        return moved.get(square or "")

    def _feats(self, before: Position, after: Position, parts: tuple[Part, ...]) -> Iterator[Fact]:
        board, inquiry = self._board, self._inquiry
        points = inquiry.lead(after) - inquiry.lead(before)
        for opponent in inquiry.opponents:
            if board.count(after, opponent) < board.count(before, opponent):
                yield fact("takes", inquiry.theirs(before) - inquiry.theirs(after), opponent)
        for part in (part for part in parts if part.colour in inquiry.team):
            if part.comes_home:
                yield fact("comes_home", 45)
            elif part.kind == "start":
                yield fact("starts", 35)
            elif saves_lap(self._engine, part):
                yield fact("saves_lap", 30)
            elif part.source in board.home[part.colour]:
                yield fact("fills_home", 9)
        if parts[0].kind == "swap" and points > 0 and self._ground(after) > self._ground(before):
            yield fact("swaps_ahead", points)

    def _for_partner(self) -> Iterator[Fact]:
        position, partner, card = self.sight.position, self._inquiry.receiver, self.choice.card
        for after, parts in self._best(position, partner, card):
            for points, why in self._gains(position, after, parts):
                yield fact(f"partner_{why.code}", points, partner, why.square, odds=why.odds)
        if self._has_good_move(partner, card):
            yield fact("partner_plays", 4, partner)

    def _of_the_move(self) -> Iterator[Fact]:
        board, inquiry = self._board, self._inquiry
        for colour, square in self._victims():
            if colour in inquiry.opponents:
                yield fact("takes_further", 0.9 * self._lost(colour), square=square)
        for part in self.choice.parts:
            home = board.home[part.colour]
            deeper = range(part.target + 1, home.stop)
            if part.target in home and all(board.colour_at(self._after, c) for c in deeper):
                yield fact("goes_deep", 10)
            back = [(part.target, part.source)] if part.kind == "swap" else []
            for source, target in [(part.source, part.target), *back]:
                colour = board.colour_at(self.sight.position, source)
                if colour in inquiry.opponents:
                    headway = board.headway[colour]
                    if headway[source] - headway[target] > len(board.track) / 2:
                        yield fact("sets_back", self._lost(colour), colour, self._at(source))

    def _of_the_pawns(self) -> Iterator[Fact]:
        yield from prospects(self._inquiry, self._after)
        start = self._engine.routes.protected_cell[self.sight.colour]
        if self._after & self._board.pawn[self.sight.colour][start]:
            yield fact("sheltered", 7, square=self._at(start))
            for colour in self._held_up():
                if colour in self._inquiry.opponents:
                    yield fact("holds_up", 12, colour, self._at(start))

    def _of_the_hand(self) -> Iterator[Fact]:
        deck, inquiry = self._inquiry.deck, self._inquiry
        movable = self._engine.teams.movable(self._after, self.sight.colour)
        in_camp = any(inquiry.footings[colour].of(self._after).in_camp for colour in movable)
        for card in self._rest:
            if deck.kind_of[card] == deck.kind_of[self.choice.card]:
                yield fact("twin", 10)
            for effect in deck.effects[deck.kind_of[card]]:
                if effect.kind in _KEPT and (in_camp or effect.kind != "start"):
                    yield fact(*_KEPT[effect.kind], card=card)
                elif effect.kind == "forward" and effect.steps <= _SHORT:
                    yield fact("keeps_short", 4 - effect.steps / 2, card=card)

    def _ahead(self) -> Iterator[Fact]:
        """What the rest of the hand could do, if nobody else moved."""
        lead, lines, sooner = self._inquiry.lead, [(self._after, self._rest)], set[str]()
        for turn in range(1, _MOVES_AHEAD + 1):
            onward, feats = [], list[tuple[str, Fact]]()
            for position, hand in lines:
                for place, card in enumerate(hand):
                    for after, parts in self._best(position, self.sight.colour, card):
                        onward.append((after, hand[:place] + hand[place + 1 :]))
                        if lead(after) > lead(position):
                            feats += product([card], self._gains(position, after, parts))
            for card, (points, why) in feats:
                told = partial(fact, colour=why.colour, square=why.square, odds=why.odds)
                if turn == 1:
                    yield told(f"next_{why.code}", LATER * points, card=card)
                elif why.code in {"comes_home", "takes", "lines_up"} - sooner:
                    yield told(f"later_{why.code}", LATER**turn * points, turns=turn)
            sooner |= {why.code for _, (_, why) in feats}
            lines = sorted(onward, key=lambda line: -lead(line[0]))[:_FOLLOWED]

    def _with_the_gift(self) -> Iterator[Fact]:
        """The one card of the teammate's that the player knows."""
        partner, gift, me = self._inquiry.receiver, self.sight.given, self.sight.colour
        for after, parts in self._best(self._after, partner, gift) if gift else ():
            for points, why in self._feats(self._after, after, parts):
                if why.code in ("comes_home", "takes"):
                    yield fact(f"gift_{why.code}", points, partner, card=gift)
            onward = (move for card in self._rest for move in self._best(after, me, card))
            homing = {part.source for _, then in onward for part in then if part.comes_home}
            if not homing.isdisjoint(part.target for part in parts):
                yield fact("gift_combines", 35, partner, card=gift)

    def _gains(self, before: Position, after: Position, parts: tuple[Part, ...]) -> Iterator[Fact]:
        """A move's feats, and the pawns that it puts one card away from home."""
        yield from self._feats(before, after, parts)
        colour, targets = parts[0].colour, [self._at(part.target) for part in parts]
        if colour in self._inquiry.team and self._inquiry.footings[colour].of(after).ways_in:
            for points, why in in_range(self._inquiry, after, colour):
                if why.square in targets:
                    yield Fact(points, why._replace(code="lines_up"))

    def _best(
        self, position: Position, player: int, card: str
    ) -> list[tuple[Position, tuple[Part, ...]]]:
        moves = self._inquiry.moves(position, player, card).items()
        return sorted(moves, key=lambda move: -self._inquiry.lead(move[0]))[:_FOLLOWED]

    def _has_good_move(self, player: int, card: str) -> bool:
        now = self._inquiry.lead(self._after)
        moves = self._inquiry.moves(self._after, player, card)
        return any(self._inquiry.lead(after) > now for after in moves)

    def _held_up(self) -> list[int]:
        """Those with cards left, and a pawn that some card would take past one's own start."""
        colour, deck = self.sight.colour, self._inquiry.deck
        guard = self._after & self._board.pawn[colour][self._engine.routes.protected_cell[colour]]
        return [
            other
            for cell, other in (self._board.pawns(self._after) if guard else ())
            if other != colour and self._cards(other)
            if any(
                part.kind == "forward" and part.gates & self._after == guard
                for kind in deck.effects
                for part in deck.ways(kind, other, cell)
            )
        ]

    def _victims(self) -> list[tuple[int, str]]:
        return [(COLOUR_OF[v.seat], v.square) for part in self._parts for v in part.victims]

    def _stands(self, part: Part) -> bool:
        there = self._board.cells_of(self._after, part.colour)
        return self._at(part.target) in map(self._at, there)

    def _cards(self, player: int) -> int:
        return self._inquiry.hand_sizes[player]

    def _at(self, cell: int) -> str:
        return self._board.squares[cell]

    def _lost(self, colour: int) -> float:
        footings = self._inquiry.footings[colour]
        return footings.worth(self.sight.position) - footings.worth(self._after)

    def _ground(self, position: Position) -> int:
        return sum(
            self._board.headway[colour][cell] * (1 if colour in self._inquiry.team else -1)
            for cell, colour in self._board.pawns(position)
        )
