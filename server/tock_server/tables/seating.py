"""The steps that change who sits where."""

import unicodedata
from functools import partial
from itertools import count

from msgspec.structs import replace

from tock_protocol.messages import DEFAULT_LEVEL, events
from tock_protocol.messages.replies import Refusal
from tock_protocol.record.model import Handover
from tock_protocol.text import MAX_NAME_LENGTH
from tock_server import limits
from tock_server.game.referee import seat_in_play
from tock_server.tables import match
from tock_server.tables.draft import Draft
from tock_server.tables.presence import Attendee
from tock_server.tables.state import Occupant, TableState


def spectator_id(player: str) -> str:
    return player[:12]


# Coming and going


def sit(draft: Draft, player: str, name: str, attendee: Attendee, wanted: str | None) -> str:
    state = draft.state
    present = state.seat_of(player)
    if present and wanted in (None, present):
        raise Refusal("not_allowed", "You already have a seat at this table.")
    seat = free_seat(state, wanted)
    if present:
        only_in_lobby(state)
        name = state.seats.pop(present).name
    name = state.spectators.pop(player, name)
    put(draft, seat, _as_connected(Occupant(name, player), attendee))
    state.owner = state.owner or player
    return seat


def watch(draft: Draft, player: str, name: str) -> None:
    spectators, most = draft.state.spectators, limits.SPECTATORS
    if len(spectators) >= most and player not in spectators:
        if not (absent := [other for other in spectators if other not in draft.presence.attendees]):
            raise Refusal("limit", "This table has its limit of {limit} spectators.", limit=most)
        leave(draft, absent[0])
    if seat := draft.state.seat_of(player):
        only_in_lobby(draft.state)
        vacate(draft, seat)
    spectators[player] = name
    draft.events.append(events.Watching(name))


def come_back(draft: Draft, seat: str, attendee: Attendee) -> None:
    """The client may not be the one that took the seat."""
    before = draft.state.seats[seat]
    draft.state.seats[seat] = _as_connected(before, attendee)
    if attendee.program and not before.program:
        _hand_over(draft, seat, before)


def leave(draft: Draft, player: str) -> None:
    if seat := draft.state.seat_of(player):
        vacate(draft, seat)
    else:
        draft.events.append(events.Left(None, draft.state.spectators.pop(player)))


def rename(draft: Draft, player: str, name: str) -> None:
    state = draft.state
    if seat := state.seat_of(player):
        before = state.seats.pop(seat)
        put(draft, seat, replace(before, name=name))
        if state.tally:
            after = state.seats[seat].as_recorded()
            state.tally = match.renamed(state.tally, before.as_recorded(), after)
    else:
        watch(draft, player, name)


def vacate(draft: Draft, seat: str) -> None:
    """In a game, a bot takes the seat over, with its cards and its open prompt."""
    before = _unseat(draft, seat)
    if draft.state.stage == "playing":
        add_bot(draft, seat, draft.state.level)
        _hand_over(draft, seat, before)
        if draft.state.paused and not draft.state.seat_by_player():
            draft.state.paused = False  # nobody is left who could end the pause
            draft.events.append(events.Paused(seat, False))


# Bots


def known_level(draft: Draft, level: str | None) -> str | None:
    if level is not None and level not in (levels := draft.services.thinker.levels):
        raise Refusal(
            "bad_request",
            "There is no level '{level}'. The levels are: {levels}.",
            level=level,
            levels=", ".join(levels),
        )
    return level


def add_bot(draft: Draft, wanted: str | None, level: str | None) -> str:
    seat, names = free_seat(draft.state, wanted), draft.state.names().values()
    name = next(name for number in count(1) if (name := f"Bot {number}") not in names)
    put(draft, seat, Occupant(name, bot=level or DEFAULT_LEVEL))
    return seat


def add_bot_or_stand_in(draft: Draft, seat: str | None, level: str | None) -> str:
    """In a game, a bot on an absent player's seat stands in until they are back."""
    level, taken = known_level(draft, level), draft.state.seats.get(seat or "")
    player = taken.player if taken and draft.state.stage == "playing" else None
    if seat and player and player not in draft.presence.attendees:
        draft.once_stored.append(partial(draft.presence.stand_in, player, level or DEFAULT_LEVEL))
        draft.events.append(events.StoodIn(seat))
        return seat
    return add_bot(draft, seat, level)


# A spectator who wants a seat


def ask_seat(draft: Draft, player: str, seat: str | None) -> None:
    state = draft.state
    if player not in state.spectators:
        raise Refusal("not_allowed", "You already have a seat at this table.")
    if seat:
        _only_if_it_can_be_given(draft, seat)
    if seat != dict(state.asks).get(player):
        _drop_ask(draft, player)
        if seat:
            state.asks += ((player, seat),)
            draft.events.append(events.AskedSeat(seat, state.spectators[player]))


