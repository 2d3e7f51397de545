"""Keeping a live table, its console and its player's profile up with the server."""

from contextlib import suppress

import trio

from tock_client.flows.seat_requests import news_for_the_asker
from tock_client.flows.session import Session
from tock_client.history.story import story_of
from tock_client.library.errors import Refused
from tock_client.play.chooser import Chooser
from tock_client.play.journal import Entry
from tock_client.play.live import LiveTable
from tock_client.play.overview import told
from tock_client.words.language import _, explain, plural
from tock_protocol.errors import TockError
from tock_protocol.messages import events
from tock_protocol.messages.replies import Logged
from tock_protocol.messages.update import Update, View

# A forced move that is played for the player is shown for this long first.
_FORCED_SECONDS = 1.2


class Follower:
    def __init__(self, session: Session, table: LiveTable, nursery: trio.Nursery) -> None:
        self._session, self._table, self._nursery = session, table, nursery
        self._console, self._client = session.user.console, session.client
        self._recorded: str | None = None
        self._offered: int | None = None
        self._behind = True  # whether moves may have been missed
        self._arriving = True
        session.on_link_change = self._link_changed

    def _link_changed(self, connected: bool) -> None:
        table = self._table
        if self._client.failure:
            return
        self._behind = True
        if connected:
            table.trouble = None
        elif table.view.state == "over":
            table.trouble = _("The host has left.")
        else:
            table.trouble = _("Looking for {table}... The game is saved.", table=table.view.name)
        if self._console.spoken and table.view.state != "over":
            self._console.notice(table.trouble or _("You are back at the table."))
        table.changed()

    async def follow(
        self, first: Update, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED
    ) -> None:
        table = self._table
        await self._take(first)
        self._arriving = False
        task_status.started()
        try:
            # Piped input plays one game, even if the owner starts another at once.
            async for update in self._client.updates():
                if table.view.state == "over" and not self._console.interactive:
                    return
                await self._take(update)
        except TockError as error:
            if table.view.state != "over":
                raise
            table.trouble = explain(error)
            table.changed()

    async def _take(self, update: Update) -> None:
        table, console, view, prompt = self._table, self._console, update.view, update.prompt
        if view.state == "over" and view.game and view.game != self._recorded:
            self._recorded, table.ended_at = view.game, trio.current_time()
            table.record = await self._session.fetch_record(view.game)
        if view is self._client.view and not self._behind:
            await console.walk(table, update)
        chooser = None
        if prompt and prompt.id != self._offered and view is self._client.view:
            chooser = await Chooser.prepared(view, prompt, table.preview)
        log = await self._catch_up(view) if self._behind else None

        seen = len(table.journal.turns) if log and view.game == table.view.game else 0
        news = news_for_the_asker(None if self._arriving else table.view, update)
        added = table.take(update, log)
        table.story = story_of(table.record) if view.state == "over" and table.record else None
        if log:
            self._tell_what_was_missed(self._seen_before() if self._arriving else seen)
        self._tell(added)
        if news:
            console.notice(news)
        if not (prompt and prompt.id == self._offered):
            table.chooser = None
        self._session.stamp(view)
        table.changed()
        if chooser:
            await self._offer(chooser, update)

    async def _offer(self, chooser: Chooser, update: Update) -> None:
        await self._console.settle()
        self._console.call_to_play()
        self._offered, self._table.chooser = chooser.prompt.id, chooser
        self._table.changed()
        # After a take-back the player may want to go back further.
        undone = any(isinstance(event, events.TookBack) for event in update.events)
        if self._console.settings.play_forced and len(chooser.prompt.moves) == 1 and not undone:
            self._nursery.start_soon(self._play_forced, chooser)

    async def _play_forced(self, chooser: Chooser) -> None:
        with self._table.only_while(lambda: self._table.chooser is chooser):
            await trio.sleep(_FORCED_SECONDS)
            with self._console.or_notice():
                await self._table.play(chooser.prompt.moves[0].move)

    async def _catch_up(self, view: View) -> Logged | None:
        self._behind = False
        if not self._arriving:  # on arriving, they have just been collected
            await self._session.collect_records()
        with suppress(Refused):
            return await self._client.log() if view.game else None
        return None

    def _seen_before(self) -> int:
        """The turns up to the player's own last, or those that the ticket says they watched."""
        table, (game, seen) = self._table, self._session.ticket.seen or (None, 0)
        turns, unseen = table.journal.turns, table.journal.since_turn_of(table.view.seat)
        own = len(turns) - sum(entry in turns for entry in unseen)
        return max(own, seen if game == table.view.game else 0)

    def _tell_what_was_missed(self, seen: int) -> None:
        if missed := told(self._table.narrator, self._table.journal.turns[seen:]):
            self._console.notice(
                plural(
                    "You missed {count} move. It is in the log.",
                    "You missed {count} moves. They are in the log.",
                    len(missed),
                )
            )
            self._console.narrate(missed)

    def _tell(self, added: list[Entry]) -> None:
        self._console.narrate(told(self._table.narrator, added))
        for event, _names in added:
            if isinstance(event, events.Stalled):
                self._console.notice(_("The host cannot save the game. Its disk may be full."))
            elif isinstance(event, events.Nudged) and event.seat == self._table.view.seat:
                self._console.call_to_play()
