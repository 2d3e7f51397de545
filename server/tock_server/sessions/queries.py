"""The requests that only ask: about a card, the best move, a game's story or its record."""

from contextlib import nullcontext
from functools import partial

from tock_protocol.board import COLOUR_OF
from tock_protocol.messages import replies
from tock_protocol.messages import requests as ask
from tock_protocol.messages.replies import Refusal
from tock_protocol.record.model import Record
from tock_protocol.record.writing import write_record
from tock_protocol.rules.model import Rules
from tock_server import limits
from tock_server.game import referee
from tock_server.game.engine import engine_for
from tock_server.game.replay import moments_of
from tock_server.sessions.caller import Caller
from tock_server.sessions.rule_sets import read_rules
from tock_server.tables import turns


async def preview(caller: Caller, request: ask.Preview) -> replies.Previewed:
    def answer(rules: Rules, position: str, seat: str, names: dict[str, str]) -> replies.Previewed:
        colour = COLOUR_OF[referee.seat_in_play(rules, seat)]
        found = referee.preview(
            engine_for(rules), rules.parse_position(position), colour, request.move, names
        )
        return replies.Previewed(*found, id=request.id)

    if supposed := request.suppose:
        _, rules = read_rules(supposed.rules)
        work = partial(answer, rules, supposed.position, supposed.seat, {})
        return await caller.share.aside(work, caller.pay_for)
    state = caller.own_table.state
    if state.snapshot is None or state.stage != "playing":
        raise Refusal("not_allowed", "No game is being played.")
    # A player is never short of points for the previews of their own game.
    return await caller.share.aside(
        partial(answer, state.resolved, state.snapshot.position, caller.seat, state.names())
    )


async def hint(caller: Caller, request: ask.Hint) -> replies.Hinted:
    hinted = await turns.hint(caller.own_table, caller.seat, caller.share)
    return replies.Hinted(*hinted, id=request.id)


async def log(caller: Caller, request: ask.Log) -> replies.Logged:
    table = caller.own_table
    # A take-back would cut the history under the reader.
    async with caller.share.reading, table.lock if table.state.undo else nullcontext():
        state = table.state
        game = state.game.id if state.game else ""
        logged, earlier = await caller.store.read(
            lambda database: database.log(game, state.seq, limits.LOGGED_MOVES)
        )
    return replies.Logged(tuple(logged), earlier, state.seq, id=request.id)


async def record(caller: Caller, request: ask.GetRecord) -> replies.Recorded:
    game = await finished_game(caller, request.game)
    text = await caller.share.aside(partial(write_record, game, request.format or 1))
    page = _page(request.page, limits.RECORD_PAGE_CHARACTERS)
    return replies.Recorded(text[page], page.stop < len(text), id=request.id)


async def replay(caller: Caller, request: ask.Replay) -> replies.Replayed:
    game = await finished_game(caller, request.game)
    moments = await caller.share.aside(partial(moments_of, game), caller.pay_for)
    page = _page(request.page, limits.REPLAY_PAGE_MOMENTS)
    return replies.Replayed(tuple(moments[page]), page.stop < len(moments), id=request.id)


async def review(caller: Caller, request: ask.Review) -> replies.Reviewed:
    ended = caller.own_table.state.game
    if ended is None or ended.id != request.game:
        raise Refusal("not_allowed", "Only the last game of your table can be reviewed here.")
    game = await finished_game(caller, request.game)
    content = (await caller.share.aside(partial(write_record, game, 2))).encode()
    reviewer = caller.open_tables.services.reviewer
    which = request.retry or request.page or 0
    page = await reviewer.page(ended.id, content, which, caller.share.reviews)
    return replies.Reviewed(page, id=request.id)


async def finished_game(caller: Caller, wanted: str | None) -> Record:
    """The caller's copy of that game, or of their table's. Never of one that is being played."""
    here = caller.table.state if caller.table else None
    current = here.game.id if here and here.game else None
    game = wanted or current
    if game is None or (game == current and here and here.stage != "over"):
        raise Refusal("not_allowed", "That can only be done once the game is over.")
    if found := await caller.read(lambda database: database.record(game, caller.player)):
        return found
    raise Refusal("no_such_game", "No finished game has the id '{game}'.", game=game)


def _page(number: int | None, length: int) -> slice:
    start = (number or 0) * length
    return slice(start, start + length)
