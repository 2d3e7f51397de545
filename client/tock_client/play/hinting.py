"""Stepping through the best few moves of one decision."""

from typing import NamedTuple

from tock_client.play.chooser import Chooser
from tock_client.play.table import Hint, Table
from tock_client.words.review import hint_cost, hint_title

# Of a second-best move, these would only repeat what the board shows.
_SAYS_NOTHING = ("advances", "best", "spare")


class WordedHint(NamedTuple):
    move: str
    title: str
    text: str
    square: str | None  # that the text is about
    more: bool  # whether there are other hints


class Hinting:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._chooser: Chooser | None = None  # whose hints these are
        self._hints: list[Hint] = []
        self._place = 0

    async def next(self) -> WordedHint:
        """The best move first. The server is asked once for each decision."""
        table = self._table
        if (chooser := table.chooser) and chooser is self._chooser:
            self._place = (self._place + 1) % len(self._hints)
        else:
            self._hints, self._chooser, self._place = await table.hints(), chooser, 0
        move, reason, loss = self._hints[self._place]
        text, square = table.narrator.reason(reason, marked=True), reason.square
        if self._place:
            if reason.code in _SAYS_NOTHING:
                text, square = "", None
            text = f"{text} {hint_cost(loss)}".strip()
        title = hint_title(self._place + 1, len(self._hints))
        return WordedHint(move, title, text, square, len(self._hints) > 1)
