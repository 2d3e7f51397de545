"""The full screen as a console: menus, pages, questions and the table."""

import sys
from collections.abc import Callable, Sequence
from functools import partial

import trio

from tock_client.consoles.pictured import PicturedConsole
from tock_client.consoles.screen.drawing.board_menu import draw_board_menu
from tock_client.consoles.screen.drawing.canvas import Canvas
from tock_client.consoles.screen.drawing.menu import draw_menu
from tock_client.consoles.screen.drawing.pages import draw_message, draw_page, framed
from tock_client.consoles.screen.drawing.story import draw_story
from tock_client.consoles.screen.drawing.table import draw_table
from tock_client.consoles.screen.terminal import Terminal
from tock_client.flows.interruptions import Interrupted
from tock_client.flows.menus import Menu
from tock_client.history.story import Story
from tock_client.play.keys import Key
from tock_client.play.scene import Scene
from tock_client.play.table import Table
from tock_client.profile.settings import Settings
from tock_client.words.language import _
from tock_client.words.lines import Line, row
from tock_client.words.narrator import Narrator
from tock_protocol.messages.events import Played
from tock_protocol.text import printable

_SCROLL = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15, " ": 15}
_SCROLL |= {"home": -sys.maxsize, "end": sys.maxsize}
_WALK_SECONDS = 0.6
_STEP_SECONDS = 0.07


class ScreenConsole(PicturedConsole):
    adjustable = ("bell", "animate", "play_forced", "notation", "numbers", "ascii", "theme")

    def __init__(self, settings: Settings, terminal: Terminal) -> None:
        super().__init__(settings)
        self._terminal = terminal
        self._walking: Scene | None = None
        self._walk = trio.CancelScope()

    async def next_key(self) -> Key:
        while (key := await self._pressed()) == "c-z":
            if self.hosting:
                self.notice(_("You are the host: the others would have to wait. Ctrl-C quits."))
            else:
                self._terminal.suspend()
        if key == "c-c":
            raise Interrupted
        return key

    async def _pressed(self) -> Key:
        await trio.lowlevel.checkpoint()
        while not self._terminal.keys:
            self._terminal.on_key = (pressed := trio.Event()).set
            await pressed.wait()
        self._walk.cancel()
        return self._terminal.keys.popleft()

    def forget_keys(self) -> None:
        self._terminal.forget_keys()

    def show_menu(self, look: Callable[[], tuple[Menu[object], object]]) -> None:
        def picture(columns: int, rows: int) -> Canvas:
            menu, cursor = look()
            draw = draw_board_menu if menu.board else draw_menu
            return draw(menu, cursor, self.said, self.settings, columns, rows)

        self._terminal.show(picture)

    async def text(self, question: str, default: str = "", *, secret: bool = False) -> str | None:
        asked, self.said = f"{self.said} {question}".strip(), ""
        picture = partial(draw_message, asked, _("Enter confirm   Esc back"))
        with self._terminal.text_field(picture, default, secret) as field:
            while (key := await self.key()) not in ("enter", "escape"):
                if isinstance(key, str) and len(key) == 1:
                    field.insert_text(key)  # typed before the field had opened
            return printable(field.text) if key == "enter" else None

    async def page(self, title: str, lines: Sequence[Line], *, from_end: bool = False) -> None:
        first = sys.maxsize if from_end else 0

        def picture(columns: int, rows: int) -> Canvas:
            nonlocal first
            canvas, first = draw_page(title, lines, first, columns, rows)
            return canvas

        self._terminal.show(picture)
        while (key := await self.key()) not in ("enter", "escape", "?", "l", "L"):
            first = max(0, first + _SCROLL.get(str(key), 0))

    def busy(self, text: str) -> None:
        self._terminal.show(lambda columns, rows: draw_message(text, "", columns, rows)[0])

    def refresh(self) -> None:
        self._terminal.refresh()

    def show(self, scene: Callable[[], Scene]) -> None:
        def picture(columns: int, rows: int) -> Canvas:
            shown = self._walking or scene()
            self._terminal.set_title(_("Your turn - Tock") if shown.call else "Tock")
            return draw_table(shown, self.settings, columns, rows)

        self._terminal.show(picture)

    async def play(self, table: Table) -> None:
        try:
            await super().play(table)
        finally:
            self._terminal.set_title("Tock")

    async def animate(self, scene: Scene, moves: Sequence[Played]) -> None:
        """One's own move has been seen already, while it was chosen. Any key ends the walk."""
        others = [move for move in moves if move.seat != scene.view.seat or move.bot]
        parts = [part for move in others for part in move.parts]
        pause = min(_STEP_SECONDS, _WALK_SECONDS / max(1, sum(len(part.path) for part in parts)))
        scene.marks.trail, scene.marks.fallen = {}, {}
        try:
            with trio.CancelScope() as self._walk:
                for part in parts:
                    for square in part.path[:-1]:
                        scene.marks.trail |= dict.fromkeys((part.source, square), part.seat)
                        scene.marks.walker, self._walking = (part.seat, part.source, square), scene
                        self.refresh()
                        await trio.sleep(pause)
                    scene.position = part.after
        finally:
            self._walking = None

    def ring(self) -> None:
        self._terminal.ring()

    def legend(self, table: Table) -> list[Line]:
        rules = table.view.resolved
        signs = [
            (_("Click"), _("Pick a card, a pawn or a square. Click the landing shown to play.")),
            ("(A) (c)", _("Your pawn; your partner's, with a small letter.")),
            ("[B]", _("An opponent's pawn.")),
            ("◎ ↑ ○", _("Where a side's pawns start; where they turn in; their home.")),
            ("• >A<", _("The path of the move shown, and where it lands.")),
            ("×B×", _("A pawn that the move would send back to its camp.")),
            ("∘", _("The trail of the last move.")),
            ("3⌂ 1★", _("A team's pawns at home; the games that it has won.")),
        ]
        if "pieu" in rules.settings:
            signs.append(("*A*", _("A pawn that has just started, and is protected.")))
        return [row(sign, text, 9) for sign, text in signs]

    async def story(self, story: Story, narrator: Narrator) -> None:
        def picture(columns: int, rows: int) -> Canvas:
            footer = [Line(_("Enter or Esc back"), "faint")]
            canvas, box = framed(_("The story of the game"), footer, columns, rows)
            draw_story(canvas, box, story, narrator.names)
            return canvas

        self._terminal.show(picture)
        while await self.key() not in ("enter", "escape"):
            pass
