"""The terminal: prompt-toolkit on an asyncio loop, with trio as its guest on the same thread.

It shows whatever canvas it is given, and hands keys and clicks to whoever waits for them.
trio is slow to import, so it is loaded only once the first picture is on the screen.
"""

import asyncio
import sys
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, TypeVar

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    Float,
    FloatContainer,
    FormattedTextControl,
    Layout,
    Window,
)
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.processors import ConditionalProcessor, PasswordProcessor
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.styles import Style

from tock_client.consoles.plain.output import as_shown
from tock_client.consoles.screen.drawing.canvas import Box, Canvas, Picture
from tock_client.consoles.screen.drawing.pages import LEAST_HEIGHT, LEAST_WIDTH, draw_too_small
from tock_client.consoles.screen.drawing.theme import STYLES
from tock_client.play.keys import Key
from tock_client.profile.settings import Settings
from tock_client.words.lines import in_ascii

T = TypeVar("T")

_MOVING_KEYS = (
    "up",
    "down",
    "left",
    "right",
    "tab",
    "backspace",
    "pageup",
    "pagedown",
    "home",
    "end",
)
_WHEEL = {MouseEventType.SCROLL_UP: "up", MouseEventType.SCROLL_DOWN: "down"}


@lru_cache(maxsize=8192)
def _char(character: str, style: str, ascii_only: bool) -> Char:
    shown = in_ascii(character)[:1] or " " if ascii_only else character.replace("\xa0", " ")
    return Char(shown, " ".join(f"class:{name}" for name in style.split()))


class _Easel(Window):
    """Copies a canvas straight to the screen, which is several times quicker than a control."""

    def __init__(self, terminal: "Terminal") -> None:
        super().__init__(FormattedTextControl(focusable=True, show_cursor=False))
        self._terminal = terminal

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        *_: Any,
        **__: Any,
    ) -> None:
        canvas = self._terminal.draw(write_position.width, write_position.height)
        ascii_only = self._terminal.settings.ascii
        for y, (characters, styles) in enumerate(
            zip(canvas.characters, canvas.styles, strict=True)
        ):
            cells = map(_char, characters, styles, [ascii_only] * canvas.width)
            screen.data_buffer[y].update(enumerate(cells))
        screen.height, screen.show_cursor = canvas.height, False
        screen.visible_windows_to_write_positions[self] = write_position
        mouse_handlers.set_mouse_handler_for_range(
            0, canvas.width, 0, canvas.height, self._terminal.click
        )


