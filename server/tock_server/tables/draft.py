"""One step at a table, made on a copy of its state.

The table takes the copy only once it is stored, so a refusal or a full disk changes nothing.
"""

from collections.abc import Callable

from msgspec.structs import replace

from tock_protocol.messages.events import Event
from tock_protocol.record.model import Heading, Note
from tock_server.game.course import Game, Shuffler
from tock_server.game.referee import Report
from tock_server.tables.presence import Presence
from tock_server.tables.services import Services
from tock_server.tables.state import Change, TableState


class Draft:
    game: Game | None = None  # as this step leaves it, if it has moved on or back
    history: Report | None = None  # what the game itself has done
    rewound_to: int | None = None
    is_plain_move = False  # whether only the pawns and the cards have changed
    changed = False  # in a way that no event tells
    closed = False
    leaving_by_choice: str | None = None

    def __init__(
        self, stored: TableState, presence: Presence, services: Services, shuffle: Shuffler
    ) -> None:
        self._stored = stored
        self.presence = presence
        self.services = services
        self.shuffle = shuffle
        self.state = replace(
            stored,
            seats=stored.seats.copy(),
            spectators=stored.spectators.copy(),
            prompts=stored.prompts.copy(),
        )
        self.events: list[Event] = []
        self.once_stored: list[Callable[[], None]] = []

    def note(self, note: Note) -> None:
        if note not in self.state.notes:
            self.state.notes += (note,)

    def change(self) -> Change:
        state = self.state
        state.seq += 1
        state.changed_at = int(self.services.unix_time())
        self._issue_prompts()
        entries, events = self.history or ([], [])
        if self.is_plain_move:
            return Change(state, entries, events)
        before, after = self._stored.members(), state.members()
        if state.owner not in after:
            state.owner = next(iter(state.seat_by_player()), None)
        state.asks = tuple(
            (player, seat)
            for player, seat in state.asks
            if player in state.spectators and seat in state.resolved.seats
        )
        ended = state.stage == "over" and self.history is not None
        return Change(
            state,
            entries,
            events,
            arrived=after - before,
            departed=before - after,
            finished=self._heading() if ended else None,
            erased=not after,  # nobody could ever come back to it
            rewound_to=self.rewound_to,
        )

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
            players={seat: who.as_recorded() for seat, who in sorted(state.seats.items())},
            opening=state.game.opening,
            winners=state.snapshot.winners or (),
        )
