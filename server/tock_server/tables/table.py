"""One table: the only authority on its game.

Every change takes the same way, one at a time: draft, store, and only then tell.
"""

import logging
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import trio

from tock_protocol.messages import DEFAULT_LEVEL, events
from tock_protocol.messages.replies import Refusal
from tock_protocol.record.model import Heading
from tock_server import limits
from tock_server.game.course import Game
from tock_server.game.engine import engine_for
from tock_server.tables import seating
from tock_server.tables.arranging import only_if_understood
from tock_server.tables.audience import Audience
from tock_server.tables.draft import Draft
from tock_server.tables.presence import Attendee, Presence
from tock_server.tables.prompts import OpenPrompts
from tock_server.tables.services import Services
from tock_server.tables.shares import Share
from tock_server.tables.state import TableState

T = TypeVar("T")

log = logging.getLogger(__name__)


class Table:
    def __init__(self, state: TableState, services: Services, share: Share) -> None:
        self.state = state
        self.services = services
        self.presence = Presence(services.grace)
        self.prompts = OpenPrompts(self.presence, services)
        self.gone = False  # from memory; the store may still have it
        self.lock = trio.StrictFIFOLock()  # held from a draft until it is told
        self.nudged_at = -math.inf
        self.share = share  # of the address that opened it
        self._alarm = trio.CancelScope()
        self._empty_until = trio.current_time() + limits.EMPTY_TABLE_SECONDS
        self._audience = Audience(state, self.presence, services.seeded)
        self._game: Game | None = None  # the stored one, kept ready for the next move
        self.prompts.by_seat = self.prompts.following(state, self._stored_game)

    def listing(self) -> Any:
        """A `TableInfo`, ready packed, since anyone may ask for thousands at a time."""
        if self.presence.stand_in_at:  # it counts down
            return Audience(self.state, self.presence, self.services.seeded).listing
        return self._audience.listing

    # Changes

    async def change(self, step: Callable[[Draft], T], *, tell: bool = True) -> T:
        """The step's draft is stored and told, unless it raises or leaves it blank."""
        try:
            self.lock.acquire_nowait()  # spares each move a trip round the scheduler
        except trio.WouldBlock:
            await self.lock.acquire()
        try:
            if self.gone:
                raise Refusal("no_such_table", "That table is no longer open.")
            outcome = step(draft := self._draft())
            if draft.events or draft.changed:
                await self._store(draft)
                if tell:
                    self.tell(draft.events, seating_stands=draft.is_plain_move)
            return outcome
        finally:
            self.lock.release()

    def take_game(self) -> Game:
        """A draft takes the game with it, so that a move that is not stored leaves no trace."""
        game, self._game = self._stored_game(), None
        return game

    def tell(self, happened: Sequence[events.Event], *, seating_stands: bool = False) -> None:
        now = trio.current_time()
        if not seating_stands or self.presence.follows_the_turn:
            self.presence.refresh(self.state, now)
            self._audience = Audience(self.state, self.presence, self.services.seeded)
            worth_waiting = self.state.stage != "over" and self.state.members()
            self._empty_until = now + (limits.EMPTY_TABLE_SECONDS if worth_waiting else 0)
        self.prompts.refresh(self.state, now)
        self._audience.tell(self.state, happened, self.prompts)
        self._set_alarm()

    def _draft(self) -> Draft:
        return Draft(self.state, self.presence, self.services, self._shuffle)

    async def _store(self, draft: Draft) -> None:
        change = draft.change()
        await self.services.storage.save(change)
        if change.finished:
            _log_winners(self.state.id, change.finished)
        elif not draft.is_plain_move and (change.erased or change.state.stage != self.state.stage):
            stage = "closed" if change.erased else change.state.stage
            log.info("Table %s: %s", self.state.id, stage)
        self._game = draft.game or self._game
        prompts = self.prompts.following(change.state, self._stored_game)
        for prompt in prompts.values():
            if prompt.is_long and not prompt.packed:
                await self.share.aside(prompt.prepare)
        self.state, self.prompts.by_seat, self.gone = change.state, prompts, change.erased
        for player in change.departed:
            attendee = self.presence.attendees.pop(player, None)
            if attendee and player != draft.leaving_by_choice:
                attendee.end(
                    Refusal("closed", "The table's owner has closed it.")
                    if draft.closed
                    else Refusal("removed", "The table's owner has removed you from it.")
                )
        for consequence in draft.once_stored:
            consequence()

    def _stored_game(self) -> Game:
        if self._game is None:
            assert self.state.snapshot is not None
            engine = engine_for(self.state.resolved)
            self._game = Game.restore(engine, self._shuffle, self.state.snapshot)
        return self._game

    def _shuffle(self, cards: list[str]) -> None:
        self.services.dice(f"cards {self.state.moves}").shuffle(cards)

    # Comings and goings. They are told even when the disk is full, with `seq` as it stands.

    async def reconnect(self, player: str, attendee: Attendee) -> bool:
        async with self.lock:
            if self.gone or player not in self.state.members():
                return False
            only_if_understood(self.state.rules, attendee)
            self.presence.arrive(player, attendee)
            draft = self._draft()
            if seat := self.state.seat_of(player):
                seating.come_back(draft, seat, attendee)
            await self._note([events.Back(seat)] if seat else [], draft)
            return True

    async def disconnect(self, player: str) -> None:
        async with self.lock:
            if self.presence.attendees.pop(player, None) and not self.gone:
                seat = self.state.seat_of(player)
                await self._note([events.Away(seat)] if seat else [])

    async def set_asleep(self, player: str, asleep: bool) -> None:
        """Phones do this all the time, so it is no event and nothing is stored."""
        async with self.lock:
            attendee = self.presence.attendees.get(player)
            if attendee and attendee.asleep != asleep and not self.gone:
                seat, was_replaced = self.state.seat_of(player), player in self.presence.stand_ins
                attendee.asleep = asleep
                self.presence.arrive(player, attendee)
                self.tell([events.Back(seat)] if seat and was_replaced else [])

    async def _note(self, happened: Sequence[events.Event], draft: Draft | None = None) -> None:
        with suppress(Refusal):
            await self._store(draft or self._draft())
        self.tell(happened)

    async def abandon(self, reason: Refusal) -> None:
        """After a fault. Whoever comes back gets the table afresh from the store."""
        async with self.lock:
            self.gone = True
            for attendee in self.presence.attendees.values():
                attendee.end(reason)

    # Time

    def stop_waiting(self) -> None:
        """Leave memory now, unless somebody has just come back."""
        self._empty_until = -math.inf
        self._set_alarm()

    async def wait_for_duty(self) -> None:
        """Until a bot may have to move. Whatever else time has changed is told on the way."""
        with trio.CancelScope(deadline=self._next_duty()) as self._alarm:
            await trio.sleep_forever()
        async with self.lock:
            now, presence = trio.current_time(), self.presence
            if not presence.attendees:
                await self._leave_memory_if_due(now)
            elif missed := [player for player, due in presence.stand_in_at.items() if due <= now]:
                for player in missed:
                    presence.stand_in(player, DEFAULT_LEVEL)
                seats = self.state.seat_by_player()
                await self._note([events.StoodIn(seats[player]) for player in missed])
            elif (
                self.prompts.next_overdue <= now
                or presence.acting_owner(self.state) != self._audience.owner
            ):
                self.tell([])

    async def _leave_memory_if_due(self, now: float) -> None:
        if now >= self._empty_until and not self.gone:
            if self.state.changed_at is None:  # from the first release, which kept no such time
                await self._note([])
            self.gone = True

    def _set_alarm(self) -> None:
        """Never later: an alarm that rings for nothing costs less than moving it at each move."""
        if (due := self._next_duty()) < self._alarm.deadline:
            self._alarm.deadline = due

    def _next_duty(self) -> float:
        presence = self.presence
        if not presence.attendees:
            return self._empty_until
        due = self.prompts.next_duty
        if presence.follows_the_turn:
            due = min([due, *presence.stand_in_at.values()])
        if self._audience.owner == self.state.owner and presence.somebody_sits_awake:
            due = min(due, presence.owner_missed_at)
        return due


def _log_winners(table: str, heading: Heading) -> None:
    winners = " and ".join(repr(heading.players[seat].name) for seat in heading.winners)
    log.info("Table %s: game %s won by %s", table, heading.game, winners or "nobody")
