"""The requests that find a table, take a player to it, and take them away."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from tock_protocol.errors import checked_name
from tock_protocol.messages import replies
from tock_protocol.messages import requests as ask
from tock_protocol.messages.fields import TableSettings
from tock_protocol.messages.replies import Refusal
from tock_server.sessions.caller import Caller
from tock_server.sessions.rule_sets import read_rules
from tock_server.tables import arranging, seating
from tock_server.tables.draft import Draft
from tock_server.tables.state import TableState
from tock_server.tables.table import Table

T = TypeVar("T")


async def tables(caller: Caller, request: ask.Tables) -> replies.TableList:
    await caller.share.take_turn()  # on loopback too: a listing can be megabytes
    listed, more = caller.open_tables.listing()
    return replies.TableList(tuple(listed), more, id=request.id)


async def create(caller: Caller, request: ask.Create) -> replies.Created:
    _no_other_table(caller, None)
    rules, resolved = read_rules(request.rules)
    arranging.only_if_understood(rules, caller.attendee)
    name = checked_name(request.name or rules.name or caller.name)
    settings = arranging.settings_after(request, TableSettings())
    state = TableState(
        secrets.token_hex(5), name, rules, resolved, None, caller.player, {}, {}, {}, settings
    )
    if request.password:
        async with caller.share.hashing:
            caller.open_tables.room_for(caller.address)  # every cheap check comes before the hash
            state.password = await caller.passwords.hash(request.password)
    caller.table = await caller.open_tables.create(
        state, caller.name, caller.attendee, caller.address
    )
    return replies.Created(state.id, id=request.id)


async def join(caller: Caller, request: ask.Join) -> replies.Seated:
    def sit(draft: Draft) -> str:
        return seating.sit(draft, caller.player, caller.name, caller.attendee, request.seat)

    return replies.Seated(await _enter(caller, request, sit), id=request.id)


async def watch(caller: Caller, request: ask.Watch) -> None:
    await _enter(caller, request, lambda draft: seating.watch(draft, caller.player, caller.name))


async def sleep(caller: Caller, request: ask.Sleep) -> None:
    if caller.table:
        await caller.table.set_asleep(caller.player, request.asleep)
    caller.attendee.asleep = request.asleep


def rename(caller: Caller, request: ask.Rename, draft: Draft) -> None:
    seating.rename(draft, caller.player, name := checked_name(request.name))
    draft.once_stored.append(partial(setattr, caller, "name", name))


def leave(caller: Caller, _: ask.Leave, draft: Draft) -> None:
    seating.leave(draft, caller.player)
    _part(caller, draft)


def close(caller: Caller, _: ask.Close, draft: Draft) -> None:
    arranging.close(draft)
    _part(caller, draft)


def _part(caller: Caller, draft: Draft) -> None:
    draft.leaving_by_choice = caller.player
    draft.once_stored.append(partial(setattr, caller, "table", None))


async def _enter(caller: Caller, request: ask.Join | ask.Watch, step: Callable[[Draft], T]) -> T:
    table = caller.open_tables.find(request.table)
    _no_other_table(caller, table)
    arranging.only_if_understood(table.state.rules, caller.attendee)
    if table.state.password and table is not caller.table:
        guesser = caller.address or caller.player
        await caller.passwords.check(request.password, table.state.password, guesser)

    def enter(draft: Draft) -> T:
        # While this waited, the owner may have removed the player or changed the rules.
        if caller.table and caller.player not in draft.state.members():
            raise Refusal("not_allowed", "You are at no table.")
        arranging.only_if_understood(draft.state.rules, caller.attendee)
        draft.once_stored.append(partial(table.presence.arrive, caller.player, caller.attendee))
        return step(draft)

    outcome = await table.change(enter)
    caller.table = table
    return outcome


def _no_other_table(caller: Caller, wanted: Table | None) -> None:
    if caller.table not in (None, wanted):
        raise Refusal("not_allowed", "You are already at a table. Leave it first.")
