"""One table: the only authority on its game.

Every change takes the same way, one at a time: draft, store, and only then tell.
"""

import logging
import math
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from random import Random
from typing import Any

import trio

from tock_protocol.messages import DEFAULT_LEVEL, events
from tock_protocol.messages.fields import Reason
from tock_protocol.messages.replies import Refusal
from tock_protocol.messages.update import Prompt
from tock_protocol.moves import parse_move
from tock_server import limits
from tock_server.game.course import Game
from tock_server.game.engine import engine_for
from tock_server.game.narration import spell
from tock_server.game.sight import Choice
from tock_server.tables.audience import Audience
from tock_server.tables.draft import Draft
from tock_server.tables.open_prompt import OpenPrompt
from tock_server.tables.presence import Link, Presence
from tock_server.tables.services import Services
from tock_server.tables.state import TableState

RETRY_SECONDS = 2

log = logging.getLogger(__name__)


class Table:
    def __init__(self, state: TableState, services: Services) -> None:
        self.state = state
        self.presence = Presence(services.grace)
        self.gone = False  # from memory; the store may still have it
        self._services = services
        self._lock = trio.StrictFIFOLock()
        self._questions: dict[str, OpenPrompt] = {}
        self._alarm = trio.CancelScope()
        self._empty_until = trio.current_time() + limits.EMPTY_TABLE_SECONDS
        self._audience = Audience(state, self.presence, services.seeded)
        self._game: Game | None = None  # the stored one, kept ready for the next move
        self._ask()

    def listing(self) -> Any:
        """A `TableInfo`, ready packed, since anyone may ask for thousands at a time."""
        if self.presence.stand_in_at:  # it counts down
            return Audience(self.state, self.presence, self._services.seeded).listing
        return self._audience.listing

    # Changes

    @asynccontextmanager
    async def drafting(self) -> AsyncIterator[Draft]:
        """A draft that is stored and told, unless the block raises or leaves it blank."""
        await self._take_turn()
        try:
            if self.gone:
                raise Refusal("no_such_table", "That table is no longer open.")
            draft = self._draft()
            yield draft
            if draft.events or draft.closed:
                await self._store(draft)
                self._tell(draft.events, seating_stands=draft.is_plain_move)
        finally:
            self._lock.release()

    def _draft(self) -> Draft:
        return Draft(self.state, self._services.dice, self._shuffle)

    def _shuffle(self, cards: list[str]) -> None:
        self._services.dice(f"cards {self.state.moves}").shuffle(cards)

    async def _take_turn(self) -> None:
        try:
            self._lock.acquire_nowait()  # spares each move a trip round the scheduler
        except trio.WouldBlock:
            await self._lock.acquire()

    async def _store(self, draft: Draft) -> None:
        change = draft.change()
        await self._services.store.save(change)
        if change.erased or change.state.stage != self.state.stage:
            log.info(
                "Table %s: %s", self.state.id, "closed" if change.erased else change.state.stage
            )
        self.state = change.state
        self.gone = change.erased
        self._game = draft.game or self._game
        self._ask()
        for player in change.departed - draft.leaving_by_choice:
            if link := self.presence.links.get(player):
                link.end(
                    Refusal("closed", "The table's owner has closed it.")
                    if draft.closed
                    else Refusal("removed", "The table's owner has removed you from it.")
                )
        for player in change.departed:
            self.presence.links.pop(player, None)
        for player, link in draft.links.items():
            self.presence.arrive(player, link)
        for player, level in draft.stand_ins.items():
            self.presence.stand_in(player, level)

    def _stored_game(self) -> Game:
        if self._game is None:
            assert self.state.snapshot is not None
            engine = engine_for(self.state.resolved)
            self._game = Game.restore(engine, self._shuffle, self.state.snapshot)
        return self._game

    def _ask(self) -> None:
        """Bring the open questions into line with the stored prompts."""
        asked, self._questions = self._questions, {}
        for seat, prompt in self.state.prompts.items():
            if seat in asked and asked[seat].id == prompt:
                self._questions[seat] = asked[seat]
            else:
                due = trio.current_time() + self._services.bot_delay
                self._questions[seat] = OpenPrompt(prompt, self._stored_game().sight(seat), due)

    def _tell(self, happened: Sequence[events.Event], *, seating_stands: bool = False) -> None:
        if not seating_stands or self.presence.stand_in_at:
            now = trio.current_time()
            self.presence.review(self.state, now)
            self._audience = Audience(self.state, self.presence, self._services.seeded)
            worth_waiting = self.state.stage != "over" and self.state.members()
            self._empty_until = now + (limits.EMPTY_TABLE_SECONDS if worth_waiting else 0)
        self._audience.tell(self.state, happened, self._prompt)
        if (due := self._next_duty()) != self._alarm.deadline:
            self._alarm.deadline = due

    def _prompt(self, seat: str) -> Prompt | None:
        return self._questions[seat].prompt if seat in self._questions else None

    # Comings and goings. They are told even when the disk is full, with `seq` as it stands.

    async def reconnect(self, player: str, link: Link) -> bool:
        async with self._lock:
            if self.gone or player not in self.state.members():
                return False
            self.presence.arrive(player, link)
            seat = self.state.seat_by_player().get(player)
            await self._note([events.Back(seat)] if seat else [])
            return True

    async def disconnect(self, player: str) -> None:
        async with self._lock:
            if self.presence.links.pop(player, None) and not self.gone:
                seat = self.state.seat_by_player().get(player)
                await self._note([events.Away(seat)] if seat else [])

    async def _note(self, happened: Sequence[events.Event]) -> None:
        with suppress(Refusal):
            await self._store(self._draft())
        self._tell(happened)

    async def abandon(self, reason: Refusal) -> None:
        """After a fault. Whoever comes back gets the table afresh from the store."""
        async with self._lock:
            self.gone = True
            for link in self.presence.links.values():
                link.end(reason)

    def stop_waiting(self) -> None:
        """Leave memory now, unless somebody has just come back."""
        self._empty_until = -math.inf
        self._alarm.deadline = self._next_duty()

    # Moves

    async def act(self, player: str, prompt: int, text: str) -> None:
        async with self.drafting() as draft:
            seat = self.seat_of(player)
            if self._repeats(seat, prompt, text):
                return
            question = self._questions.get(seat)
            if question is None or question.id != prompt:
                raise Refusal(
                    "stale_prompt", "Prompt {prompt} is not your open one.", prompt=prompt
                )
            self._move(draft, question, question.choice(text), (prompt, text))

    def _move(
        self, draft: Draft, question: OpenPrompt, choice: Choice, act: tuple[int, str] | None
    ) -> None:
        # The draft takes the game with it, so that a move that is not stored leaves no trace.
        game, self._game = self._stored_game(), None
        draft.move(game, question.sight, choice, act)

    def _repeats(self, seat: str, prompt: int, text: str) -> bool:
        last = self.state.seats[seat].last_act
        return last is not None and last[0] == prompt and parse_move(last[1]) == parse_move(text)

    async def hint(self, player: str) -> tuple[str, Reason]:
        question = self._questions.get(self.seat_of(player))
        if not self.state.hints:
            raise Refusal("not_allowed", "Hints are off at this table.")
        if question is None:
            raise Refusal("stale_prompt", "You have nothing to decide now.")
        # Asking twice gives the same hint.
        choice, why = await self._services.thinker.hint(question.sight, Random(question.id))
        return spell(question.sight, choice), why.told(self.names())

    def seat_of(self, player: str) -> str:
        if seat := self.state.seat_by_player().get(player):
            return seat
        raise Refusal("not_allowed", "Only a seated player can do that.")

    def names(self) -> dict[str, str]:
        return {seat: taken.name for seat, taken in self.state.seats.items()}

    # The clock

    async def run(self) -> None:
        """Play the bots' moves and time the absences, until nobody is left."""
        while not self.gone:
            with trio.CancelScope(deadline=self._next_duty()) as self._alarm:
                await trio.sleep_forever()
            async with self._lock:
                now = trio.current_time()
                self.gone |= not self.presence.links and now >= self._empty_until
                await self._stand_in_for_the_missed(now)
            for seat, level, question in self._bot_turns():
                if question.bot_due <= now:
                    await self._play_bot(seat, level, question)

    def _next_duty(self) -> float:
        if not self.presence.links:
            return self._empty_until
        bots = [question.bot_due for _, _, question in self._bot_turns()]
        return min([*bots, *self.presence.stand_in_at.values()], default=math.inf)

    async def _stand_in_for_the_missed(self, now: float) -> None:
        if missed := [player for player, due in self.presence.stand_in_at.items() if due <= now]:
            for player in missed:
                self.presence.stand_in(player, DEFAULT_LEVEL)
            await self._note([events.StoodIn(self.seat_of(player)) for player in missed])

    def _bot_turns(self) -> list[tuple[str, str, OpenPrompt]]:
        """Bots play only while somebody is there to see it."""
        if not self.presence.links:
            return []
        turns = []
        for seat, question in self._questions.items():
            taken = self.state.seats[seat]
            if level := taken.bot or self.presence.stand_ins.get(taken.player or ""):
                turns.append((seat, level, question))
        return turns

    async def _play_bot(self, seat: str, level: str, question: OpenPrompt) -> None:
        dice = Random(self._services.dice(f"bot {question.id}").getrandbits(64))
        choice = await self._services.thinker.choose(level, question.sight, dice)
        try:
            async with self.drafting() as draft:
                # While the bot thought, the game may have been paused or the player come back.
                if any(question is waiting for _, _, waiting in self._bot_turns()):
                    self._move(draft, question, choice, None)
        except Refusal as refusal:
            question.bot_due = trio.current_time() + RETRY_SECONDS
            async with self._lock:
                self._tell([events.Stalled(str(refusal))])
