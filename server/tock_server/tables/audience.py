"""What each connection is told. A view starts from what is face up, and adds one seat's hand."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec
import trio
from msgspec.structs import replace

from tock_protocol.cards import in_order
from tock_protocol.messages.events import Event
from tock_protocol.messages.replies import TableInfo
from tock_protocol.messages.update import Prompt, SeatInfo, Spectator, Update, View
from tock_server.game.course import Snapshot
from tock_server.tables.presence import Presence
from tock_server.tables.state import TableState


def spectator_id(player: str) -> str:
    return player[:12]


def packed(part: object) -> Any:
    """Stands for `part` in any number of messages, and is packed only this once."""
    return msgspec.Raw(msgspec.msgpack.encode(part))


class Audience:
    """Who is where, under which rules: all that a move leaves as it was."""

    def __init__(self, state: TableState, presence: Presence, seeded: bool) -> None:
        seat_by_player, owner = state.seat_by_player(), presence.acting_owner(state)
        seats = packed(_seats(state, presence))
        rules, resolved = packed(state.rules), packed(state.resolved)
        locked = state.password is not None
        self.listing = packed(
            TableInfo(
                state.id, state.name, state.stage, rules, resolved, locked, seats, state.hints
            )
        )
        self._listeners = [
            (link, seat_by_player.get(player), player == owner)
            for player, link in presence.links.items()
        ]
        self._without_cards = View(
            state=state.stage,
            seat=None,
            seats=seats,
            rules=rules,
            resolved=resolved,
            owner=False,
            paused=state.paused,
            position=None,
            hand=(),
            discards=(),
            hand_sizes=dict.fromkeys(state.resolved.seats, 0),
            dealer=None,
            turn=None,
            winners=None,
            name=state.name,
            owner_seat=seat_by_player.get(owner or ""),
            spectators=tuple(
                Spectator(spectator_id(player), name)
                for player, name in state.spectators.items()
                if player in presence.links
            ),
            hints=state.hints,
            seeded=seeded,
            game=state.game.id if state.game else None,
        )

    def tell(
        self, state: TableState, events: Sequence[Event], prompt_of: Callable[[str], Prompt | None]
    ) -> None:
        game, happened = state.snapshot, packed(events)
        public = _face_up(self._without_cards, game) if game else self._without_cards
        for link, seat, owns in self._listeners:
            if game and seat:
                hand, received = tuple(in_order(game.hands[seat])), game.received.get(seat)
                view = replace(public, seat=seat, owner=owns, hand=hand, received=received)
                prompt = prompt_of(seat)
            else:
                view, prompt = replace(public, seat=seat, owner=owns), None
            link.send(Update(state.id, state.seq, happened, view, prompt))


def _face_up(view: View, game: Snapshot) -> View:
    return replace(
        view,
        position=game.position,
        discards=game.discards,
        hand_sizes={seat: len(hand) for seat, hand in game.hands.items()},
        dealer=game.dealer,
        turn=game.turn,
        winners=game.winners,
        deal=game.deals,
        givers=game.givers,
        skipped=game.skipped,
    )


def _seats(state: TableState, presence: Presence) -> tuple[SeatInfo, ...]:
    seats = []
    for seat in state.resolved.seats:
        team, taken = state.resolved.team_number(seat), state.seats.get(seat)
        if taken is None:
            seats.append(SeatInfo(seat, team, None, None, False))
        elif taken.player is None or taken.player in presence.links:
            seats.append(SeatInfo(seat, team, taken.name, taken.bot, True))
        else:
            bot = presence.stand_ins.get(taken.player)
            due = presence.stand_in_at.get(taken.player)
            wait = None if due is None else round(max(0.0, due - trio.current_time()), 1)
            seats.append(SeatInfo(seat, team, taken.name, bot, False, True, wait))
    return tuple(seats)
