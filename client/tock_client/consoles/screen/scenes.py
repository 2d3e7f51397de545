"""From the state of a table to what the screen shows of it."""

from tock_client.consoles.screen.drawing.scene import CardFace, Scene
from tock_client.play.chooser import Chooser, Question
from tock_client.play.table import Table
from tock_client.words.board import steps_to_home
from tock_client.words.cards import card_briefly, card_sign
from tock_client.words.language import _, plural
from tock_client.words.lines import Line
from tock_protocol.board import COLOUR_OF, EMPTY, SEAT_OF
from tock_protocol.messages.fields import MovePart
from tock_protocol.messages.update import View

_COUNTS = range(-4, 14)


def title_of(view: View) -> str:
    return (
        _("Deal {number} · {table}", table=view.name, number=view.deal) if view.deal else view.name
    )


def resting_scene(table: Table, browsed: int | None = None) -> Scene:
    """The table with no move being chosen."""
    view = table.view
    received = view.hand.index(view.received) if view.received in view.hand else None
    holds_cards = view.seat is not None and view.state == "playing"
    scene = Scene(
        view,
        table.narrator.names,
        view.position or view.resolved.format_position(EMPTY),
        title_of(view),
        cards=[
            CardFace(card, True, place == browsed, place == received)
            for place, card in enumerate(view.hand)
        ],
        cards_title=_("Your hand") if holds_cards else "",
        log=table.log,
        text=table.coaching,
        story=table.story,
        dimmed=view.state == "playing" and (bool(table.trouble) or view.paused),
    )
    for part in table.last_move.parts if table.last_move else ():
        scene.marks.leave_trail(part)
    return scene


def waiting_scene(table: Table, browsed: int | None) -> Scene:
    scene, view = resting_scene(table, browsed), table.view
    state = table.waiting_for()
    if view.seat and not view.hand and not view.paused:
        state = f"{_('Out until the next deal.')} {state}"
    detail = table.absences()
    if browsed is not None and browsed < len(view.hand):
        card = view.hand[browsed]
        detail = f"{card_sign(card)} {card_briefly(view.resolved, card)}"
    elif not detail and view.received:
        detail = _("You have received {card}, marked +.", card=card_sign(view.received))
    keys = _("Tab count   L log   ? help   Esc menu")
    scene.footer = [
        Line(table.trouble, "warning") if table.trouble else Line(state),
        Line(
            _("Play goes on by itself when the link is back, or the host runs 'tock resume'.")
            if table.trouble
            else detail
        ),
        Line(f"{_('←→ card')}   {keys}" if view.hand else keys, "faint"),
    ]
    return scene


def choosing_scene(table: Table, chooser: Chooser) -> Scene:
    scene = resting_scene(table, chooser.card)
    if chooser.prompt.kind != "give":
        scene.cards = [c._replace(playable=chooser.is_playable(c.card)) for c in scene.cards]
    if question := chooser.question:
        if settled := chooser.settled:
            scene.position, scene.marks.trail = settled[-1].after, {}
        for part in settled:
            scene.marks.leave_trail(part)
        answer = question.answer
        if answer.opens and answer.opens.kind == "swap":
            scene.marks.landings[answer.option.part.source] = answer.option.part.seat
        else:
            scene.marks.preview(answer.option.part)
    lead, choice = _choice(table, chooser)
    scene.footer = [
        Line(f"{lead} {choice}", "strong", len(lead), "chosen"),
        _consequence(table, chooser),
        Line(_keys(table, chooser), "faint"),
    ]
    return scene


def _choice(table: Table, chooser: Chooser) -> tuple[str, str]:
    view, narrator, question = table.view, table.narrator, chooser.question
    card = chooser.hand[chooser.card] if chooser.hand else None
    sign = card_sign(card) if card else ""
    turn = f" {_('YOUR TURN')} "
    match chooser.prompt.kind:
        case "give":
            partner = narrator.name(view.resolved.receiver(view.seat or ""))
            return f" {_('EXCHANGE')} ", _(
                "Give a card to {player}: {card}", player=partner, card=sign
            )
        case "fold":
            return turn, _("No card can be played. Enter lays down your hand.")
        case "discard" if view.skipped:
            return turn, _("You are skipped. Discard a card: {card}", card=sign)
        case "discard":
            return turn, _("No card can be played. Discard one: {card}", card=sign)
        case "play" if card and question:
            return turn, _move(table, chooser, card, question)
        case "play":
            return turn, _("{card} cannot be played.", card=sign)
    return turn, chooser.listed_move()


