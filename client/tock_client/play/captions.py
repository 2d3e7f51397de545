"""The picture of a move being chosen: its marks, its sentences and its buttons."""

from tock_client.play.chooser import Answer, Chooser, Question
from tock_client.play.overview import resting_scene
from tock_client.play.scene import Offer, Scene
from tock_client.play.table import Table
from tock_client.words.board import way_left
from tock_client.words.cards import card_briefly, card_sign
from tock_client.words.language import _, plural
from tock_client.words.lines import Line
from tock_client.words.moves import capital, consequences, proposal
from tock_client.words.obstacles import obstacle_briefly


def choosing_scene(table: Table, chooser: Chooser) -> Scene:
    scene, kind = resting_scene(table), chooser.prompt.kind
    scene.cards = [
        face._replace(
            chosen=place == chooser.card,
            playable=kind == "give" or chooser.is_playable(face.card),
            why_not=obstacle_briefly(reason) if (reason := chooser.reason(face.card)) else "",
        )
        for place, face in enumerate(scene.cards)
    ]
    if question := chooser.question:
        _show_question(scene, table, chooser, question)
    if chooser.hand and (reason := chooser.reason(chooser.hand[chooser.card])):
        scene.marks.noted = reason.square  # the holes have no numbers to find it by
    scene.call = _("EXCHANGE") if kind == "give" else _("YOUR TURN")
    scene.state = Line(_choice(table, chooser), "strong")
    scene.detail = _consequence(table, chooser)
    return scene


def _show_question(scene: Scene, table: Table, chooser: Chooser, question: Question) -> None:
    if settled := chooser.settled:
        scene.position, scene.marks.trail, scene.marks.fallen = chooser.position, {}, {}
    for part in settled:
        scene.marks.leave_trail(part)
    answer = question.answer
    if answer.picks_a_pawn:
        scene.marks.landings[answer.part.source] = answer.part.seat
    else:
        scene.marks.preview(answer.part)
    if chooser.prompt.kind != "play":
        return
    if question.kind != "split" and len(question.rows) > 1:
        scene.ordinal = _("{number} of {count}", number=question.row + 1, count=len(question.rows))
    question = question.with_a_choice
    shown = [
        question.answer if n == question.row else row[-1] for n, row in enumerate(question.rows)
    ]
    scene.choices = [
        Offer(
            _label(table, chooser, question, a),
            ("row", n),
            n == question.row,
            a.harmful,
            (a.part.other, a.part.target)
            if question.kind == "swap" and a.part.other
            else (a.part.seat, a.part.source),
        )
        for n, a in enumerate(shown)
    ]
    if question.kind == "split":
        scene.counts = [
            Offer(str(len(a.part.path)), ("steps", n), a is question.answer, a.harmful)
            for n, a in enumerate(question.rows[question.row])
        ]


def _label(table: Table, chooser: Chooser, question: Question, answer: Answer) -> str:
    narrator, part = table.narrator, answer.part
    if question.kind == "swap" and part.other:
        return capital(narrator.pawn(chooser.position, part.other, part.target))
    if question.kind == "split" or answer.picks_a_pawn:
        return capital(narrator.pawn(chooser.position, part.seat, part.source))
    if answer.opens:
        return _("Share the steps")
    return capital(proposal(narrator, chooser.position, part))


def _choice(table: Table, chooser: Chooser) -> str:
    view, question = table.view, chooser.question
    card = chooser.hand[chooser.card] if chooser.hand else None
    sign = card_sign(card) if card else ""
    match chooser.prompt.kind:
        case "give":
            partner = table.narrator.name(view.resolved.receiver(view.seat or ""))
            return _("Give a card to {player}: {card}", player=partner, card=sign)
        case "fold":
            return _("No card can be played. Lay down your hand.")
        case "discard" if view.skipped:
            return _("You are skipped. Discard a card: {card}", card=sign)
        case "discard":
            return _("No card can be played. Discard one: {card}", card=sign)
        case "play" if card and question:
            return _move(table, chooser, card, question)
        case "play":
            return _("{card} cannot be played.", card=sign)
    return chooser.listed_move()


def _move(table: Table, chooser: Chooser, card: str, question: Question) -> str:
    narrator, answer = table.narrator, question.answer
    part, sign = answer.part, card_sign(card)
    shown = proposal(narrator, chooser.position, part)
    if question.kind == "split":
        made = " ".join(f"{len(done.path)} +" for done in chooser.settled)
        shown += f" ({len(part.path)})" if narrator.notation else ""
        left = plural("{count} step left", "{count} steps left", answer.option.left)
        left = left if answer.option.left else _("no step left")
        return " ".join(filter(None, [sign, made, f"► {shown}  ", left]))
    if chooser.is_forced and not answer.opens:
        return _("Your only move: {move}", move=f"{sign} {shown}")
    if answer.picks_a_pawn:
        shown = narrator.pawn(chooser.position, part.seat, part.source)
    return f"{sign} ► {shown}"


def _consequence(table: Table, chooser: Chooser) -> Line:
    narrator, question = table.narrator, chooser.question
    if not chooser.hand:
        return Line()
    card, kind = chooser.hand[chooser.card], chooser.prompt.kind
    does = _("{card} {effects}.", card=card_sign(card), effects=card_briefly(narrator.rules, card))
    if question is None:
        why = narrator.reason(reason) if (reason := chooser.reason(card)) else ""
        return Line(why if kind == "play" else f"{does} {why}")
    answer = question.answer
    if kind != "play":
        return Line(f"{does} {_('You could play it.')}")
    if answer.picks_a_pawn:
        return Line(_("Pick this pawn, then the one to swap it with."))
    effects = consequences(narrator, chooser.position, answer.part)
    if answer.opens:
        return Line(_("Next, share the steps among your pawns."))
    if answer.harmful:
        return Line(f"! {effects}", "warning")
    if len(narrator.rules.effects(card)) > 1:
        does = ""  # beside one of its moves, the others would read as part of it
    plain = f"{does} {way_left(narrator.rules, answer.part)}".strip()
    return Line(effects or table.absences() or plain)
