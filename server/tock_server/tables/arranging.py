"""The steps that change the table itself: its name, rules and settings, its lobby and its end."""

from msgspec.structs import replace

from tock_protocol.messages import events
from tock_protocol.messages.fields import TableSettings
from tock_protocol.messages.replies import Refusal
from tock_protocol.messages.requests import Configure, Create
from tock_protocol.rules.model import Rules, RuleSet
from tock_server.tables import seating
from tock_server.tables.draft import Draft
from tock_server.tables.presence import Attendee


def settings_after(request: Create | Configure, before: TableSettings) -> TableSettings:
    given = {name: getattr(request, name) for name in TableSettings.__struct_fields__}
    after = replace(before, **{name: value for name, value in given.items() if value is not None})
    if after.best_of not in (0, 3, 5):
        raise Refusal("bad_request", "A match is the best of 3 or of 5 games, or 0 for no end.")
    return after


def only_if_understood(rules: RuleSet, attendee: Attendee) -> None:
    """A client is never shown a board or a card that it would get wrong."""
    if not attendee.knows_wider_rules and rules.is_wider:
        raise Refusal(
            "not_allowed", "These rules need a later version of Tock. Upgrade it to play them."
        )


def configure(draft: Draft, name: str | None, settings: TableSettings) -> None:
    state = draft.state
    state.name, state.settings = name or state.name, settings
    if not settings.take_back:
        state.undo = ()
    draft.events.append(events.Configured())


def change_rules(draft: Draft, rules: RuleSet, resolved: Rules) -> None:
    """People keep their seats where the new board has them. Bots make room."""
    state, seats = draft.state, draft.state.seats
    seating.only_in_lobby(state)
    if rules.is_wider and (names := _with_earlier_clients(draft)):
        raise Refusal(
            "not_allowed",
            "These rules need a later version of Tock. {names} must upgrade it first.",
            names=", ".join(names),
        )
    state.rules, state.resolved, state.seats = rules, resolved, {}
    if len(people := [seat for seat in seats if seats[seat].player]) > rules.players:
        raise Refusal(
            "not_allowed",
            "{people} people are seated, and these rules seat {players}.",
            people=len(people),
            players=rules.players,
        )
    state.seats |= {seat: seats[seat] for seat in people if seat in resolved.seats}
    for seat in people:
        if seat not in resolved.seats:
            seating.put(draft, seating.free_seat(state), seats[seat])
    state.seats |= {seat: seats[seat] for seat in seating.free_seats(state) if seat in seats}


def _with_earlier_clients(draft: Draft) -> list[str]:
    """A spectator who is absent does not count, and is refused on coming back."""
    seated = [who for who in draft.state.seats.values() if who.player]
    return [who.name for who in seated if not who.knows_wider_rules] + [
        name
        for player, name in draft.state.spectators.items()
        if (attendee := draft.presence.attendees.get(player)) and not attendee.knows_wider_rules
    ]


def to_lobby(draft: Draft) -> None:
    if draft.state.stage == "over":
        draft.state.game = draft.state.snapshot = None
        draft.events.append(events.Reopened())


def close(draft: Draft) -> None:
    draft.state.seats, draft.state.spectators, draft.state.snapshot = {}, {}, None
    draft.changed = draft.closed = True