def give_seat(draft: Draft, seat: str, spectator: str) -> None:
    """An owner who has lost their token gets the table back with the seat."""
    state = draft.state
    _only_if_it_can_be_given(draft, seat)
    player = _spectator(draft, spectator)
    before = _unseat(draft, seat) if seat in state.seats else None
    sit(draft, player, state.spectators[player], draft.presence.attendees[player], seat)
    if before:
        _hand_over(draft, seat, before)
        if before.player == state.owner and _same_name(before.name, state.seats[seat].name):
            state.owner = player
    for other, wanted in state.asks:
        if wanted == seat and other != player:
            _decline(draft, other, seat)


def decline_seat(draft: Draft, spectator: str) -> None:
    player = _spectator(draft, spectator)
    if (seat := dict(draft.state.asks).get(player)) is None:
        raise Refusal("not_allowed", "That person is not asking for a seat.")
    _decline(draft, player, seat)


def _decline(draft: Draft, player: str, seat: str) -> None:
    _drop_ask(draft, player)
    draft.events.append(events.DeclinedSeat(seat, draft.state.spectators[player]))


def _drop_ask(draft: Draft, player: str) -> None:
    draft.state.asks = tuple(ask for ask in draft.state.asks if ask[0] != player)
    draft.changed = True


def _only_if_it_can_be_given(draft: Draft, seat: str) -> None:
    taken = draft.state.seats.get(seat_in_play(draft.state.resolved, seat))
    if taken and draft.presence.is_awake(taken.player):
        raise Refusal("seat_taken", "Seat {seat} is taken.", seat=seat)


def _spectator(draft: Draft, identity: str) -> str:
    for player in draft.state.spectators:
        if spectator_id(player) == identity and player in draft.presence.attendees:
            return player
    raise Refusal("not_allowed", "That person is not watching this table.")


# Changing the teams


def swap(draft: Draft, seat: str, other: str) -> None:
    rules = draft.state.resolved
    if seat_in_play(rules, seat) == seat_in_play(rules, other):
        raise Refusal("bad_request", "A swap takes two different seats.")
    _rearrange(draft, {seat: other, other: seat})


def draw_teams(draft: Draft) -> None:
    seats = list(draft.state.resolved.seats)
    drawn = draft.services.dice(f"teams {draft.state.seq}").sample(seats, len(seats))
    draft.events.append(events.DrewTeams())
    _rearrange(draft, dict(zip(seats, drawn, strict=True)))


def _rearrange(draft: Draft, moves: dict[str, str]) -> None:
    seats = draft.state.seats
    moving = {to: seats.pop(seat) for seat, to in moves.items() if seat in seats and seat != to}
    for seat in sorted(moving):
        put(draft, seat, moving[seat])


# One seat


def put(draft: Draft, seat: str, occupant: Occupant) -> None:
    """A second Léa is seated as Léa 2."""
    name, names, numbers = occupant.name, draft.state.names().values(), count(2)
    while any(_same_name(name, other) for other in names):
        name = f"{occupant.name[: MAX_NAME_LENGTH - 2]} {next(numbers)}"
    draft.state.seats[seat] = replace(occupant, name=name)
    draft.events.append(events.Joined(seat, name))


def free_seats(state: TableState) -> list[str]:
    return [seat for seat in state.resolved.seats if seat not in state.seats]


def free_seat(state: TableState, wanted: str | None = None) -> str:
    free = free_seats(state)
    if wanted and seat_in_play(state.resolved, wanted) not in free:
        raise Refusal("seat_taken", "Seat {seat} is taken.", seat=wanted)
    if state.stage == "playing" and not free:
        raise Refusal("table_full", "The game at this table has started. You can still watch it.")
    if not free:
        raise Refusal("table_full", "Every seat at this table is taken.")
    return wanted or free[0]


def only_in_lobby(state: TableState) -> None:
    if state.stage != "lobby":
        raise Refusal("not_allowed", "That can only be done before the game starts.")


def _unseat(draft: Draft, seat: str) -> Occupant:
    if seat_in_play(draft.state.resolved, seat) not in draft.state.seats:
        raise Refusal("not_allowed", "Seat {seat} is already free.", seat=seat)
    occupant = draft.state.seats.pop(seat)
    draft.events.append(events.Left(seat, occupant.name))
    return occupant


def _hand_over(draft: Draft, seat: str, before: Occupant) -> None:
    """Between two moves, a seat that changes hands many times is noted once."""
    state, first = draft.state, before.as_recorded()
    if state.stage != "playing":
        return
    for note in state.notes:
        if isinstance(note, Handover) and note.seat == seat:
            first, state.notes = note.before, tuple(one for one in state.notes if one is not note)
    state.undo = ()
    if first != (last := state.seats[seat].as_recorded()):
        draft.note(Handover(seat, first, last))


def _as_connected(occupant: Occupant, attendee: Attendee) -> Occupant:
    program = occupant.program or attendee.program
    return replace(occupant, program=program, knows_wider_rules=attendee.knows_wider_rules)


def _same_name(one: str, other: str) -> bool:
    def as_read(name: str) -> list[str]:
        return unicodedata.normalize("NFKC", name).casefold().split()

    return as_read(one) == as_read(other)
