"""A table's open prompts: what each offers, and when a bot answers it."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any

import trio

from tock_protocol.board import PAWNS
from tock_protocol.messages.update import Prompt
from tock_protocol.moves import parse_move
from tock_protocol.rules.effects import Effect
from tock_server.game import referee
from tock_server.game.course import Game
from tock_server.game.engine import Engine
from tock_server.game.narration import list_moves
from tock_server.game.sight import Choice, Sight
from tock_server.tables.packing import packed
from tock_server.tables.presence import Presence
from tock_server.tables.services import Services
from tock_server.tables.state import TableState

# Listing this many moves takes a few milliseconds. The worst hands have twenty times as many.
_MANY_MOVES = 1000


class OpenPrompt:
    level: str | None = None  # of the bot that has the seat, or stands in
    clock = 0  # the seconds on the clock that runs for a person, if one does
    bot_due = math.inf  # when that bot answers, or that clock ends
    overdue_at = math.inf  # from when the owner can have a bot answer
    retry_at = -math.inf  # after a bot's answer could not be stored
    packed: Any = None  # the message, once it is prepared
    _choices: Sequence[Choice] = ()

    def __init__(self, identity: int, sight: Sight, asked_at: float, is_long: bool) -> None:
        self.id = identity
        self.sight = sight
        self.asked_at = asked_at
        self.is_long = is_long  # whether it may list so many moves as to hold other tables up

    @cached_property
    def message(self) -> Prompt:
        """Written only when a person needs it."""
        return Prompt(self.id, self.sight.decision, list_moves(self.sight))

    def prepare(self) -> None:
        """Do beforehand all that takes time in a long prompt."""
        self._choices = self.sight.choices()
        self.packed = packed(self.message)

    def choice(self, text: str) -> Choice:
        """Most answers are copied from the prompt, which lists the choices in their order.

        Finding one by its place takes a sixth of the time of parsing and checking it.
        """
        for place, listed in enumerate(self.message.moves):
            if listed.move == text:
                return (self._choices or self.sight.choices())[place]
        return referee.check(self.sight, parse_move(text))


class OpenPrompts:
    def __init__(self, presence: Presence, services: Services) -> None:
        self.by_seat: dict[str, OpenPrompt] = {}
        self.overdue: tuple[str, ...] = ()
        self.time_left: dict[str, float] = {}
        self.next_overdue = math.inf
        self.next_duty = math.inf  # that, or a bot's next move
        self._presence = presence
        self._services = services

    def following(self, state: TableState, game: Callable[[], Game]) -> dict[str, OpenPrompt]:
        """What `by_seat` is to be in that state."""
        following = {}
        for seat, identity in state.prompts.items():
            prompt = self.by_seat.get(seat)
            if prompt is None or prompt.id != identity:
                sight = game().sight(seat)
                is_long = not sight.imposed and _may_be_long(sight)
                prompt = OpenPrompt(identity, sight, trio.current_time(), is_long)
            following[seat] = prompt
        return following

    def refresh(self, state: TableState, now: float) -> None:
        """Work out each prompt's times, from who is there now."""
        self.overdue, self.time_left = (), {}
        self.next_overdue = self.next_duty = math.inf
        for seat, prompt in self.by_seat.items():
            taken = state.seats[seat]
            prompt.level = taken.bot or self._presence.stand_ins.get(taken.player or "")
            attendee = self._presence.attendees.get(taken.player or "")
            if prompt.level:
                prompt.clock, prompt.overdue_at = 0, math.inf
                prompt.bot_due = prompt.asked_at + self._services.bot_delay
            elif attendee and not attendee.knows_clock:
                prompt.clock, prompt.bot_due, prompt.overdue_at = 0, math.inf, math.inf
            else:
                self._time_a_person(state, seat, prompt, now)
            bot_due = max(prompt.bot_due, prompt.retry_at)
            self.next_duty = min(self.next_duty, self.next_overdue, bot_due)

    def _time_a_person(self, state: TableState, seat: str, prompt: OpenPrompt, now: float) -> None:
        presence, player = self._presence, state.seats[seat].player
        runs = presence.somebody_sits_awake and player in presence.seen
        if not (clock := state.settings.clock if runs else 0):
            prompt.bot_due = math.inf
        else:
            prompt.bot_due = prompt.bot_due if clock == prompt.clock else now + clock
            self.time_left[seat] = round(max(0.0, prompt.bot_due - now), 1)
        prompt.clock = clock
        owns = player == presence.acting_owner(state)
        prompt.overdue_at = math.inf if owns else prompt.asked_at + self._services.grace
        if prompt.overdue_at <= now:
            self.overdue += (seat,)
        else:
            self.next_overdue = min(self.next_overdue, prompt.overdue_at)

    def is_due(self, prompt: OpenPrompt, now: float) -> bool:
        """Whether a bot is to answer it now. Bots play only while somebody is there to see it."""
        is_open = self.by_seat.get(prompt.sight.seat) is prompt
        watched = bool(self._presence.attendees)
        return is_open and watched and max(prompt.bot_due, prompt.retry_at) <= now


def _may_be_long(sight: Sight) -> bool:
    most_by_card = _most_moves(sight.engine)
    return sum(map(most_by_card.__getitem__, sight.hand)) > _MANY_MOVES


@lru_cache(maxsize=64)
def _most_moves(engine: Engine) -> dict[str, int]:
    """Roughly, for each card, from its effects alone."""
    pawns = PAWNS * len(engine.rules.seats)
    colours = max(1, len(engine.rules.teams[0]) - 1)

    def most(effect: Effect) -> int:
        if effect.splits:
            return colours * math.comb(effect.steps + PAWNS - 1, PAWNS - 1)
        return {"swap": PAWNS * pawns, "swap any": pawns**2 // 2}.get(effect.kind, pawns)

    return {name: sum(map(most, card.effects)) for name, card in engine.cards.items()}
