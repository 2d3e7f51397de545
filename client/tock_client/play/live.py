"""A real table: what its updates make of it, and what the player can send it."""

from collections.abc import Sequence

import trio
from msgspec.structs import replace

from tock_client.library.client import Client
from tock_client.library.errors import Refused
from tock_client.play import keys
from tock_client.play.journal import LOGGED, TURNS, Entry, Journal
from tock_client.play.keys import Binding, bind
from tock_client.play.table import Hint, Reader, Table
from tock_client.words.language import _
from tock_protocol.messages import events
from tock_protocol.messages.replies import Logged, Previewed
from tock_protocol.messages.update import Update, View
from tock_protocol.record.model import Record

_THROTTLED_SECONDS = 1


class LiveTable(Table):
    def __init__(self, reader: Reader, client: Client, view: View) -> None:
        super().__init__(reader, view)
        self.client = client
        self.record: Record | None = None
        self.ended_at = 0.0
        self._logged_up_to = -1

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

    # What comes from the server

    def take(self, update: Update, log: Logged | None = None) -> list[Entry]:
        """With the server's `log`, the journal is made again. Returns what the update adds."""
        if update.view.game != self.view.game:
            self.journal = Journal()
        self.show(update.view)
        if log:
            self._logged_up_to = log.seq
            self.journal = Journal(self._entries([e for e in log.events if isinstance(e, LOGGED)]))
        known, fresh = update.seq <= self._logged_up_to, list(update.events)
        if any(isinstance(event, events.Started) for event in fresh):
            fresh = [event for event in fresh if isinstance(event, LOGGED)]
        added = self._entries([e for e in fresh if not (known and isinstance(e, LOGGED))])
        for entry in added:
            if isinstance(entry.event, events.TookBack) and not known:
                self.journal.take_back(entry.event.moves)
            self.journal.entries.append(entry)
        return added

    def _entries(self, happened: Sequence[events.Event]) -> list[Entry]:
        # Only a bot that plays for a person is worth a mention.
        bots = {seat.seat for seat in self.view.seats if seat.bot and not seat.away}
        names = self.narrator.names
        return [
            Entry(replace(e, bot=False) if isinstance(e, TURNS) and e.seat in bots else e, names)
            for e in happened
        ]

    # What goes to it

    async def preview(self, move: str) -> Previewed:
        while True:
            try:
                return await self.client.preview(move)
            except Refused as refusal:
                if refusal.code != "limit":
                    return Previewed((), None, id=0)
            await trio.sleep(_THROTTLED_SECONDS)

    async def play(self, move: str) -> None:
        if chooser := self.chooser:
            await self.client.act(chooser.prompt, move)
            if self.chooser is chooser:
                self.chooser = None
            self.changed()

    async def hints(self) -> list[Hint]:
        hinted = await self.client.hint()
        others = (Hint(other.move, other.reason, other.loss) for other in hinted.others)
        return [Hint(hinted.move, hinted.reason), *others]

    def offers(self) -> list[Binding]:
        view, client, offers = self.view, self.client, []
        if self.trouble or view.state != "playing":
            return []
        if view.owner and (asking := next((each for each in view.spectators if each.asks), None)):
            seat, who = asking.asks or "", asking.id
            offers += [
                bind(keys.GIVE_SEAT, lambda _key: client.give_seat(seat, who), player=asking.name),
                bind(keys.DECLINE_SEAT, lambda _key: client.decline_seat(who)),
            ]
        if view.paused:
            return offers
        if view.take_back:
            offers.append(bind(keys.TAKE_BACK, lambda _key: client.take_back(view.take_back)))
        if view.owner and (slow := [seat for seat in view.overdue if seat != view.seat]):
            name = self.narrator.name(slow[0])
            offers.append(bind(keys.MOVE_FOR, lambda _key: client.move_for(slow[0]), player=name))
        awaited = {view.turn, *view.givers} - {view.seat}
        people = [seat for seat in view.seats if seat.seat in awaited and not seat.bot]
        if "nudge" in client.features and people and not self.chooser:
            offers.append(bind(keys.NUDGE, lambda _key: client.nudge()))
        return offers
