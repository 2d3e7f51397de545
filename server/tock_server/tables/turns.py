"""How a prompt comes to be answered: by its player, with a hint, after a nudge, or by a bot."""

from collections.abc import Callable
from random import Random

import trio

from tock_protocol.errors import NotationError
from tock_protocol.messages import DEFAULT_LEVEL, events
from tock_protocol.messages.fields import Reason
from tock_protocol.messages.replies import OtherHint, Refusal
from tock_protocol.moves import parse_move
from tock_protocol.record.model import Help
from tock_server import limits
from tock_server.game.narration import spell
from tock_server.tables import playing
from tock_server.tables.draft import Draft
from tock_server.tables.prompts import OpenPrompt
from tock_server.tables.shares import Share
from tock_server.tables.table import Table

RETRY_SECONDS = 2


def act(table: Table, draft: Draft, seat: str, identity: int, text: str) -> None:
    last, prompt = table.state.seats[seat].last_act, table.prompts.by_seat.get(seat)
    try:
        if last and last[0] == identity and parse_move(last[1]) == parse_move(text):
            return
        if prompt is None or prompt.id != identity:
            raise Refusal("stale_prompt", "Prompt {prompt} is not your open one.", prompt=identity)
        choice = prompt.choice(text)
    except NotationError as error:
        raise Refusal("illegal_move", error.template, **error.values) from None
    playing.move(draft, table.take_game(), prompt.sight, choice, (identity, text))


async def hint(table: Table, seat: str, share: Share) -> tuple[str, Reason, tuple[OtherHint, ...]]:
    if not table.state.settings.hints:
        raise Refusal("not_allowed", "Hints are off at this table.")
    if (prompt := table.prompts.by_seat.get(seat)) is None:
        raise Refusal("stale_prompt", "You have nothing to decide now.")
    hints = await table.services.thinker.hint(prompt.sight, share.workers)

    def note(draft: Draft) -> None:
        game = draft.state.snapshot
        # A pause withdraws the prompt, but the decision is still to be made.
        if game and seat in (game.turn, *game.givers):
            draft.changed = Help(seat, "hint") not in draft.state.notes
            draft.note(Help(seat, "hint"))

    await table.change(note, tell=False)
    best, *others = (
        OtherHint(spell(prompt.sight, choice), why.told(table.state.names()), round(loss, 4))
        for choice, why, loss in hints
    )
    return best.move, best.reason, tuple(others)


async def nudge(table: Table, player: str) -> None:
    async with table.lock:
        state, now = table.state, trio.current_time()
        own_seat = state.seat_of(player)
        name = state.seats[own_seat].name if own_seat else state.spectators.get(player)
        awaited = [
            seat
            for seat, prompt in table.prompts.by_seat.items()
            if seat != own_seat and not prompt.level
        ]
        if not (awaited and name):
            raise Refusal("not_allowed", "The table is not waiting for anybody else.")
        if (wait := table.nudged_at + limits.SECONDS_A_NUDGE - now) > 0:
            raise Refusal("limit", "Somebody has just been nudged. Wait a little.").for_now(wait)
        table.nudged_at = now
        table.tell([events.Nudged(seat, name) for seat in awaited])


async def move_for(table: Table, seat: str) -> None:
    """At the owner's word. The player may still move first."""
    prompt, now = table.prompts.by_seat.get(seat), trio.current_time()
    if prompt is None or prompt.overdue_at > now:
        raise Refusal("not_allowed", "A bot cannot move for seat {seat} now.", seat=seat)

    def is_wanted() -> bool:
        return table.prompts.by_seat.get(seat) is prompt and prompt.overdue_at <= now

    await _bot_answers(table, prompt, is_wanted, "owner")


async def keep_playing(table: Table) -> None:
    """Make the bots' moves as they fall due, until nobody is left."""
    while not table.gone:
        await table.wait_for_duty()
        now = trio.current_time()
        for prompt in list(table.prompts.by_seat.values()):
            if table.prompts.is_due(prompt, now):
                await _answer_due(table, prompt, now)


async def _answer_due(table: Table, prompt: OpenPrompt, now: float) -> None:
    cause = "clock" if prompt.clock else None
    try:
        await _bot_answers(table, prompt, lambda: table.prompts.is_due(prompt, now), cause)
    except Refusal as refusal:
        prompt.retry_at = trio.current_time() + RETRY_SECONDS
        async with table.lock:
            table.tell([events.Stalled(str(refusal))])


async def _bot_answers(
    table: Table, prompt: OpenPrompt, is_wanted: Callable[[], bool], cause: str | None
) -> None:
    level, seat = prompt.level or DEFAULT_LEVEL, prompt.sight.seat
    dice = Random(table.services.dice(f"bot {prompt.id}").getrandbits(64))
    async with table.share.workers:
        choice = await table.services.thinker.choose(
            level, prompt.sight, dice, many_moves=prompt.is_long
        )

    def move(draft: Draft) -> None:
        # While the bot thought, the game may have been paused or the player come back.
        if is_wanted():
            if cause:
                draft.events.append(events.MovedFor(seat, cause))
            if draft.state.seats[seat].player:
                draft.note(Help(seat, "bot", level))
            playing.move(draft, table.take_game(), prompt.sight, choice, None)

    await table.change(move)
