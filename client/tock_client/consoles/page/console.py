"""A browser as a console."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from tock_client.consoles.page.display import Display
from tock_client.consoles.page.drawing import sheets
from tock_client.consoles.page.drawing.table import Look, draw_table, draw_table_menu
from tock_client.consoles.page.drawing.walks import walks_of
from tock_client.consoles.page.limits import Allowance
from tock_client.consoles.page.messages import Answer, Drawn, Pressed, Tapped, Typed
from tock_client.consoles.pictured import PicturedConsole
from tock_client.flows.menus import Item, Menu
from tock_client.history.story import Story
from tock_client.play import keys
from tock_client.play.keys import Key
from tock_client.play.scene import Scene
from tock_client.play.table import Table
from tock_client.profile.settings import Settings
from tock_client.words.language import _
from tock_client.words.lines import Line, heading, row
from tock_client.words.narrator import Narrator
from tock_client.words.rules import cards_in_full
from tock_protocol.messages.events import Played

T = TypeVar("T")

_MOST_SAID = 10


class PageConsole(PicturedConsole):
    shared = False
    adjustable: tuple[str, ...] = ("bell", "animate", "play_forced", "notation", "numbers", "theme")

    def __init__(
        self, settings: Settings, display: Display, passwords: Allowance, address: str
    ) -> None:
        super().__init__(settings)
        self._display = display
        self._passwords, self._address = passwords, address
        self._password_on_trial = False
        self._moves: Sequence[Played] = ()  # to be walked, once a picture shows where they end

    @property
    def _look(self) -> Look:
        return Look(self.shared, self.settings.numbers or self.settings.notation)

    def _ask(self, draw: Callable[[], Drawn]) -> None:
        self._display.forget_answers()
        self._display.show(draw)

    async def next_key(self) -> Key:
        while (key := _key_of(await self._display.answer())) is None:
            pass
        return key

    def forget_keys(self) -> None:
        self._display.forget_answers()

    def refresh(self) -> None:
        self._display.refresh()

    def busy(self, text: str) -> None:
        self._ask(lambda: sheets.draw_message(text))

    def show_menu(self, look: Callable[[], tuple[Menu[object], object]]) -> None:
        def draw() -> Drawn:
            menu, cursor = look()
            place = menu.place_of(cursor)
            if menu.board is None:
                return sheets.draw_menu(menu, place, self.said, shared=self.shared)
            return draw_table_menu(menu, self._walked(menu.board), place, self.said, self._look)

        self._ask(draw)

    async def text(self, question: str, default: str = "", *, secret: bool = False) -> str | None:
        alone: list[Item[None]] = []
        while isinstance(typed := await self.text_or(question, default, alone, secret=secret), str):
            # A password counts as wrong until it has led to a table.
            if not secret or self._passwords.spend(self._address):
                self._password_on_trial = secret
                return typed
            self.notice(_("Too many wrong passwords. Wait a moment, then try again."))
        return None

    def welcome_to_table(self) -> None:
        if self._password_on_trial:
            self._passwords.refund(self._address)
        self._password_on_trial = False

    async def text_or(
        self, question: str, default: str, others: Sequence[Item[T]], *, secret: bool = False
    ) -> str | Item[T] | None:
        """What is typed, or one of the buttons under the box."""
        self._ask(lambda: sheets.draw_question(question, default, self.said, others, secret=secret))
        while True:
            answer = await self._display.answer()
            self.said = ""
            if isinstance(answer, Typed):
                return answer.value
            match _key_of(answer):
                case "escape":
                    return None
                case "item", int(place) if place < len(others):
                    return others[place]

    async def page(self, title: str, lines: Sequence[Line], *, from_end: bool = False) -> None:
        await self._until_left(lambda: sheets.draw_text(title, lines, from_end=from_end))

    async def story(self, story: Story, narrator: Narrator) -> None:
        await self._until_left(lambda: sheets.draw_story(story, narrator))

    async def _until_left(self, draw: Callable[[], Drawn]) -> None:
        self._ask(draw)
        while await self.key() not in ("enter", "escape"):
            pass
        self.forget_keys()

    def show(self, scene: Callable[[], Scene]) -> None:
        self._display.show(lambda: self._draw_table(scene()))

    def _draw_table(self, scene: Scene) -> Drawn:
        return draw_table(self._walked(scene), self._look)

    async def animate(self, scene: Scene, moves: Sequence[Played]) -> None:
        """The script walks the pawns, so nothing waits for them."""
        self._moves = moves

    def _walked(self, scene: Scene) -> Scene:
        if self._moves and scene.position == self._moves[-1].position:
            self._display.pending.walks, self._moves = walks_of(scene, self._moves), ()
        return scene

    def narrate(self, lines: Sequence[Line]) -> None:
        self._say(*(line.text for line in lines if line.text))

    def notice(self, text: str) -> None:
        super().notice(text)
        if self._controls:  # on any other page, it is an alert
            self._say(text)

    def call_to_play(self) -> None:
        super().call_to_play()
        self._say(_("Your turn."))

    def _say(self, *sentences: str) -> None:
        pending = self._display.pending
        pending.say = [*pending.say, *sentences][-_MOST_SAID:]
        self.refresh()

    def ring(self) -> None:
        self._display.pending.ring = True

    def legend(self, table: Table) -> list[Line]:
        return [
            Line(_("Tap a card. The board shows its move, and crosses the pawns that it takes.")),
            Line(_("If several pawns are ringed, tap one, or its button. Then tap Play.")),
            Line(_("To share steps, tap a pawn, then how far it goes. Back undoes one part.")),
            Line(_("A dimmed card cannot be played. Tap it to read why.")),
            Line(_("While you wait, tap a pawn to count the squares from it.")),
        ]

    def _help(self, table: Table) -> list[Line]:
        """The keys come last, since a phone has none. Tab is the browser's."""
        explained = (key.worded() for key in keys.EXPLAINED if key != keys.COUNT)
        return [
            *self.legend(table),
            heading(_("The cards at this table")),
            *cards_in_full(table.view.resolved),
            heading(_("With a keyboard")),
            *(row(key.sign, key.help, 9) for key in explained),
        ]


def _key_of(answer: Answer) -> Key | None:
    """A tap is `key NAME` for a button that stands for a key, and otherwise `KIND WHICH`."""
    if isinstance(answer, Pressed):
        return answer.value
    if isinstance(answer, Tapped):
        kind, _space, which = answer.value.partition(" ")
        return which if kind == "key" else (kind, int(which) if which.isdecimal() else which)
    return None
