"""The terminal: prompt-toolkit on an asyncio loop, with trio as its guest on the same thread.

It shows whatever canvas it is given, and hands keys and clicks to whoever waits for them.
trio is slow to import, so it is loaded only once the first picture is on the screen.
"""

import asyncio
import os
import signal
import sys
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache, partial
from itertools import repeat
from typing import Any, TypeVar

from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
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
from prompt_toolkit.styles import DynamicStyle, Style

from tock_client.consoles.plain.output import as_shown
from tock_client.consoles.screen.drawing.canvas import Box, Canvas, Picture
from tock_client.consoles.screen.drawing.pages import LEAST_HEIGHT, LEAST_WIDTH, draw_too_small
from tock_client.consoles.screen.drawing.theme import styles_of
from tock_client.consoles.screen.keyboard import key_bindings
from tock_client.play.keys import Key
from tock_client.profile.settings import Settings
from tock_client.words.in_ascii import in_ascii

T = TypeVar("T")

_WHEEL = {MouseEventType.SCROLL_UP: "up", MouseEventType.SCROLL_DOWN: "down"}
# Of a key that is held down, no more than this many presses wait for their turn.
_MOST_REPEATS = 16


@cache
def _style(theme: str) -> Style:
    return Style.from_dict(styles_of(theme))


@lru_cache(maxsize=8192)
def _char(cell: str, style: str, ascii_only: bool) -> Char:
    shown = in_ascii(cell)[:1] or " " if ascii_only else cell
    return Char(shown, "class:" + ",".join(style.split()))


@lru_cache(maxsize=256)
def _row(cells: tuple[str, ...], styles: tuple[str, ...], ascii_only: bool) -> dict[int, Char]:
    """Most rows are the same from one picture to the next."""
    return dict(enumerate(map(_char, cells, styles, repeat(ascii_only))))


class _Easel(Window):
    """Copies a canvas straight to the screen. Through a control, a large window is too slow."""

    def __init__(self, settings: Settings, picture: Picture, send: Callable[[Key], None]) -> None:
        super().__init__(FormattedTextControl(focusable=True, show_cursor=False))
        self._settings, self._picture, self._send = settings, picture, send

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        *_: Any,
        **__: Any,
    ) -> None:
        canvas = self._picture(write_position.width, write_position.height)
        for y, (cells, styles) in enumerate(zip(canvas.characters, canvas.styles, strict=True)):
            screen.data_buffer[y].update(_row(tuple(cells), tuple(styles), self._settings.ascii))
        screen.height, screen.show_cursor = canvas.height, False
        screen.visible_windows_to_write_positions[self] = write_position
        click = partial(self._click, canvas)
        mouse_handlers.set_mouse_handler_for_range(0, canvas.width, 0, canvas.height, click)

    def _click(self, canvas: Canvas, event: MouseEvent) -> None:
        clicked = event.event_type == MouseEventType.MOUSE_UP
        if key := canvas.target_at(*event.position) if clicked else _WHEEL.get(event.event_type):
            self._send(key)


class Terminal:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._picture: Picture = Canvas
        self._title = ""
        self._too_small = self._typing = self._secret = False
        self.keys: deque[Key] = deque()
        self.on_key: Callable[[], None] = lambda: None
        self._stop: Callable[[], None] = lambda: None
        self._easel = _Easel(settings, self._draw, self._send)
        self._answer = Buffer(multiline=False)
        typing = Condition(lambda: self._typing)
        hidden = ConditionalProcessor(PasswordProcessor(), Condition(lambda: self._secret))
        field = Window(BufferControl(self._answer, [hidden]), style="class:track,strong")
        self._field = Float(ConditionalContainer(field, typing), height=1)
        self._app = Application[None](
            Layout(FloatContainer(self._easel, [self._field])),
            style=DynamicStyle(lambda: _style(settings.theme)),
            include_default_pygments_style=False,
            key_bindings=key_bindings(self._send, typing),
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

    def suspend(self) -> None:
        """Give the terminal back to the shell, until `fg`."""
        if sys.platform != "win32":
            run_in_terminal(lambda: os.kill(os.getpid(), signal.SIGSTOP))

    # For prompt-toolkit

    def _draw(self, columns: int, rows: int) -> Canvas:
        self._too_small = columns < LEAST_WIDTH or rows < LEAST_HEIGHT
        return (draw_too_small if self._too_small else self._picture)(columns, rows)

    def _send(self, key: Key) -> None:
        if key == "c-l":
            self._redraw()
        elif key == "c-c":
            if self._too_small or key in self.keys:  # no question could be seen, or none has come
                self._stop()
            self.keys = deque([key])  # it waits behind no other key
        elif not self._too_small and list(self.keys)[-_MOST_REPEATS:] != [key] * _MOST_REPEATS:
            self.keys.append(key)
        self.on_key()

    def _redraw(self) -> None:
        self._app.renderer.erase()
        self.refresh()

    def _take_back(self) -> None:
        """While we were stopped, the shell has set the terminal its own way."""
        if self._app.is_running:
            self._app.input.raw_mode().__enter__()  # the application undoes it as it ends
            self._redraw()

    # Both together

    def run(self, program: Callable[[], Awaitable[T]]) -> T | None:
        """None if the terminal has gone. It is restored on every way out."""
        return asyncio.run(self._host(program))

    async def _host(self, program: Callable[[], Awaitable[T]]) -> T | None:
        loop = asyncio.get_running_loop()
        outcome, started = loop.create_future(), False

        def finish(error: BaseException | None = None) -> None:
            if self._app.is_running and not self._app.is_done:
                if error:
                    self._app.exit(exception=error)
                else:
                    self._app.exit()

        def start_trio() -> None:
            nonlocal started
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
            self._stop, started = scope.cancel, True

        def once_drawn() -> None:
            if sys.platform != "win32":
                loop.add_signal_handler(signal.SIGTSTP, self.suspend)
                loop.add_signal_handler(signal.SIGCONT, self._take_back)
            loop.call_soon(start_trio)

        # Without this, a fault in drawing or in a key binding would leave a frozen screen.
        loop.set_exception_handler(lambda _loop, context: finish(context.get("exception")))
        ended = None
        try:
            await self._app.run_async(once_drawn, set_exception_handler=False, handle_sigint=False)
        except (EOFError, OSError):
            pass
        finally:
            if started:
                self._stop()
                ended = await outcome
            with suppress(OSError):
                self._app.output.clear_title()
                self._app.output.flush()
        result: T | None = ended.unwrap() if ended else None
        return result
