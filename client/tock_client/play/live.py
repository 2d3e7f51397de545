"""A real table: following its updates, and sending the player's moves."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import trio
from msgspec.structs import replace

from tock_client.flows.console import Console
from tock_client.flows.saving import collect_records, fetch_record, stamp
from tock_client.history.story import story_of
from tock_client.library.client import Client
from tock_client.library.errors import ConnectionLost, Refused
from tock_client.play.table import Table
from tock_client.profile.tickets import Ticket
from tock_client.words.language import _, explain, plural
from tock_client.words.lines import Line
from tock_protocol.errors import TockError
from tock_protocol.messages import events
from tock_protocol.messages.replies import Previewed
from tock_protocol.messages.update import Update, View
from tock_protocol.record.model import Record

_THROTTLED_SECONDS = 1
_TURNS = (events.Played, events.Discarded, events.Folded)
_LOGGED = (*_TURNS, events.Dealt, events.Ended)


class LiveTable(Table):
    def __init__(self, console: Console, client: Client, ticket: Ticket, view: View) -> None:
        super().__init__(console, view)
        self.client = client
        self.ticket = ticket
        self.record: Record | None = None
        self.ended_at = 0.0
        self._recorded: str | None = None
        self._turns_seen: int | None = None
        self._logged_up_to = -1
        self._behind = True  # whether moves may have been missed
        self._offered: int | None = None

    def link_changed(self, connected: bool) -> None:
        if self.client.failure:
            return
        self._behind = True
        if connected:
            self.trouble = None
        elif self.view.state == "over":
            self.trouble = _("The host has left.")
        else:
            self.trouble = _("Looking for {table}... The game is saved.", table=self.view.name)
        if self.console.spoken and self.view.state != "over":
            self.console.notice(self.trouble or _("You are back at the table."))
        self.changed()

    @property
    def stage(self) -> tuple[str, str | None]:
        return self.view.state, self.view.game

    @property
    def others_here(self) -> int:
        view = self.view
        people = sum(seat.connected and not seat.bot for seat in view.seats) + len(view.spectators)
        return people - 1

    def warnings(self) -> list[str]:
        """What a server that is set up for development gives away."""
        warnings = []
        if self.view.seeded:
            warnings.append(_("This server deals from a fixed seed: its cards can be foreseen."))
        if "traced" in self.client.features:
            warnings.append(_("This server writes every hand to a file that its host can read."))
        return warnings

    async def follow(
        self, first: Update, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED
    ) -> None:
        await self._take(first)
        task_status.started()
        try:
            # Piped input plays one game, even if the owner starts another at once.
            async for update in self.client.updates():
                if self.view.state == "over" and not self.console.interactive:
                    return
                await self._take(update)
        except TockError as error:
            if self.view.state != "over":
                raise
            self.trouble = explain(error)
            self.changed()

    async def _take(self, update: Update) -> None:
        view, prompt = update.view, update.prompt
        if view.state == "over" and view.game and view.game != self._recorded:
            self._recorded, self.ended_at = view.game, trio.current_time()
            self.record = await fetch_record(self.console, self.client, view.game)
        if view is self.client.view and not self._behind:
            await self.console.walk(self, update)
        chooser = self.chooser if prompt and prompt.id == self._offered else None
        if prompt and prompt.id != self._offered and view is self.client.view:
            chooser = await self.prepare(view, prompt, self._preview)
        missed = await self._catch_up(view) if self._behind else []

        if view.game != self.view.game and not missed:
            self.log, self.last_move, self._turns_seen = [], None, 0
        self.show(view)
        self.story = story_of(self.record) if view.state == "over" and self.record else None
        self._note(update, missed)
        if prompt and chooser and chooser is not self.chooser:
            self._offered = prompt.id
            self.console.call_to_play()
        self.chooser = chooser
        stamp(self.console, self.ticket, self.client, view)
        self.changed()

    def _note(self, update: Update, history: Sequence[events.Event]) -> None:
        if history:
            self._retell(history)
        known = update.seq <= self._logged_up_to
        fresh = [event for event in update.events if not (known and isinstance(event, _LOGGED))]
        if any(isinstance(event, events.Started) for event in fresh):
            fresh = [event for event in fresh if isinstance(event, _LOGGED)]
        for event in fresh:
            if isinstance(event, _TURNS):
                self._turns_seen = (self._turns_seen or 0) + 1
                self.last_move = event if isinstance(event, events.Played) else self.last_move
            elif isinstance(event, events.Stalled):
                self.console.notice(_("The host cannot save the game. Its disk may be full."))
        self.log += (lines := self._lines(fresh))
        self.console.narrate(lines)

    async def _catch_up(self, view: View) -> Sequence[events.Event]:
        self._behind = False
        if self._turns_seen is not None:  # on arriving, they have just been collected
            await collect_records(self.console, self.client)
        if view.game:
            with suppress(Refused):
                logged = await self.client.log()
                self._logged_up_to = logged.seq
                return logged.events
        return ()

    def _retell(self, history: Sequence[events.Event]) -> None:
        """Take the log from the server, and tell what the player has missed."""
        turns = [event for event in history if isinstance(event, _TURNS)]
        if self._turns_seen is None:
            own = [
                n for n, turn in enumerate(turns, 1) if turn.seat == self.view.seat and not turn.bot
            ]
            self._turns_seen = max(own, default=0) if self.view.seat else len(turns)
        missed, self._turns_seen = self._lines(turns[self._turns_seen :]), len(turns)
        self.log = self._lines([event for event in history if isinstance(event, _LOGGED)])
        self.last_move = next((t for t in reversed(turns) if isinstance(t, events.Played)), None)
        if missed:
            count = len(missed)
            self.console.notice(
                plural(
                    "You missed {count} move. It is in the log.",
                    "You missed {count} moves. They are in the log.",
                    count,
                )
            )
            self.console.narrate(missed)

    def _lines(self, happened: Sequence[events.Event]) -> list[Line]:
        narrator = self.narrator
        # Only a bot that stands in for a person is worth a mention.
        bots = {seat.seat for seat in self.view.seats if seat.bot and not seat.away}
        told = (
            replace(e, bot=False) if isinstance(e, _TURNS) and e.seat in bots else e
            for e in happened
        )
        return [line for event in told if (line := narrator.event(event))]

    async def _preview(self, move: str) -> Previewed:
        while True:
            try:
                return await self.client.preview(move)
            except Refused as refusal:
                if refusal.code != "limit":
                    return Previewed((), None, id=0)
            await trio.sleep(_THROTTLED_SECONDS)

    async def play(self, move: str) -> None:
        if chooser := self.chooser:
            with self.asking():
                await self.client.act(chooser.prompt, move)
                if self.chooser is chooser:
                    self.chooser = None
            self.changed()

    async def hint(self) -> tuple[str, str] | None:
        with self.asking():
            hinted = await self.client.hint()
            return hinted.move, self.narrator.reason(hinted.reason)
        return None

    @contextmanager
    def asking(self) -> Iterator[None]:
        """A refusal is told, and the player stays at the table."""
        try:
            yield
        except (Refused, ConnectionLost) as error:
            self.console.notice(explain(error))
