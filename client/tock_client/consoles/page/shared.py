"""The shared screen as a console: it asks nothing at a table, and never shows a hand."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from tock_client.consoles.page.console import PageConsole
from tock_client.consoles.page.drawing.sheets import draw_message
from tock_client.consoles.page.messages import Drawn
from tock_client.flows.menus import Menu
from tock_client.play.live import LiveTable
from tock_client.play.scene import Scene
from tock_client.play.table import Table
from tock_protocol.errors import TockError

T = TypeVar("T")


class SharedConsole(PageConsole):
    shared = True
    adjustable = ("animate", "notation", "numbers", "theme")

    async def menu(self, build: Callable[[], Menu[T]], start: T | None = None) -> T | None:
        def to_look_at() -> Menu[T]:
            menu = build()
            is_lobby = menu.page and menu.aside
            return replace(menu, items=()) if is_lobby or menu.board else menu

        return await super().menu(to_look_at, start)

    async def play(self, table: Table) -> None:
        """An owner can give a seat to anyone who watches. It is given up at once."""
        with table.only_while(lambda: not table.view.seat):
            return await super().play(table)
        if isinstance(table, LiveTable):
            await table.client.leave()
        raise TockError("A shared screen cannot take a seat.")

    def _draw_table(self, scene: Scene) -> Drawn:
        return draw_message("") if scene.view.seat else super()._draw_table(scene)

    def ring(self) -> None:
        """It has no turn."""
