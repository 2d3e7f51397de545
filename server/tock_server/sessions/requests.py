"""Every request after `hello`: who may make it, when, what it costs and what answers it."""

import math
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import Any, NamedTuple, TypeAlias

import trio

from tock_protocol.errors import N_
from tock_protocol.messages import requests as ask
from tock_protocol.messages.replies import Ok, Refusal
from tock_server.sessions import queries, steps, visits
from tock_server.sessions.caller import Caller
from tock_server.tables import turns
from tock_server.tables.draft import Draft
from tock_server.tables.table import Table


class Who(Enum):
    ANYONE = auto()
    MEMBER = auto()  # of a table, seated or watching
    SEATED = auto()
    OWNER = auto()  # or whoever acts for them
    # What cannot be undone: one who only acts for the owner must wait for the grace time.
    SETTLED_OWNER = auto()


class When(NamedTuple):
    stages: tuple[str, ...]
    refusal: str


ALWAYS = When(("lobby", "playing", "over"), "")
IN_LOBBY = When(("lobby",), N_("That can only be done before the game starts."))
IN_GAME = When(("playing",), N_("No game is being played."))
AFTER_GAME = When(("over",), N_("That can only be done once the game is over."))
BETWEEN_GAMES = When(("lobby", "over"), N_("The game has already started."))

# Each returns the reply, or None for a bare `ok`.
Answer: TypeAlias = Callable[[Caller, Any], Awaitable[Ok | None]]
Step: TypeAlias = Callable[[Caller, Any, Draft], Ok | None]


class Handling(NamedTuple):
    who: Who
    when: When
    answer: Answer | None = None
    step: Step | None = None  # or this, which is checked and made in the table's turn
    cost: int = 1  # in points of the connection's allowance


async def _ping(_: Caller, __: ask.Ping) -> None:
    pass


async def _hello(_: Caller, __: ask.Hello) -> None:
    raise Refusal("not_allowed", "This connection has already said hello.")


async def _nudge(caller: Caller, _: ask.Nudge) -> None:
    await turns.nudge(caller.own_table, caller.player)


async def _move_for(caller: Caller, request: ask.MoveFor) -> None:
    await turns.move_for(caller.own_table, request.seat)


HANDLING: dict[type[ask.Request], Handling] = {
    ask.Hello: Handling(Who.ANYONE, ALWAYS, _hello),
    ask.Ping: Handling(Who.ANYONE, ALWAYS, _ping),
    ask.Sleep: Handling(Who.ANYONE, ALWAYS, visits.sleep),
    ask.Tables: Handling(Who.ANYONE, ALWAYS, visits.tables, cost=5),
    ask.Create: Handling(Who.ANYONE, ALWAYS, visits.create, cost=20),
    ask.Join: Handling(Who.ANYONE, ALWAYS, visits.join),
    ask.Watch: Handling(Who.ANYONE, ALWAYS, visits.watch),
    ask.Preview: Handling(Who.ANYONE, ALWAYS, queries.preview, cost=5),
    ask.GetRecord: Handling(Who.ANYONE, ALWAYS, queries.record, cost=20),
    ask.Replay: Handling(Who.ANYONE, ALWAYS, queries.replay, cost=50),
    ask.Leave: Handling(Who.MEMBER, ALWAYS, step=visits.leave),
    ask.Rename: Handling(Who.MEMBER, IN_LOBBY, step=visits.rename),
    ask.AskSeat: Handling(Who.MEMBER, ALWAYS, step=steps.ask_seat),
    ask.Log: Handling(Who.MEMBER, ALWAYS, queries.log, cost=20),
    ask.Review: Handling(Who.MEMBER, AFTER_GAME, queries.review, cost=10),
    ask.Nudge: Handling(Who.MEMBER, IN_GAME, _nudge),
    ask.Act: Handling(Who.SEATED, ALWAYS, step=steps.act),  # the winning one can be repeated
    ask.Hint: Handling(Who.SEATED, ALWAYS, queries.hint, cost=50),
    ask.TakeBack: Handling(Who.SEATED, IN_GAME, step=steps.take_back),
    ask.Pause: Handling(Who.SEATED, IN_GAME, step=steps.pause),
    ask.AddBot: Handling(Who.OWNER, ALWAYS, step=steps.add_bot),
    ask.Configure: Handling(Who.OWNER, ALWAYS, step=steps.configure),
    ask.DeclineSeat: Handling(Who.OWNER, ALWAYS, step=steps.decline_seat),
    ask.SwapSeats: Handling(Who.OWNER, BETWEEN_GAMES, step=steps.swap_seats),
    ask.DrawTeams: Handling(Who.OWNER, BETWEEN_GAMES, step=steps.draw_teams),
    ask.Start: Handling(Who.OWNER, BETWEEN_GAMES, step=steps.start),
    ask.MoveFor: Handling(Who.OWNER, IN_GAME, _move_for),
    ask.Reopen: Handling(Who.OWNER, AFTER_GAME, step=steps.reopen),
    ask.Remove: Handling(Who.SETTLED_OWNER, ALWAYS, step=steps.remove),
    ask.GiveSeat: Handling(Who.SETTLED_OWNER, ALWAYS, step=steps.give_seat),
    ask.Close: Handling(Who.SETTLED_OWNER, ALWAYS, step=visits.close),
}


async def answer(caller: Caller, request: ask.Request, handling: Handling) -> Ok:
    if step := handling.step:
        table = _table_of(caller, request)

        def checked_step(draft: Draft) -> Ok | None:
            _check(caller, table, handling)
            return step(caller, request, draft)

        reply = await table.change(checked_step)
    else:
        assert handling.answer is not None
        if handling.who is not Who.ANYONE:
            _check(caller, _table_of(caller, request), handling)
        reply = await handling.answer(caller, request)
    return reply or Ok(id=request.id)


def _table_of(caller: Caller, request: ask.Request) -> Table:
    if isinstance(request, ask.OwnerRequest):
        return caller.open_tables.find(request.table)
    return caller.own_table


def _check(caller: Caller, table: Table, handling: Handling) -> None:
    state, who, player = table.state, handling.who, caller.player
    if who is Who.SEATED or who is Who.MEMBER:
        # The owner may have removed this player while their request waited for its turn.
        if player not in table.presence.attendees:
            raise Refusal("not_allowed", "You are at no table.")
        if who is Who.SEATED and player in state.spectators:
            raise Refusal("not_allowed", "Only a seated player can do that.")
    elif player != table.presence.acting_owner(state):
        raise Refusal("not_allowed", "Only the table's owner can do that.")
    elif who is Who.SETTLED_OWNER and player != state.owner:
        wait = table.presence.owner_missed_at - trio.current_time()
        if wait > 0:
            raise Refusal(
                "not_allowed",
                "The table's owner has only just gone. Try again in {seconds} s.",
                seconds=math.ceil(wait),
            ).for_now(wait)
    if handling.when is not ALWAYS and state.stage not in handling.when.stages:
        raise Refusal("not_allowed", handling.when.refusal)
