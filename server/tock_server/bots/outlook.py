"""How positions look from one seat: who leads, what is at risk and who is held up.

An `Outlook` serves one decision. It looks at a position in two halves, *ours* (the team's pawns)
and *theirs*, since most moves change one half only and the other is then already worked out.
"""

from math import exp

from tock_protocol.board import COLOUR_OF, Position, together
from tock_server.bots.deck import Unseen, deck_for
from tock_server.bots.footing import footings_for
from tock_server.game.sight import Choice, Sight

# What a point counts for, when it is not one's own.
TEAMMATE = 1.15
OPPONENTS = 1.3  # shared among the other teams, the leaders first
LEADER_FOCUS = 0.006  # how fast a team's share grows with its points
HELPED = 1.25  # a colour that a finished teammate moves too
VICTORY = 145.0

# A turn that a player loses to `stop` or `skip`, and one gained by `again`.
LOST_TURN = 10.0
EXTRA_TURN = 12.0

# A player who is out of this deal will have this many cards in the next...
NEXT_HAND = 4
# ...but the pawn may get away first.
NEXT_DEAL = 0.75

# A pawn on its start holds up those that are this close behind it.
HELD_UP_WITHIN = 10


class Outlook:
    def __init__(self, sight: Sight, *, remembers: bool, colour: int | None = None) -> None:
        """With `colour`, it stands in that teammate's place, but knows only what the seat does."""
        self.engine = engine = sight.engine
        self.colour = colour = colour or sight.colour
        self.deck = deck_for(engine)
        self.footings = footings_for(engine)
        self.team, self.opponents = engine.teams.team[colour], engine.teams.opponents[colour]
        self.receiver = COLOUR_OF[engine.rules.receiver(sight.seat)]
        self.draws = "draw" in engine.rules.settings
        self.may_discard = sight.may_discard

        remembered = (*sight.discards, *filter(None, [sight.given])) if remembers else ()
        self.unseen = Unseen(self.deck, sight.hand + remembered)
        self.hand_sizes = dict(zip(engine.teams.colours, sight.hand_sizes, strict=True))

        board, teams = engine.board, engine.teams
        # For each colour, the players whose cards move it.
        self._players = {
            moved: [p for p in teams.team[moved] if moved in teams.movable(sight.position, p)]
            for moved in teams.colours
        }
        self._weights = self._weigh(sight.position)
        self._our_pawns = together(board.all_of[mate] for mate in self.team)
        self._their_pawns = together(board.all_of[opponent] for opponent in self.opponents)
        # Not `functools.cache`: its cycles would leave all this to long garbage collections.
        self._ours: dict[Position, float] = {}
        self._theirs: dict[Position, float] = {}
        self._stakes: dict[Position, list[tuple[int, float]]] = {}
        self._threats: dict[Position, list[tuple[int, dict[int, int]]]] = {}
        self._chances: dict[tuple[int, int, int, bool], float] = {}
        self._on_own_start = board.pawn[colour][engine.routes.protected_cell[colour]]
        self._behind_own_start = board.on(range(board.start[colour])[-HELD_UP_WITHIN:])

    def ours(self, position: Position) -> float:
        half = position & self._our_pawns
        if half not in self._ours:
            self._ours[half] = self._points(half, self.team)
        return self._ours[half]

    def theirs(self, position: Position) -> float:
        half = position & self._their_pawns
        if half not in self._theirs:
            self._theirs[half] = self._points(half, self.opponents)
        return self._theirs[half]

    def lead(self, position: Position) -> float:
        return self.ours(position) - self.theirs(position)

    def worth(self, play: Choice) -> float:
        """The lead after a choice, with the turns that it gains or takes away."""
        points = self.lead(play.after)
        if play.parts:
            card = self.engine.cards[play.card]
            if card.again:
                points += EXTRA_TURN
            if card.skips or play.parts[0].kind == "stop":
                points += LOST_TURN * self._loser_of_turn()
        return points

    def _loser_of_turn(self) -> int:
        """1 if the next player with cards is an opponent, -1 if a friend, 0 if the deal ends."""
        colours = self.engine.teams.colours
        place = colours.index(self.colour) + 1
        for player in colours[place:] + colours[:place]:
            if self.cards_left(player, player == self.colour) > 0:
                return 1 if player in self.opponents else -1
        return 0

    def cards_left(self, player: int, turns: int) -> int:
        """How many cards a player will hold after so many rounds."""
        return self.hand_sizes[player] - (0 if self.draws else turns)

    def risk(self, position: Position, turns: int = 0, *, stays: bool = True) -> float:
        """The points that the team may expect to lose to captures, so many rounds from now.

        `stays` is for pawns that may still be there when the cards are next dealt.
        """
        risk = 0.0
        if stakes := self._stakes_in(position):
            threats = self._threats_in(position)
            for cell, stake in stakes:
                safe = 1.0
                for opponent, reach in threats:
                    if cell in reach:
                        safe *= 1 - self._chance(opponent, reach[cell], turns, stays)
                risk += stake * (1 - safe)
        return risk

    def held_up(self, position: Position, turns: int = 0) -> int:
        """The opponents' pawns close behind one's own on its start, less the teammates'."""
        if not position & self._on_own_start:
            return 0
        return sum(
            1 if other in self.opponents else -1
            for _, other in self.engine.board.pawns(position & self._behind_own_start)
            if other != self.colour and self.cards_left(other, turns) > 0
        )

    def _weigh(self, position: Position) -> dict[int, float]:
        teams = self.engine.teams
        pull = {
            team: exp(LEADER_FOCUS * sum(self.footings[mate].worth(position) for mate in team))
            for team in dict.fromkeys(teams.team[opponent] for opponent in self.opponents)
        }
        weights = {c: OPPONENTS * pull[teams.team[c]] / sum(pull.values()) for c in self.opponents}
        weights |= {c: 1 if self.colour in self._players[c] else TEAMMATE for c in self.team}
        return {c: w * (HELPED if len(self._players[c]) > 1 else 1) for c, w in weights.items()}

    def _points(self, half: Position, colours: tuple[int, ...]) -> float:
        points, has_won = 0.0, self.engine.teams.has_won
        for colour in colours:
            points += self._weights[colour] * self.footings[colour].worth(half)
        for colour in colours:
            if has_won(half, colour):
                return points + VICTORY
        return points

    def _stakes_in(self, position: Position) -> list[tuple[int, float]]:
        half = position & self._our_pawns
        if half not in self._stakes:
            self._stakes[half] = [
                (cell, stake * self._weights[mate])
                for mate in self.team
                for cell, stake in self.footings[mate].stakes(half)
            ]
        return self._stakes[half]

    def _threats_in(self, position: Position) -> list[tuple[int, dict[int, int]]]:
        half = position & self._their_pawns
        if half not in self._threats:
            self._threats[half] = [(c, self.footings[c].of(half).reach) for c in self.opponents]
        return self._threats[half]

    def _chance(self, *threat: *tuple[int, int, int, bool]) -> float:
        if threat not in self._chances:
            self._chances[threat] = self._work_out_chance(*threat)
        return self._chances[threat]

    def _work_out_chance(self, opponent: int, kinds: int, turns: int, stays: bool) -> float:
        cards = sum(max(0, self.cards_left(player, turns)) for player in self._players[opponent])
        if cards:
            return self.unseen.holds(kinds, cards)
        return NEXT_DEAL * (1 - (1 - self.deck.share(kinds)) ** NEXT_HAND) if stays else 0
