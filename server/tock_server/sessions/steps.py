"""The requests that are one step at the caller's table, made on a draft."""

from tock_protocol.errors import checked_name
from tock_protocol.messages import requests as ask
from tock_protocol.messages.replies import Refusal, Seated
from tock_server.sessions.caller import Caller
from tock_server.sessions.rule_sets import read_rules
from tock_server.tables import arranging, playing, seating, turns
from tock_server.tables.draft import Draft


def act(caller: Caller, request: ask.Act, draft: Draft) -> None:
    turns.act(caller.own_table, draft, caller.seat, request.prompt, request.move)


def take_back(caller: Caller, request: ask.TakeBack, draft: Draft) -> None:
    playing.take_back(draft, caller.seat, request.prompt)


def pause(caller: Caller, request: ask.Pause, draft: Draft) -> None:
    playing.pause(draft, caller.seat, request.paused)


def ask_seat(caller: Caller, request: ask.AskSeat, draft: Draft) -> None:
    seating.ask_seat(draft, caller.player, request.seat)


def add_bot(_: Caller, request: ask.AddBot, draft: Draft) -> Seated:
    return Seated(seating.add_bot_or_stand_in(draft, request.seat, request.level), id=request.id)


def remove(caller: Caller, request: ask.Remove, draft: Draft) -> None:
    if draft.state.seat_of(caller.player) == request.seat:
        raise Refusal("not_allowed", "That is your own seat. Leave it instead.")
    seating.vacate(draft, request.seat)


def give_seat(_: Caller, request: ask.GiveSeat, draft: Draft) -> None:
    seating.give_seat(draft, request.seat, request.spectator)


def decline_seat(_: Caller, request: ask.DeclineSeat, draft: Draft) -> None:
    seating.decline_seat(draft, request.spectator)


def swap_seats(_: Caller, request: ask.SwapSeats, draft: Draft) -> None:
    arranging.to_lobby(draft)
    seating.swap(draft, request.seat, request.other)


def draw_teams(_: Caller, __: ask.DrawTeams, draft: Draft) -> None:
    arranging.to_lobby(draft)
    seating.draw_teams(draft)


def configure(_: Caller, request: ask.Configure, draft: Draft) -> None:
    if request.rules is not None:
        arranging.change_rules(draft, *read_rules(request.rules))
    settings = arranging.settings_after(request, draft.state.settings)
    arranging.configure(draft, request.name and checked_name(request.name), settings)


def start(_: Caller, request: ask.Start, draft: Draft) -> None:
    playing.start(draft, request.dealer, request.level)


def reopen(_: Caller, __: ask.Reopen, draft: Draft) -> None:
    arranging.to_lobby(draft)
