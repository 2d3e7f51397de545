"""What each key, click and tap does at a table, on any console that shows a board."""

from contextlib import AbstractContextManager
from functools import partial

import trio

from tock_client.play import keys
from tock_client.play.captions import choosing_scene
from tock_client.play.chooser import Chooser, Question
from tock_client.play.counting import countable_pawns, counting_scene
from tock_client.play.hinting import Hinting, WordedHint
from tock_client.play.keys import STEP, Binding, Key, bind, dispatch
from tock_client.play.overview import resting_scene
from tock_client.play.scene import Scene
from tock_client.play.table import Table
from tock_client.words.cards import card_sign, rank_letter
from tock_client.words.language import _
from tock_client.words.lines import Line, heading
from tock_protocol.cards import JOKER, RANKS
from tock_protocol.errors import N_

_ENTER_LABELS = {"give": N_("give"), "discard": N_("discard"), "fold": N_("fold")}


class Controls:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._browsed: int | None = None  # the card looked at while waiting
        self._counted: int | None = None  # which pawn the counting aid starts from
        self._remark: tuple[Chooser | None, Line] | None = None  # shown until the next key
        self._hinting = Hinting(table)
        self._hinted: tuple[Chooser, WordedHint] | None = None  # the same

    @property
    def _chooser(self) -> Chooser | None:
        return None if self._table.trouble else self._table.chooser

    def scene(self) -> Scene:
        table, chooser = self._table, self._chooser
        if (cell := self._counted_cell()) is not None:
            scene = counting_scene(table, cell)
        else:
            scene = choosing_scene(table, chooser) if chooser else self._waiting_scene()
        if self._remark and self._remark[0] is chooser:
            scene.detail = self._remark[1]
        if hint := self._hint_shown():
            scene.text, scene.marks.noted = [heading(hint.title), Line(hint.text)], hint.square
        scene.controls = [binding.control for binding in self._bindings()]
        return scene

    def _waiting_scene(self) -> Scene:
        table, view = self._table, self._table.view
        scene, state = resting_scene(table), table.waiting_for()
        if view.seat and not view.hand and not view.paused:
            state = f"{_('Out until the next deal.')} {state}"
        scene.state, scene.detail = Line(state), Line(table.absences())
        scene.cards = [f._replace(chosen=n == self._browsed) for n, f in enumerate(scene.cards)]
        for face in (face for face in scene.cards if face.chosen):
            scene.detail = Line(f"{card_sign(face.card)} {face.does}")
        if table.trouble:
            scene.state = Line(table.trouble, "warning")
            scene.detail = Line(_("Play goes on by itself when the link or the host is back."))
        return scene

    async def press(self, key: Key) -> str | None:
        """Returns the key, if it is for the console to act on: the menu, the log or the help."""
        chooser, bindings = self._chooser, self._bindings()
        self._remark = self._hinted = None
        if chooser:
            self._browsed = None
            chooser.warned &= key == "enter"
        if isinstance(key, tuple):
            await self._point(*key)
        elif binding := await dispatch(bindings, key):
            return None if binding.run else binding.control.keys[0]
        elif chooser and self._counted is None and (rank := _rank_of_key(key.upper())):
            chooser.go_to_rank(rank)
        return None

    def _bindings(self) -> list[Binding]:
        table, chooser = self._table, self._chooser
        if self._counted_cell() is not None:
            pawn = keys.MOVE._replace(keys=tuple(STEP), label=N_("pawn"))
            stop = keys.COUNT._replace(keys=("tab", "escape", "enter"), button=True, minor=False)
            return [bind(pawn, self._count_on), bind(stop.saying(N_("stop counting")), self._count)]
        if chooser and len(chooser.questions) > 1:
            back = bind(keys.BACK, lambda _key: chooser.back())
            hint = [self._hint_key(chooser)] if self._hint_shown() else []
            return [*self._choosing(chooser), *hint, back, bind(keys.HELP)]
        browsing = [bind(keys.CARD, self._browse)] if table.view.hand else []
        return [
            *(self._choosing(chooser) if chooser else browsing),
            *table.offers(),
            bind(keys.COUNT, self._count),
            *map(bind, (keys.LOG, keys.HELP, keys.MENU)),
        ]

    def _choosing(self, chooser: Chooser) -> list[Binding]:
        question, kind = chooser.question, chooser.prompt.kind
        enter = partial(bind, run=lambda _key: self._enter(chooser))
        card = bind(keys.CARD, lambda key: chooser.go_to_card(chooser.card + STEP[key]))
        extras = [self._hint_key(chooser)] * self._table.view.hints
        if kind in _ENTER_LABELS:
            return [card, enter(keys.ENTER.saying(_ENTER_LABELS[kind])), *extras * (kind != "fold")]
        if kind != "play":
            listed = bind(keys.MOVE, lambda key: chooser.go_to_listed(STEP[key]))
            return [card, listed, enter(keys.ENTER), *extras]
        if discard := chooser.discard(chooser.hand[chooser.card]):
            extras.insert(0, bind(keys.DISCARD, lambda _key: self._table.play(discard)))
        if question is None:
            return [card, *extras]
        turn = partial(bind, run=lambda key: question.turn_to(question.row + STEP[key]))
        last = not (question.answer.opens or question.answer.option.left)
        label = N_("all the same") if chooser.warned else N_("play") if last else N_("next")
        settle = enter(keys.ENTER.saying(label))
        if question.kind == "swap":
            return [turn(keys.MOVE._replace(keys=tuple(STEP), label=N_("other pawn"))), settle]
        if question.kind == "split":
            steps = bind(keys.STEPS, partial(_set_steps, question))
            return [turn(keys.MOVE.saying(N_("pawn"))), steps, settle]
        return [card, *[turn(keys.MOVE)] * (len(question.rows) > 1), settle, *extras]

    def _browse(self, key: str) -> None:
        place = -1 if self._browsed is None else self._browsed
        self._browsed = (place + STEP[key]) % len(self._table.view.hand)

    def _counted_cell(self) -> int | None:
        pawns = [] if self._counted is None else countable_pawns(self._table.view)
        return pawns[(self._counted or 0) % len(pawns)] if pawns else None

    def _count(self, _key: str) -> None:
        if self._counted_cell() is not None:
            self._counted = None
        elif countable_pawns(self._table.view):
            self._counted = 0
        else:
            self._say(_("There is no pawn on the track to count from."))

    def _count_on(self, key: str) -> None:
        self._counted = (self._counted or 0) + STEP[key]

    def _say(self, text: str) -> None:
        self._remark = self._chooser, Line(text, "warning")

    def _while_linked(self) -> AbstractContextManager[trio.CancelScope]:
        """The link may drop while the server is being asked, and the keys must go on working."""
        return self._table.only_while(lambda: not self._table.trouble)

    async def _enter(self, chooser: Chooser) -> None:
        if chooser.needs_warning and not chooser.warned:
            chooser.warned = True
            self._say(f"{self.scene().detail.text} {_('Are you sure?')}")
            return
        with self._while_linked():
            if move := await chooser.enter():
                await self._table.play(move)

    def _hint_shown(self) -> WordedHint | None:
        return self._hinted[1] if self._hinted and self._hinted[0] is self._chooser else None

    def _hint_key(self, chooser: Chooser) -> Binding:
        shown = self._hint_shown()
        control = keys.HINT.saying(N_("next hint")) if shown and shown.more else keys.HINT
        return bind(control, lambda _key: self._hint(chooser))

    async def _hint(self, chooser: Chooser) -> None:
        with self._while_linked():
            hint = await self._hinting.next()
            await chooser.show(hint.move)
            self._hinted = chooser, hint

    async def _point(self, kind: str, which: int | str) -> None:
        """A tap only picks. A click, on a `hand` or a `square`, plays what is already picked."""
        chooser, view = self._chooser, self._table.view
        if self._counted_cell() is not None or (kind == "pawn" and not chooser):
            squares = [view.resolved.board.squares[cell] for cell in countable_pawns(view)]
            self._counted = squares.index(which) if which in squares else self._counted
        elif kind in ("card", "hand") and isinstance(which, int):
            self._browsed = None if chooser else which
            if (
                chooser
                and (kind, which) == ("hand", chooser.card)
                and chooser.prompt.kind != "play"
            ):
                await self._enter(chooser)
            elif chooser:
                chooser.go_to_card(which)
                if kind == "card":
                    chooser.skip_to_a_choice()
        elif chooser and chooser.prompt.kind == "play" and (question := chooser.question):
            shown = question.answer
            landing = shown.part.source if shown.picks_a_pawn else shown.part.target
            if (kind, which) == ("square", landing):
                if shown.opens and not shown.picks_a_pawn:
                    await chooser.enter()
                await self._enter(chooser)
            else:
                _pick(chooser, kind, which)


def _pick(chooser: Chooser, kind: str, which: int | str) -> None:
    if kind != "square":
        chooser.skip_to_a_choice()
    question = chooser.questions[-1]
    if kind == "row" and isinstance(which, int):
        question.turn_to(which)
    elif kind == "steps" and isinstance(which, int):
        question.column = which % len(question.rows[question.row])
    elif which == question.answer.part.source:
        chooser.seek(lambda option: option.part.target == which)
    # Another pawn that can move comes first, then a landing, then a pawn to be asked about.
    elif not (
        question.seek(lambda answer: answer.part.source == which)
        or chooser.seek(lambda option: option.part.target == which)
    ):
        chooser.seek(lambda option: option.part.source == which)


def _set_steps(question: Question, key: str) -> None:
    if key in STEP:
        question.step(STEP[key])
    else:
        question.seek(lambda answer: len(answer.part.path) == (int(key) or 10), [question.row])


def _rank_of_key(letter: str) -> str | None:
    ranks = (*RANKS, JOKER)
    letters = {rank: rank for rank in ranks} | {rank_letter(rank): rank for rank in ranks}
    return (letters | {"0": "10", "1": "10"}).get(letter)
