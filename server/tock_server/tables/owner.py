"""What a table's owner may ask for, which depends on who is there."""

from tock_protocol.errors import checked_name
from tock_protocol.messages import requests as ask
from tock_protocol.messages.replies import Ok, Refusal, Seated
from tock_protocol.rules.reading import read_rule_set
from tock_server.tables.audience import spectator_id
from tock_server.tables.draft import Draft
from tock_server.tables.presence import Presence


def carry_out(request: ask.OwnerRequest, player: str, draft: Draft, presence: Presence) -> Ok:
    if presence.acting_owner(draft.state) != player:
        raise Refusal("not_allowed", "Only the table's owner can do that.")
    match request:
        case ask.AddBot():
            return Seated(_add_bot(request, draft, presence), id=request.id)
        case ask.Remove():
            if draft.state.seat_by_player().get(player) == request.seat:
                raise Refusal("not_allowed", "That is your own seat. Leave it instead.")
            draft.vacate(request.seat)
        case ask.GiveSeat():
            _give_seat(request, draft, presence)
        case ask.Configure():
            rules = None if request.rules is None else read_rule_set(request.rules)
            draft.configure(rules, request.name and checked_name(request.name), request.hints)
        case ask.Start():
            draft.start(request.dealer, request.level)
        case ask.Reopen():
            draft.reopen()
        case ask.Close():
            draft.close(player)
    return Ok(id=request.id)


def _add_bot(request: ask.AddBot, draft: Draft, presence: Presence) -> str:
    """In a game, a bot on an absent player's seat stands in until they are back."""
    seat = request.seat or ""
    taken = draft.state.seats.get(seat)
    playing = draft.state.stage == "playing"
    if playing and taken and taken.player and taken.player not in presence.links:
        draft.stand_in(seat, taken.player, request.level)
        return seat
    return draft.add_bot(request.seat, request.level)


def _give_seat(request: ask.GiveSeat, draft: Draft, presence: Presence) -> None:
    taken = draft.state.seats.get(request.seat)
    if taken and taken.player in presence.links:
        raise Refusal("seat_taken", "Seat {seat} is taken.", seat=request.seat)
    for player in draft.state.spectators:
        if spectator_id(player) == request.spectator and player in presence.links:
            return draft.give_seat(request.seat, player)
    raise Refusal("not_allowed", "That person is not watching this table.")
