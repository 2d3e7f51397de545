"""What each connection is told. A view starts from what is face up, and adds one seat's hand."""

from collections.abc import Callable, Iterator, Sequence

import trio
from msgspec.structs import replace

from tock_protocol.cards import in_order
from tock_protocol.messages.events import Event
from tock_protocol.messages.replies import TableInfo
from tock_protocol.messages.update import Prompt, SeatInfo, Spectator, Update, View
from tock_server.bots import DEFAULT_LEVEL
from tock_server.store.model import TableState
from tock_server.tables.presence import Link, Presence


def spectator_id(player: str) -> str:
    return player[:12]


def listing(state: TableState, presence: Presence) -> TableInfo:
    return TableInfo(
        table=state.id,
        name=state.name,
        state=state.stage,
        rules=state.rules,
        resolved=state.resolved,
        locked=state.password is not None,
        seats=_seats(state, presence),
        hints=state.hints,
    )


def updates(
    state: TableState,
    presence: Presence,
    events: Sequence[Event],
    prompt_of: Callable[[str], Prompt | None],
    seeded: bool,
) -> Iterator[tuple[Link, Update]]:
    seat_by_player, owner = state.seat_by_player(), presence.acting_owner(state)
    public = _public_view(state, presence, seat_by_player.get(owner or ""), seeded)
    game, happened = state.snapshot, tuple(events)
    for player, link in presence.links.items():
        seat = seat_by_player.get(player)
        view = replace(
            public,
            seat=seat,
            owner=player == owner,
            hand=tuple(in_order(game.hands[seat])) if game and seat else (),
            received=game.received.get(seat) if game and seat else None,
        )
        yield link, Update(state.id, state.seq, happened, view, prompt_of(seat) if seat else None)


def _public_view(
    state: TableState, presence: Presence, owner_seat: str | None, seeded: bool
) -> View:
    game = state.snapshot
    return View(
        state=state.stage,
        seat=None,
        seats=_seats(state, presence),
        rules=state.rules,
        resolved=state.resolved,
        owner=False,
        paused=state.paused,
        position=game.position if game else None,
        hand=(),
        discards=game.discards if game else (),
        hand_sizes={seat: len(game.hands[seat]) if game else 0 for seat in state.resolved.seats},
        dealer=game.dealer if game else None,
        turn=game.turn if game else None,
        winners=game.winners if game else None,
        name=state.name,
        owner_seat=owner_seat,
        spectators=tuple(
            Spectator(spectator_id(player), name)
            for player, name in state.spectators.items()
            if player in presence.links
        ),
        hints=state.hints,
        seeded=seeded,
        game=state.game.id if state.game else None,
        deal=game.deals if game else 0,
        givers=game.givers if game else (),
        skipped=game.skipped if game else False,
    )


def _seats(state: TableState, presence: Presence) -> tuple[SeatInfo, ...]:
    seats, teams = [], len(state.resolved.teams)
    for place, seat in enumerate(state.resolved.seats):
        team, taken = place % teams, state.seats.get(seat)
        if taken is None:
            seats.append(SeatInfo(seat, team, None, None, False))
        elif taken.player is None or taken.player in presence.links:
            seats.append(SeatInfo(seat, team, taken.name, taken.bot, True))
        else:
            bot = DEFAULT_LEVEL if taken.player in presence.stood_in_for else None
            due = presence.stand_in_at.get(taken.player)
            wait = None if due is None else round(max(0.0, due - trio.current_time()), 1)
            seats.append(SeatInfo(seat, team, taken.name, bot, False, True, wait))
    return tuple(seats)
