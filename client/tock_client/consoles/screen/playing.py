"""The keys and clicks of a game, and the walk of the others' pawns."""

import math
from typing import TYPE_CHECKING

import trio

from tock_client.consoles.screen import scenes
from tock_client.consoles.screen.drawing.canvas import Canvas
from tock_client.consoles.screen.drawing.scene import Scene
from tock_client.consoles.screen.drawing.table import draw_table
from tock_client.consoles.screen.terminal import Key
from tock_client.play.chooser import Chooser, Question
from tock_client.play.table import Table
from tock_client.words.board import cards_on_the_table
from tock_client.words.cards import rank_letter
from tock_client.words.language import _
from tock_client.words.lines import Line, heading, row
from tock_client.words.rules import cards_in_full
from tock_protocol.cards import JOKER, RANKS
from tock_protocol.messages.events import Played
from tock_protocol.messages.update import Update

if TYPE_CHECKING:
    from tock_client.consoles.screen.console import ScreenConsole

_WALK_SECONDS = 0.6
_STEP_SECONDS = 0.07
_ACROSS = {"left": -1, "right": 1}
_DOWN = {"up": -1, "down": 1}


class TableScreen:
    def __init__(self, console: "ScreenConsole", table: Table) -> None:
        self._console = console
        self._terminal = console.terminal
        self._table = table
        self._browsed: int | None = None  # the card looked at while waiting
        self._counted: int | None = None  # which pawn the counting aid starts from
        self._walking: Scene | None = None
        self._walk = trio.CancelScope()
        self._title = ""

    async def run(self) -> None:
        """Until the player asks for the menu."""
        pressed: list[Key] = []
        while True:
            self._terminal.show(self._picture)
            counting_down = self._counting_down()
            with (
                self._table.only_while(lambda: self._counting_down() == counting_down),  # noqa: B023
                trio.move_on_after(1 if counting_down else math.inf),
            ):
                pressed.append(await self._console.key())
            if pressed and not await self._press(pressed.pop()):
                return

    def _counting_down(self) -> bool:
        """The wait for an absent player is redrawn each second."""
        return any(seat.stand_in_after for seat in self._table.view.seats)

    async def walk(self, update: Update) -> None:
        table = self._table
        moves = [
            e
            for e in update.events
            if isinstance(e, Played) and (e.seat != table.view.seat or e.bot)
        ]
        parts = [part for move in moves for part in move.parts]
        pause = min(_STEP_SECONDS, _WALK_SECONDS / max(1, sum(len(part.path) for part in parts)))
        scene = scenes.waiting_scene(table, self._browsed)
        scene.marks.trail = {}
        try:
            with trio.CancelScope() as self._walk:
                for part in parts:
                    for square in part.path[:-1]:
                        scene.marks.trail |= dict.fromkeys((part.source, square), part.seat)
                        scene.marks.walker, self._walking = (part.seat, part.source, square), scene
                        self._terminal.refresh()
                        await trio.sleep(pause)
                    scene.position = part.after
        finally:
            self._walking = None

    def _picture(self, columns: int, rows: int) -> Canvas:
        table, chooser = self._table, self._chooser
        title = _("Your turn - Tock") if chooser else "Tock"
        if title != self._title:
            self._terminal.set_title(title)
            self._title = title
        if self._walking:
            scene = self._walking
        elif self._counted is not None and (pawns := scenes.countable_pawns(table.view)):
            scene = scenes.counting_scene(table, pawns[self._counted % len(pawns)])
        elif chooser:
            scene = scenes.choosing_scene(table, chooser)
        else:
            scene = scenes.waiting_scene(table, self._browsed)
        if self._console.said:
            scene.footer = [scene.footer[0], Line(self._console.said, "warning"), scene.footer[2]]
        return draw_table(scene, columns, rows)

    @property
    def _chooser(self) -> Chooser | None:
        return None if self._table.trouble else self._table.chooser

    async def _press(self, key: Key) -> bool:
        """False to go to the menu."""
        table, chooser = self._table, self._chooser
        letter = key.upper() if isinstance(key, str) and len(key) == 1 else ""
        if self._walking:
            self._walk.cancel()
            if key == "enter":
                return True
        if self._counted is not None and scenes.countable_pawns(table.view):
            self._count(key)
        elif key == "tab":
            self._counted = 0 if scenes.countable_pawns(table.view) else None
            if self._counted is None:
                self._console.notice(_("There is no pawn on the track to count from."))
        elif key == "escape":
            return bool(chooser and chooser.back())
        elif letter == "?":
            await self._console.page(_("Help"), _help(table))
        elif letter == "L":
            lines = [*table.log, Line(), *cards_on_the_table(table.narrator, table.view)]
            await self._console.page(_("The game so far"), lines, from_end=True)
        elif chooser:
            self._browsed = self._counted = None
            await self._choose(chooser, key, letter)
        elif table.view.hand and key in _ACROSS:
            place = -1 if self._browsed is None else self._browsed
            self._browsed = (place + _ACROSS[str(key)]) % len(table.view.hand)
        elif isinstance(key, tuple) and key[0] == "card":
            self._browsed = int(key[1])
        return True

    def _count(self, key: Key) -> None:
        squares = self._table.view.resolved.board.squares
        pawns = [("square", squares[cell]) for cell in scenes.countable_pawns(self._table.view)]
        if key in pawns:
            self._counted = next(place for place, pawn in enumerate(pawns) if pawn == key)
        elif step := (_DOWN | _ACROSS).get(str(key)):
            self._counted = (self._counted or 0) + step
        elif key in ("tab", "escape", "enter"):
            self._counted = None

    async def _choose(self, chooser: Chooser, key: Key, letter: str) -> None:
        question = chooser.question
        if key == "enter":
            await self._enter(chooser)
        elif letter == "H":
            await self._hint(chooser)
        elif isinstance(key, tuple):
            await self._click(chooser, *key)
        elif not question and key in _DOWN:
            chooser.listed += _DOWN[key]
        elif question and key in _DOWN:
            question.turn_to(question.row + _DOWN[key])
        elif question and question.kind == "split":
            _set_steps(question, key)
        elif question and question.kind == "swap" and key in _ACROSS:
            question.turn_to(question.row + _ACROSS[key])
        elif key in _ACROSS:
            chooser.go_to_card(chooser.card + _ACROSS[key])
        elif rank := _rank_of_key(letter):
            chooser.go_to_rank(rank)

    async def _enter(self, chooser: Chooser) -> None:
        # The link may drop while the server is being asked, and the keys must go on working.
        with self._table.only_while(lambda: not self._table.trouble):
            if move := await chooser.enter():
                await self._table.play(move)

    async def _hint(self, chooser: Chooser) -> None:
        with self._table.only_while(lambda: not self._table.trouble):
            if hinted := await self._table.hint():
                await chooser.show(hinted[0])
                self._console.notice(_("Hint: {reason}", reason=hinted[1]))

    async def _click(self, chooser: Chooser, kind: str, which: int | str) -> None:
        question = chooser.question
        if kind == "card":
            if which == chooser.card and chooser.prompt.kind != "play":
                await self._enter(chooser)
            else:
                chooser.go_to_card(int(which))
        elif question and chooser.prompt.kind == "play":
            shown = question.answer
            picking = shown.opens is not None and shown.opens.kind == "swap"
            if which == (shown.option.part.source if picking else shown.option.part.target):
                if shown.opens and not picking:
                    await chooser.enter()
                await self._enter(chooser)
            else:
                _point_at(chooser, question, str(which))


