"""One step at a table, made on a copy of its state.

The table takes the copy only once it is stored, so a refusal or a full disk changes nothing.
"""

import secrets
from datetime import UTC, datetime
from itertools import count

from msgspec.structs import replace

from tock_protocol.messages import DEFAULT_LEVEL, events
from tock_protocol.messages.replies import Refusal
from tock_protocol.record.model import Heading, Player
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.resolve import resolve
from tock_server import limits
from tock_server.bots import BOTS
from tock_server.game import referee
from tock_server.game.course import Game, Shuffler
from tock_server.game.engine import engine_for
from tock_server.game.sight import Choice, Sight
from tock_server.tables.presence import Link, Presence
from tock_server.tables.services import Dice
from tock_server.tables.state import Change, GameInfo, Occupant, TableState


class Draft:
    def __init__(self, stored: TableState, dice: Dice, shuffle: Shuffler) -> None:
        self._stored = stored
        self._dice = dice
        self._shuffle = shuffle
        self.state = replace(
            stored,
            seats=dict(stored.seats),
            spectators=dict(stored.spectators),
            prompts=dict(stored.prompts),
        )
        self.events: list[events.Event] = []
        self.game: Game | None = None  # as this step leaves it, if it has moved on
        self._history = referee.Report([], [])  # what the game itself has done
        self.closed = False
        self.links: dict[str, Link] = {}  # of those who come to the table by this step
        self.leaving_by_choice: set[str] = set()
        self.stand_ins: dict[str, str] = {}  # the level that is to stand in at once, by player

    @property
    def is_plain_move(self) -> bool:
        """Whether only the pawns and the cards have changed."""
        return self.state.moves > self._stored.moves and self.state.stage == "playing"

    def change(self) -> Change:
        state = self.state
        state.seq += 1
        self._issue_prompts()
        if self.is_plain_move:
            return Change(state, *self._history)
        before, after = self._stored.members(), state.members()
        if state.owner not in after:
            state.owner = next(iter(state.seat_by_player()), None)
        ended = state.stage == "over" and self.game is not None
        return Change(
            state,
            *self._history,
            arrived=after - before,
            departed=before - after,
            finished=self._heading() if ended else None,
            erased=not after and state.stage != "playing",
        )

    # Seats

    def sit(self, player: str, name: str, wanted: str | None) -> str:
        present = self.state.seat_by_player().get(player)
        if present and wanted in (None, present):
            raise Refusal("not_allowed", "You already have a seat at this table.")
        seat = self._free_seat(wanted)
        if present:
            self._only_in_lobby()
            name = self.state.seats.pop(present).name
        name = self.state.spectators.pop(player, name)
        self._seat(seat, Occupant(name, player))
        self.state.owner = self.state.owner or player
        return seat

    def watch(self, player: str, name: str) -> None:
        if seat := self.state.seat_by_player().get(player):
            self._only_in_lobby()
            self.vacate(seat)
        self.state.spectators[player] = name
        self.events.append(events.Watching(name))

    def make_room_to_watch(self, player: str, presence: Presence) -> None:
        spectators, most = self.state.spectators, limits.SPECTATORS
        if len(spectators) >= most and player not in spectators:
            if not (absent := [other for other in spectators if other not in presence.links]):
                raise Refusal(
                    "limit", "This table has its limit of {limit} spectators.", limit=most
                )
            self.leave(absent[0])

    def leave(self, player: str) -> None:
        self.leaving_by_choice.add(player)
        if seat := self.state.seat_by_player().get(player):
            self.vacate(seat)
        else:
            self.events.append(events.Left(None, self.state.spectators.pop(player)))

    def rename(self, player: str, name: str) -> None:
        self._only_in_lobby()
        if seat := self.state.seat_by_player().get(player):
            self._seat(seat, Occupant(name, player))
        else:
            self.watch(player, name)

    def add_bot(self, wanted: str | None, level: str | None) -> str:
        level = _known_level(level)
        seat = self._free_seat(wanted)
        names = {taken.name for taken in self.state.seats.values()}
        name = next(name for number in count(1) if (name := f"Bot {number}") not in names)
        self._seat(seat, Occupant(name, bot=level))
        return seat

    def stand_in(self, seat: str, player: str, level: str | None) -> None:
        self.stand_ins[player] = _known_level(level)
        self.events.append(events.StoodIn(seat))

    def vacate(self, seat: str) -> None:
        """In a game, a bot takes the seat over, with its cards and its open prompt."""
        self._unseat(seat)
        if self.state.stage == "playing":
            self.add_bot(seat, None)
            if not self.state.seat_by_player():
                self.pause(seat, False)  # nobody is left who could

    def give_seat(self, seat: str, spectator: str) -> None:
        if seat in self.state.seats:
            self._unseat(seat)
        self.sit(spectator, self.state.spectators[spectator], seat)

    def _seat(self, seat: str, occupant: Occupant) -> None:
        self.state.seats[seat] = occupant
        self.events.append(events.Joined(seat, occupant.name))

    def _unseat(self, seat: str) -> None:
        if referee.seat_in_play(self.state.resolved, seat) not in self.state.seats:
            raise Refusal("not_allowed", "Seat {seat} is already free.", seat=seat)
        self.events.append(events.Left(seat, self.state.seats.pop(seat).name))

    def _free_seats(self) -> list[str]:
        return [seat for seat in self.state.resolved.seats if seat not in self.state.seats]

    def _free_seat(self, wanted: str | None) -> str:
        free = self._free_seats()
        if wanted and referee.seat_in_play(self.state.resolved, wanted) not in free:
            raise Refusal("seat_taken", "Seat {seat} is taken.", seat=wanted)
        if not free:
            raise Refusal("table_full", "Every seat at this table is taken.")
        return wanted or free[0]

    # The table

    def configure(self, rules: RuleSet | None, name: str | None, hints: bool | None) -> None:
        if rules is not None:
            self._change_rules(rules)
        self.state.name = name or self.state.name
        self.state.hints = self.state.hints if hints is None else hints
        self.events.append(events.Configured())

    def _change_rules(self, rules: RuleSet) -> None:
        """People keep their seats where the new board has them. Bots make room."""
        self._only_in_lobby()
        state, seats = self.state, self.state.seats
        state.rules, state.resolved, state.seats = rules, resolve(rules), {}
        if len(people := [seat for seat in seats if seats[seat].player]) > rules.players:
            raise Refusal(
                "not_allowed",
                "{people} people are seated, and these rules seat {players}.",
                people=len(people),
                players=rules.players,
            )
        state.seats |= {seat: seats[seat] for seat in people if seat in state.resolved.seats}
        for seat in people:
            if seat not in state.resolved.seats:
                self._seat(self._free_seat(None), seats[seat])
        state.seats |= {seat: seats[seat] for seat in self._free_seats() if seat in seats}

    def reopen(self) -> None:
        if self.state.stage != "over":
            raise Refusal("not_allowed", "That can only be done once the game is over.")
        self.state.game = self.state.snapshot = None
        self.events.append(events.Reopened())

    def close(self, owner: str) -> None:
        self.leaving_by_choice.add(owner)
        self.state.seats, self.state.spectators, self.state.snapshot = {}, {}, None
        self.closed = True

    def _only_in_lobby(self) -> None:
        if self.state.stage != "lobby":
            raise Refusal("not_allowed", "That can only be done before the game starts.")

    # The game

    def start(self, dealer: str | None, level: str | None) -> None:
        state, level = self.state, _known_level(level)
        if state.stage == "playing":
            raise Refusal("not_allowed", "The game has already started.")
        for seat in self._free_seats():
            self.add_bot(seat, level)
        dealer = dealer or self._dice(f"dealer {state.moves}").choice(state.resolved.seats)
        dealer = referee.seat_in_play(state.resolved, dealer)
        game = Game(engine_for(state.resolved), self._shuffle, dealer)
        opening = state.resolved.format_position(game.position)
        state.game = GameInfo(
            secrets.token_hex(8), datetime.now(UTC).replace(microsecond=0), opening
        )
        self._report(game, referee.begin(game))

    def pause(self, seat: str, paused: bool) -> None:
        if self.state.stage != "playing":
            raise Refusal("not_allowed", "No game is being played.")
        if paused != self.state.paused:
            self.state.paused = paused
            self.events.append(events.Paused(seat, paused))

    def move(self, game: Game, sight: Sight, choice: Choice, act: tuple[int, str] | None) -> None:
        """`act` is what a person sent. A bot's move has none."""
        state, seat = self.state, sight.seat
        del state.prompts[seat]
        state.moves += 1
        if act:
            state.seats[seat] = replace(state.seats[seat], last_act=act)
        self._report(game, referee.carry_out(game, sight, choice, bot=act is None))

    def _report(self, game: Game, report: referee.Report) -> None:
        self.game, self.state.snapshot = game, game.snapshot()
        self._history = report
        self.events += report.events

    def _issue_prompts(self) -> None:
        state, game = self.state, self.state.snapshot
        if game is None or state.paused:
            state.prompts = {}
            return
        for seat in (game.turn,) if game.turn else game.givers:
            if seat not in state.prompts:
                state.prompts[seat] = state.last_prompt = state.last_prompt + 1

    def _heading(self) -> Heading:
        state = self.state
        assert state.game is not None
        assert state.snapshot is not None
        return Heading(
            game=state.game.id,
            date=state.game.date,
            table=state.name,
            rules=state.rules,
            resolved=state.resolved,
            players={seat: Player(who.name, who.bot) for seat, who in sorted(state.seats.items())},
            opening=state.game.opening,
            winners=state.snapshot.winners or (),
        )


def _known_level(level: str | None) -> str:
    if level is not None and level not in BOTS:
        raise Refusal(
            "bad_request",
            "There is no level '{level}'. The levels are: {levels}.",
            level=level,
            levels=", ".join(BOTS),
        )
    return level or DEFAULT_LEVEL
