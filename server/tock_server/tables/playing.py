"""The steps of a game: its start, its moves, a pause and a move taken back."""

import secrets
from datetime import UTC, datetime

from msgspec.structs import replace

from tock_protocol.messages import events
from tock_protocol.messages.replies import Refusal
from tock_protocol.record.model import Help
from tock_server.game import referee
from tock_server.game.course import Game
from tock_server.game.engine import engine_for
from tock_server.game.sight import Choice, Sight
from tock_server.tables import match, seating
from tock_server.tables.draft import Draft
from tock_server.tables.state import GameInfo, TableState, UndoPoint

# With nothing dealt or drawn after it, a move is the only event of its report.
_CAN_BE_TAKEN_BACK = (events.Played, events.Discarded, events.Folded)


def start(draft: Draft, dealer: str | None, level: str | None) -> None:
    state = draft.state
    level = seating.known_level(draft, level) or state.level
    for seat in seating.free_seats(state):
        seating.add_bot(draft, seat, level)
    state.level = level or next((taken.bot for taken in state.seats.values() if taken.bot), None)
    state.tally = match.carried_on(state)
    dealer = dealer or draft.services.dice(f"dealer {state.moves}").choice(state.resolved.seats)
    dealer = referee.seat_in_play(state.resolved, dealer)
    game = Game(engine_for(state.resolved), draft.shuffle, dealer)
    opening = state.resolved.format_position(game.position)
    state.game = GameInfo(secrets.token_hex(8), datetime.now(UTC).replace(microsecond=0), opening)
    _report(draft, game, referee.begin(game))


def pause(draft: Draft, seat: str, paused: bool) -> None:
    if paused != draft.state.paused:
        draft.state.paused = paused
        draft.events.append(events.Paused(seat, paused))


def move(
    draft: Draft, game: Game, sight: Sight, choice: Choice, act: tuple[int, str] | None
) -> None:
    """`act` is what a person sent. A bot's move has none."""
    state, seat = draft.state, sight.seat
    report = referee.carry_out(game, sight, choice, bot=act is None)
    if state.settings.take_back:
        state.undo = _undo_points(state, seat, act, report.events)
    if act:
        state.seats[seat] = replace(state.seats[seat], last_act=act)
    del state.prompts[seat]
    state.moves += 1
    _report(draft, game, report)
    if game.winners is None:
        draft.is_plain_move = True
    else:
        state.tally = match.after_game(state, game.winners)


def _undo_points(
    state: TableState, seat: str, act: tuple[int, str] | None, happened: list[events.Event]
) -> tuple[UndoPoint, ...]:
    """Those that are left after this move. A card that a bot plays for a person is still theirs."""
    if len(happened) > 1 or not isinstance(happened[0], _CAN_BE_TAKEN_BACK):
        return ()
    if state.seats[seat].bot:
        return state.undo
    if act is None:
        return ()
    assert state.snapshot is not None
    point = UndoPoint(seat, act[0], state.seq, state.moves, state.snapshot, state.notes)
    return (*(earlier for earlier in state.undo if earlier.seat == seat), point)


def take_back(draft: Draft, seat: str, prompt: int | None) -> None:
    state = draft.state
    if not state.settings.take_back:
        raise Refusal("not_allowed", "Moves cannot be taken back at this table.")
    if (point := undo_point(state)) is None or point.seat != seat:
        raise Refusal("not_allowed", "You have no move that can be taken back now.")
    if prompt not in (None, point.prompt):
        raise Refusal("stale_prompt", "That is no longer your last move.")
    draft.events.append(events.TookBack(seat, state.moves - point.moves, point.snapshot.position))
    later_notes, state.notes = state.notes, point.notes
    for note in (*later_notes, Help(seat, "take-back")):
        draft.note(note)
    state.undo, state.prompts = state.undo[:-1], {}
    state.moves, state.snapshot = point.moves, point.snapshot
    draft.game = Game.restore(engine_for(state.resolved), draft.shuffle, point.snapshot)
    draft.rewound_to = point.seq


def undo_point(state: TableState) -> UndoPoint | None:
    return state.undo[-1] if state.undo and not state.paused else None


def _report(draft: Draft, game: Game, report: referee.Report) -> None:
    state = draft.state
    if state.notes:
        report.entries[:0], state.notes = state.notes, ()
    draft.game, draft.history, state.snapshot = game, report, game.snapshot()
    draft.events += report.events
