"""What one guest's browser is to be shown, and what it has answered. It outlives their sockets."""

import re
from collections import deque
from collections.abc import Callable

import trio

from tock_client.consoles.page.drawing.sheets import lost_in_words
from tock_client.consoles.page.messages import Answer, Drawn, Picture, Tapped, Told
from tock_client.profile.settings import Settings

_MOST_ANSWERS = 16
_CONTROL = re.compile(r'<button.*?</button>|data-near=".*?"', re.DOTALL)


def picture_of(drawn: Drawn, settings: Settings, number: int = 0) -> Picture:
    language = (settings.language or "").replace("_", "-")
    return Picture(number, *drawn, language, settings.theme, lost_in_words())


class Display:
    def __init__(self, settings: Settings) -> None:
        self.pending = Told()  # what goes with the next picture
        self._settings = settings
        self._draw: Callable[[], Drawn] | None = None
        self._drawn: Drawn | None = None
        self._controls: list[str] = []
        self._number = 0
        # The first pictures on which a key, and a tap, mean what they mean now.
        self._keys_from = self._taps_from = 1
        self._answers: deque[Answer] = deque()
        self._answered, self._changed = trio.Event(), trio.Event()

    # For the console

    def show(self, draw: Callable[[], Drawn]) -> None:
        self._draw = draw
        self.refresh()

    def refresh(self) -> None:
        self._changed.set()

    def forget_answers(self) -> None:
        """A new question has come: nothing meant for the last one may answer it."""
        self._answers.clear()
        self._keys_from = self._number + 1
        self._outdate_taps()
        self.refresh()

    async def answer(self) -> Answer:
        self.refresh()  # to show what the last one did
        await trio.lowlevel.checkpoint()
        while not self._answers:
            self._answered = trio.Event()
            await self._answered.wait()
        return self._answers.popleft()

    # For the socket

    def start_over(self) -> None:
        """A new socket has been shown nothing, and what happened before it is stale."""
        self.pending = Told(keep=True)
        self.forget_answers()

    async def news(self) -> Told:
        """Changes that come together make one picture, and a sleeper's make none."""
        await self._changed.wait()
        await trio.lowlevel.checkpoint_if_cancelled()  # another tab may have taken over since
        self._changed = trio.Event()
        drawn = self._draw() if self._draw else None
        told, self.pending = self.pending, Told()
        if drawn and drawn != self._drawn:
            self._number += 1
            if (controls := _CONTROL.findall(drawn.html)) != self._controls:
                self._controls, self._taps_from = controls, self._number
            self._drawn = drawn
            told.picture = picture_of(drawn, self._settings, self._number)
        return told

    def take(self, answer: Answer) -> None:
        first = self._taps_from if isinstance(answer, Tapped) else self._keys_from
        if first <= answer.picture <= self._number and len(self._answers) < _MOST_ANSWERS:
            self._answers.append(answer)
            self._answered.set()
            self._outdate_taps()

    def _outdate_taps(self) -> None:
        self._taps_from, self._drawn = self._number + 1, None
