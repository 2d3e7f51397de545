"""Lines to and from the standard streams. Nothing here writes an escape sequence."""

import getpass
import math
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from typing import NoReturn

import trio

from tock_client.consoles.plain.output import is_terminal, say
from tock_client.flows.interruptions import EndOfInput, Interrupted
from tock_client.library.tasks import background
from tock_client.profile.settings import Settings
from tock_client.words.lines import Line

if sys.platform != "win32":
    import termios

_LONGEST_LINE = 4096
# On Windows, Ctrl-C also ends the read, as if the input had. Its signal comes within this time.
_SIGNAL_SECONDS = 0.2


class StandardLines:
    def __init__(self, settings: Settings) -> None:
        self.interactive = is_terminal(sys.stdin)
        self._settings = settings
        self._wanted = trio.Event()
        self._secret = False
        self._interrupted_at = -math.inf
        self._send, self._receive = trio.open_memory_channel[str | None](0)

    def say(self, text: str) -> None:
        say(text, self._settings)

    def tell(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.say(line.text)

    def list_choices(self, labels: Sequence[str]) -> None:
        for number, label in enumerate(labels, 1):
            self.say(f"{number}. {label}")

    async def read_lines(self) -> NoReturn:
        """A line is read only once it is wanted, and is kept if its question is withdrawn."""
        while True:
            await self._wanted.wait()
            line = await trio.to_thread.run_sync(self._read_line, abandon_on_cancel=True)
            if line is None and self.interactive:
                ended_at = trio.current_time()
                await trio.sleep(_SIGNAL_SECONDS)
                if self._interrupted_at > ended_at - _SIGNAL_SECONDS:
                    continue
            await self._send.send(line)
            self._wanted = trio.Event()

    def _read_line(self) -> str | None:
        if sys.stdin is None:
            return None
        if self._secret and self.interactive:
            try:
                return getpass.getpass("")
            except EOFError:
                return None
        # Unbuffered: a thread that waits inside `sys.stdin` would stop Python from exiting.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as source:
            line = source.readline(_LONGEST_LINE)
        return line.decode("utf-8-sig", "replace").rstrip("\r\n") if line else None

    async def line(self) -> str:
        await trio.lowlevel.checkpoint()
        self._wanted.set()
        with trio.open_signal_receiver(signal.SIGINT) as interrupts:
            async with background() as nursery:

                async def interrupt() -> None:
                    await anext(interrupts)
                    self._interrupted_at = trio.current_time()
                    raise Interrupted

                nursery.start_soon(interrupt)
                line = await self._receive.receive()
        if line is None:
            raise EndOfInput
        return line

    async def secret_line(self) -> str:
        self._secret = True
        try:
            with _echo_restored() if self.interactive else nullcontext():
                return await self.line()
        finally:
            self._secret = False


@contextmanager
def _echo_restored() -> Iterator[None]:
    """After Ctrl-C, `getpass` is still waiting in its thread, and never turns the echo back on."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            stack.callback(termios.tcsetattr, 0, termios.TCSANOW, termios.tcgetattr(0))
        yield