class Terminal:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._picture: Picture = Canvas
        self._canvas = Canvas(0, 0)
        self._title = ""
        self._too_small = self._typing = self._secret = False
        self.keys: deque[Key] = deque()
        self.on_key: Callable[[], None] = lambda: None
        self._easel = _Easel(self)
        self._answer = Buffer(multiline=False)
        hidden = ConditionalProcessor(PasswordProcessor(), Condition(lambda: self._secret))
        field = Window(BufferControl(self._answer, [hidden]), style="class:track class:strong")
        self._field = Float(ConditionalContainer(field, Condition(lambda: self._typing)), height=1)
        self._app = Application[None](
            Layout(FloatContainer(self._easel, [self._field])),
            style=Style.from_dict(STYLES),
            include_default_pygments_style=False,
            key_bindings=self._bindings(),
            full_screen=True,
            mouse_support=True,
            max_render_postpone_time=None,
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
        )
        self._app.ttimeoutlen = 0.05  # how long Esc waits to be the start of another key

    # For the trio side

    def show(self, picture: Picture) -> None:
        self._picture = picture
        self.refresh()

    def refresh(self) -> None:
        self._app.invalidate()

    def forget_keys(self) -> None:
        """So that what was typed before a turn plays nothing."""
        self.keys = deque(key for key in self.keys if key == "c-c")

    @contextmanager
    def text_field(
        self, picture: Callable[[int, int], tuple[Canvas, Box]], default: str, secret: bool
    ) -> Iterator[Buffer]:
        def with_field(columns: int, rows: int) -> Canvas:
            canvas, box = picture(columns, rows)
            self._field.left, self._field.top, self._field.width = box.x, box.y, box.width
            return canvas

        self._answer.reset(Document(default))
        self._typing, self._secret = True, secret
        self._app.layout.focus(self._answer)
        self.show(with_field)
        try:
            yield self._answer
        finally:
            self._typing = False
            self._app.layout.focus(self._easel)

    def ring(self) -> None:
        self._app.output.bell()

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            self._app.output.set_title(as_shown(title, self.settings))

    # For prompt-toolkit

    def draw(self, columns: int, rows: int) -> Canvas:
        self._too_small = columns < LEAST_WIDTH or rows < LEAST_HEIGHT
        self._canvas = (draw_too_small if self._too_small else self._picture)(columns, rows)
        return self._canvas

    def click(self, event: MouseEvent) -> None:
        if event.event_type in _WHEEL:
            self._send(_WHEEL[event.event_type])
        elif event.event_type == MouseEventType.MOUSE_UP:
            self._send(self._canvas.target_at(*event.position))

    def _send(self, key: Key | None) -> None:
        if self._too_small and key == "c-c":
            self.keys.append(key)  # the question that follows could not be seen
        if key and (key == "c-c" or not self._too_small):
            self.keys.append(key)
            self.on_key()

    def _bindings(self) -> KeyBindings:
        bindings, not_typing = KeyBindings(), Condition(lambda: not self._typing)

        def sends(name: str) -> Callable[[KeyPressEvent], None]:
            return lambda _event: self._send(name)

        for name in ("enter", "escape", "c-c"):
            bindings.add(name, eager=True)(sends(name))
        for name in _MOVING_KEYS:
            bindings.add(name, filter=not_typing, eager=True)(sends(name))

        @bindings.add(Keys.Any, filter=not_typing)
        def _character(event: KeyPressEvent) -> None:
            if len(event.data) == 1 and event.data.isprintable():
                self._send(event.data)

        return bindings

    # Both together

    def run(self, program: Callable[[], Awaitable[T]]) -> T | None:
        """None if the terminal has gone. It is restored on every way out."""
        return asyncio.run(self._host(program))

    async def _host(self, program: Callable[[], Awaitable[T]]) -> T | None:
        loop = asyncio.get_running_loop()
        outcome, cancels = loop.create_future(), list[Callable[[], None]]()

        def finish(error: BaseException | None = None) -> None:
            if self._app.is_running and not self._app.is_done:
                if error:
                    self._app.exit(exception=error)
                else:
                    self._app.exit()

        def start_trio() -> None:
            import trio

            async def guest(scope: trio.CancelScope) -> T | None:
                try:
                    with scope:
                        return await program()
                    return None
                finally:
                    finish()

            trio.lowlevel.start_guest_run(
                guest,
                scope := trio.CancelScope(),
                run_sync_soon_threadsafe=loop.call_soon_threadsafe,
                run_sync_soon_not_threadsafe=loop.call_soon,
                done_callback=outcome.set_result,
                host_uses_signal_set_wakeup_fd=True,
            )
            cancels.append(scope.cancel)

        def once_drawn() -> None:
            loop.call_soon(start_trio)

        # Without this, a fault in drawing or in a key binding would leave a frozen screen.
        loop.set_exception_handler(lambda _loop, context: finish(context.get("exception")))
        ended = None
        try:
            await self._app.run_async(once_drawn, set_exception_handler=False, handle_sigint=False)
        except (EOFError, OSError):
            pass
        finally:
            for cancel in cancels:
                cancel()
                ended = await outcome
            with suppress(OSError):
                self._app.output.clear_title()
                self._app.output.flush()
        result: T | None = ended.unwrap() if ended else None
        return result