def _point_at(chooser: Chooser, question: Question, square: str) -> None:
    """Another pawn that can move comes first, then a landing, then a pawn to be asked about."""
    other_pawn = square != question.answer.option.part.source
    if other_pawn and question.seek(lambda answer: answer.option.part.source == square):
        return
    if not chooser.seek(lambda option: option.part.target == square) and other_pawn:
        chooser.seek(lambda option: option.part.source == square)


def _set_steps(question: Question, key: str) -> None:
    if key in _ACROSS:
        question.step(_ACROSS[key])
    elif key.isdecimal():
        question.seek(
            lambda answer: len(answer.option.part.path) == (int(key) or 10), [question.row]
        )


def _rank_of_key(letter: str) -> str | None:
    ranks = (*RANKS, JOKER)
    keys = {rank: rank for rank in ranks} | {rank_letter(rank): rank for rank in ranks}
    return (keys | {"0": "10", "1": "10"}).get(letter)


def _help(table: Table) -> list[Line]:
    keys = [
        ("← →", _("Pick a card. Or type its rank: A, 2 to 9, 0 for the 10, J, Q, K, X.")),
        ("↑ ↓", _("Pick one of that card's moves. The board shows it first.")),
        (_("Enter"), _("Play what the board shows, or settle one part of it.")),
        (_("Esc"), _("Go one step back. With nothing to undo, open the menu.")),
        (_("Tab"), _("Count the squares from a pawn.")),
        ("L", _("See every move so far, and the cards laid down.")),
        ("H", _("Get a hint.") if table.view.hints else _("Hints are off at this table.")),
        (_("Click"), _("Pick a card, a pawn or a square. Click the landing shown to play.")),
    ]
    signs = [
        ("(A) [B]", _("A pawn of your team; an opponent's pawn.")),
        ("• >A<", _("The path of the move shown, and where it lands.")),
        ("×B×", _("A pawn that the move would send back to its camp.")),
        ("○", _("A free square of a home. Pawns turn in from their 16.")),
    ]
    if "pieu" in table.view.resolved.settings:
        signs.append(("*A*", _("A pawn that has just started, and is protected.")))
    return [
        *(row(key, text, 9) for key, text in keys),
        Line(),
        *(row(sign, text, 9) for sign, text in signs),
        Line(),
        heading(_("The cards at this table")),
        *cards_in_full(table.view.resolved),
    ]