def _move(table: Table, chooser: Chooser, card: str, question: Question) -> str:
    narrator, answer = table.narrator, question.answer
    part, sign = answer.option.part, card_sign(card)
    if question.kind == "split":
        made = " ".join(f"{narrator.part(done)} ({len(done.path)})," for done in chooser.settled)
        left = plural("{count} step left", "{count} steps left", answer.option.left)
        left = left if answer.option.left else _("no step left")
        return " ".join(
            filter(None, [sign, made, f"► {narrator.part(part)} ({len(part.path)})  ", left])
        )
    if chooser.is_forced and not answer.opens:
        return _("Your only move: {move}", move=f"{sign} {narrator.part(part)}")
    shown = narrator.part(part)
    if answer.opens and answer.opens.kind == "swap":
        shown = _("the pawn on {square}", square=part.source)
    count = _("{number} of {count}", number=question.row + 1, count=len(question.rows))
    what = f"{sign} {card_briefly(table.view.resolved, card)}"
    return f"{what}   ► {shown}   {count if len(question.rows) > 1 else ''}"


def _consequence(table: Table, chooser: Chooser) -> Line:
    narrator, question = table.narrator, chooser.question
    if not chooser.hand:
        return Line()
    card, kind = chooser.hand[chooser.card], chooser.prompt.kind
    if question is None:
        reason = chooser.reason(card)
        why = narrator.reason(reason) if reason else ""
        return Line(
            why
            if kind == "play"
            else f"{card_sign(card)} {card_briefly(narrator.rules, card)}. {why}"
        )
    answer = question.answer
    if kind != "play":
        what = f"{card_sign(card)} {card_briefly(narrator.rules, card)}"
        return Line(
            _("{card}. If you keep it: {move}", card=what, move=narrator.part(answer.option.part))
        )
    if answer.opens and answer.opens.kind == "swap":
        return Line(_("Enter picks this pawn. Then pick the one to swap it with."))
    effects, harmful = narrator.effects(answer.option.part)
    if answer.opens:
        effects = effects or _("Enter, then share the steps among your pawns.")
    if harmful:
        return Line(f"! {effects}", "warning")
    return Line(effects or table.absences() or _way_left(table, answer.option.part))


def _way_left(table: Table, part: MovePart) -> str:
    steps = steps_to_home(table.view.resolved, part.after, part.seat).get(part.target)
    return _("Steps to home from there: {steps}.", steps=steps) if steps else ""


def _keys(table: Table, chooser: Chooser) -> str:
    question, hint = chooser.question, [_("H hint")] if table.view.hints else []
    ending = [*hint, _("? help"), _("Esc menu")]
    match chooser.prompt.kind:
        case "give":
            keys = [_("←→ card"), _("Enter give"), _("Tab count"), *ending]
        case "discard":
            keys = [_("←→ card"), _("Enter discard"), _("Tab count"), *ending]
        case "fold":
            keys = [_("←→ why not"), _("Enter fold"), _("? help"), _("Esc menu")]
        case _ if question is None:
            keys = [_("←→ card"), _("Tab count"), _("L log"), *ending]
        case _:
            last = not (question.answer.opens or question.answer.option.left)
            enter = _("Enter play") if last else _("Enter next")
            keys = {
                "move": [_("←→ card"), _("↑↓ move"), enter, _("Tab count"), *ending],
                "swap": [_("↑↓ other pawn"), enter, _("Esc back"), _("? help")],
                "split": [
                    _("↑↓ pawn"),
                    _("←→ or digit: steps"),
                    enter,
                    _("Esc take back"),
                    _("? help"),
                ],
            }[question.kind]
    return "  ".join(keys)


def countable_pawns(view: View) -> list[int]:
    """The cells of the pawns on the track, one's own first."""
    board = view.resolved.board
    pawns = board.pawns(view.resolved.parse_position(view.position)) if view.position else []
    own = COLOUR_OF.get(view.seat or "")
    return [
        cell
        for cell, _colour in sorted(pawns, key=lambda pawn: (pawn[1] != own, pawn))
        if cell in board.place
    ]


def counting_scene(table: Table, cell: int) -> Scene:
    scene, board = resting_scene(table), table.view.resolved.board
    position = table.view.resolved.parse_position(scene.position)
    colour = board.colour_at(position, cell)
    place, length = board.place[cell], len(board.track)
    counts = {board.track[(place + count) % length]: count for count in _COUNTS}
    to_entrance = (board.place[board.entrance[colour]] - place) % length
    counts |= {
        home: n for n, home in enumerate(board.home[colour], to_entrance + 1) if n in _COUNTS
    }
    scene.marks.trail = {}
    scene.marks.counts = {board.squares[there]: count for there, count in counts.items()}
    scene.marks.moving.add(board.squares[cell])
    player = table.narrator.name(SEAT_OF[colour])
    owners = dict(board.pawns(position))
    near = sorted((count, there) for there, count in counts.items() if count and there in owners)
    scene.footer = [
        Line(
            _(
                "Counting from {player}'s pawn on {square}.",
                player=player,
                square=board.squares[cell],
            ),
            "strong",
        ),
        Line(
            _("Pawns at: {counts}", counts=", ".join(str(count) for count, _there in near))
            if near
            else ""
        ),
        Line(_("↑↓ pawn   Tab stop counting"), "faint"),
    ]
    return scene
