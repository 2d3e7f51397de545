"""What each connection is told. A view starts from what is face up, and adds one seat's hand."""

from collections.abc import Sequence

import trio
from msgspec.structs import replace

from tock_protocol.cards import in_order
from tock_protocol.messages.events import Event
from tock_protocol.messages.replies import TableInfo
from tock_protocol.messages.update import SeatInfo, Spectator, Update, View
from tock_server.tables import match
from tock_server.tables.packing import packed
from tock_server.tables.playing import undo_point
from tock_server.tables.presence import Presence
from tock_server.tables.prompts import OpenPrompts
from tock_server.tables.seating import spectator_id
from tock_server.tables.state import TableState


class Audience:
    """Who is where, under which rules: all that a move leaves as it was."""

    def __init__(self, state: TableState, presence: Presence, seeded: bool) -> None:
        seat_by_player, owner = state.seat_by_player(), presence.acting_owner(state)
        seats, asks = packed(_seats(state, presence)), dict(state.asks)
        rules, resolved = packed(state.rules), packed(state.resolved)
        settings = packed(state.settings)
        self.owner = owner
        self._hands: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {}
        self.listing = packed(
            TableInfo(
                table=state.id,
                name=state.name,
                state=state.stage,
                rules=rules,
                resolved=resolved,
                locked=state.password is not None,
                seats=seats,
                hints=state.settings.hints,
                settings=settings,
            )
        )
        self._listeners = [
            (attendee.send, seat_by_player.get(player), player == owner, spectator_id(player))
            for player, attendee in presence.attendees.items()
        ]
        spectators = [
            Spectator(spectator_id(player), name, asks.get(player))
            for player, name in state.spectators.items()
            if player in presence.attendees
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
            spectators=packed(spectators),
            hints=state.settings.hints,
            seeded=seeded,
            game=state.game.id if state.game else None,
            settings=settings,
            match=packed(match.shown(state)),
        )

    def tell(self, state: TableState, events: Sequence[Event], prompts: OpenPrompts) -> None:
        game, happened, undo = state.snapshot, packed(events), undo_point(state)
        public = self._without_cards
        if game:
            public = replace(
                public,
                position=game.position,
                discards=packed(game.discards),
                hand_sizes={seat: len(hand) for seat, hand in game.hands.items()},
                dealer=game.dealer,
                turn=game.turn,
                winners=game.winners,
                deal=game.deals,
                givers=game.givers,
                skipped=game.skipped,
                time_left=prompts.time_left,
                overdue=prompts.overdue,
            )
        for send, seat, owns, identity in self._listeners:
            prompt = None
            if game and seat:
                view = replace(
                    public,
                    seat=seat,
                    owner=owns,
                    hand=self._in_order(seat, game.hands[seat]),
                    received=game.received.get(seat),
                    take_back=undo.prompt if undo and undo.seat == seat else None,
                )
                if asked := prompts.by_seat.get(seat):
                    prompt = asked.packed or asked.message
            else:
                view = replace(public, seat=seat, owner=owns, you=None if seat else identity)
            send(Update(state.id, state.seq, happened, view, prompt))

    def _in_order(self, seat: str, hand: tuple[str, ...]) -> tuple[str, ...]:
        """A move changes one hand, and the others need not be sorted again."""
        held, ordered = self._hands.get(seat, ((), ()))
        if held != hand:
            self._hands[seat] = hand, (ordered := tuple(in_order(hand)))
        return ordered


def _seats(state: TableState, presence: Presence) -> list[SeatInfo]:
    seats = []
    for seat in state.resolved.seats:
        team, taken = state.resolved.team_number(seat), state.seats.get(seat)
        if taken is None:
            seats.append(SeatInfo(seat, team, None, None, False))
        elif taken.player is None:
            seats.append(SeatInfo(seat, team, taken.name, taken.bot, True))
        else:
            attendee = presence.attendees.get(taken.player)
            due = presence.stand_in_at.get(taken.player)
            wait = None if due is None else round(max(0.0, due - trio.current_time()), 1)
            seats.append(
                SeatInfo(
                    seat,
                    team,
                    taken.name,
                    bot=presence.stand_ins.get(taken.player),
                    connected=attendee is not None,
                    away=attendee is None,
                    stand_in_after=wait,
                    asleep=attendee is not None and attendee.asleep,
                    program=taken.program,
                )
            )
    return seats
