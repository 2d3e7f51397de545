"""`tock-server answer`: a bot for a seat at another server's table.

`tock join --bot` runs it, and holds the connection. It writes each update to standard input, as a
line of JSON, and reads a line with the move for each prompt. A first line of JSON is empty
if the bot is ready, or says why it is not.
"""

import logging
import os
import sys
from collections import Counter
from pathlib import Path
from random import Random
from typing import BinaryIO

import msgspec
import trio

from tock_protocol.board import COLOUR_OF
from tock_protocol.errors import TockError
from tock_protocol.messages import events
from tock_protocol.messages.failure import Failure
from tock_protocol.messages.update import Update, View
from tock_protocol.programs.bot_file import BotFile
from tock_server.game.engine import engine_for
from tock_server.game.narration import spell
from tock_server.game.sight import Sight
from tock_server.tables.thinking import open_thinker


class Gift:
    """The card given in the exchange. No view holds it, but two in a row give it away."""

    def __init__(self) -> None:
        self.card: str | None = None
        self._view: View | None = None

    def follow(self, update: Update) -> None:
        before, view = self._view, update.view
        self._view = view
        if not (before and view.seat) or (view.game, view.deal) != (before.game, before.deal):
            self.card = None
            return
        if view.seat in before.givers and view.seat not in view.givers:
            gone = Counter([*before.hand, *filter(None, [view.received])]) - Counter(view.hand)
            self.card = next(iter(gone)) if gone.total() == 1 else None
        if self._may_be_down(update, before, view.resolved.receiver(view.seat)):
            self.card = None

    def _may_be_down(self, update: Update, before: View, teammate: str) -> bool:
        for event in update.events:
            match event:
                case events.Played(seat, card) | events.Discarded(seat, card):
                    return seat == teammate and card == self.card
                case events.Folded(seat):
                    return seat == teammate
                case events.TookBack():
                    return False
        # After a dropped link, only the pile tells what has been laid down meanwhile.
        pile, known = update.view.discards, len(before.discards)
        return pile[:known] != before.discards or self.card in pile[known:]


def sight_from(view: View, given: str | None) -> Sight:
    """Of a seat that has a prompt."""
    rules, seat = view.resolved, view.seat
    assert seat is not None
    assert view.position is not None
    sizes = [len(view.hand) if view.givers else view.hand_sizes[each] for each in rules.seats]
    return Sight(
        engine_for(rules),
        seat,
        COLOUR_OF[seat],
        rules.parse_position(view.position),
        view.hand,
        tuple(sizes),
        view.discards,
        None if view.givers else given,
        "give" if view.givers else "discard" if view.skipped else None,
    )


def run(bot: str | BotFile) -> None:
    logging.basicConfig(format="%(message)s")
    # The workers must inherit neither pipe.
    with Path(os.devnull).open("rb") as nothing:
        updates, moves = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
        os.dup2(nothing.fileno(), 0)
        os.dup2(sys.stderr.fileno(), 1)
    try:
        trio.run(_answer, bot, updates, moves)
    except TockError as error:
        moves.write(msgspec.json.encode(Failure.of(error)) + b"\n")
    except BrokenPipeError:  # `tock` has gone
        pass


async def _answer(bot: str | BotFile, updates: BinaryIO, moves: BinaryIO) -> None:
    level, own = (bot, {}) if isinstance(bot, str) else (bot.name, {bot.name: bot})
    gift = Gift()
    async with open_thinker(own) as thinker:
        moves.write(b"{}\n")
        while line := await trio.to_thread.run_sync(updates.readline, abandon_on_cancel=True):
            update = msgspec.json.decode(line, type=Update)
            gift.follow(update)
            if update.prompt:
                sight = sight_from(update.view, gift.card)
                dice = Random(f"{update.view.game} {update.prompt.id}")
                choice = await thinker.choose(level, sight, dice)
                moves.write(f"{spell(sight, choice)}\n".encode())
