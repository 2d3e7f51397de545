"""One lesson's table. Its position is at no real one: a server only says what the rules allow."""

import trio
from msgspec.structs import replace

from tock_client.library.client import Client
from tock_client.play.chooser import Chooser
from tock_client.play.journal import Entry
from tock_client.play.lessons import LESSONS, Lesson
from tock_client.play.table import Hint, Reader, Table
from tock_client.play.views import view_of_game
from tock_client.words.language import _, translate
from tock_client.words.lines import Line, heading
from tock_protocol.cards import RANK_OF
from tock_protocol.errors import NotationError
from tock_protocol.messages.events import Played
from tock_protocol.messages.fields import MovePart, Reason
from tock_protocol.messages.replies import Previewed
from tock_protocol.messages.update import ListedMove, Prompt, View
from tock_protocol.moves import WrittenMove, WrittenPart, parse_move
from tock_protocol.record.model import Player
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve

_OTHERS = ("Papi", "Mémé", "Hugo")


class Exercise(Table):
    names_squares = True

    def __init__(self, reader: Reader, client: Client, number: int) -> None:
        self.lesson = lesson = LESSONS[number - 1]
        self.solved = False
        self._client = client
        self._kind = parse_move(lesson.solutions[0]).kind
        title = _("Lesson {number} of {count}", number=number, count=len(LESSONS))
        super().__init__(reader, _view_of(lesson, title, client.name, self._kind))

    async def set_task(self, text: Line) -> None:
        hand, position = self.view.hand, self.lesson.position
        if self._kind == "play":
            moves = [option.move for card in hand for option in (await self._preview(card)).options]
        else:
            moves = ["fold"] if self._kind == "fold" else [f"{self._kind} {card}" for card in hand]
        prompt = Prompt(0, self._kind, tuple(ListedMove(move, position) for move in moves))
        self.chooser = await Chooser.prepared(self.view, prompt, self._preview)
        self._coach(text)

    def _coach(self, text: Line) -> None:
        self.coaching = [heading(translate(self.lesson.title)), text]
        self.changed()

    async def _preview(self, move: str) -> Previewed:
        return await self._client.preview(move, position=self.lesson.position)

    async def _parts(self, move: WrittenMove) -> list[MovePart] | None:
        """None if the rules do not allow the move."""
        parts, left = [], 1
        for length, part in enumerate(move.parts):
            options = (await self._preview(str(move._replace(parts=move.parts[:length])))).options
            spellings = {
                str(part),
                str(WrittenPart(part.target, part.source, True)) if part.swaps else "",
            }
            found = next(
                (option for option in options if option.move.split()[-1] in spellings), None
            )
            if found is None:
                return None
            parts.append(found.part)
            if not (left := found.left) and length < len(move.parts) - 1:
                return None
        return None if left else parts

    async def play(self, move: str) -> None:
        lesson, written = self.lesson, parse_move(move)
        card = next((held for held in self.view.hand if written.card in (held, RANK_OF[held])), "")
        written = written._replace(card=card)
        parts = await self._parts(written) if card and self._kind == "play" else None
        goal = await self._parts(parse_move(lesson.solutions[0]))
        if str(written) in lesson.solutions or (
            parts and goal and parts[-1].after == goal[-1].after
        ):
            self._succeed(written, parts or [])
        elif parts or (card and written.kind == self._kind == "give"):
            correction = f"{_('Not quite.')} {translate(lesson.correction)}"
            await self.set_task(Line(correction, "warning"))
        else:
            raise NotationError("'{move}' is not a legal move here.", move=move)

    def _succeed(self, move: WrittenMove, parts: list[MovePart]) -> None:
        position = parts[-1].after if parts else self.lesson.position
        hand = tuple(card for card in self.view.hand if move.card and card != move.card)
        sizes = self.view.hand_sizes | {"a": len(hand)}
        self.view = replace(
            self.view, position=position, hand=hand, hand_sizes=sizes, turn=None, givers=()
        )
        if parts:
            played = Played("a", move.card, str(move), tuple(parts), position)
            self.journal.entries.append(Entry(played, self.names))
        self.chooser, self.solved = None, True
        self._coach(Line(_("Well done!"), "strong"))

    async def hints(self) -> list[Hint]:
        await trio.lowlevel.checkpoint()
        why = Reason("lesson", _("This is the move that the lesson asks for."))
        return [Hint(self.lesson.solutions[0], why)]


def _view_of(lesson: Lesson, title: str, name: str, kind: str) -> View:
    asked, hand = read_rule_set({}), tuple(lesson.hand.split())
    rules = resolve(asked)
    names = zip(rules.seats, (_("Learner") if name in _OTHERS else name, *_OTHERS), strict=True)
    players = {seat: Player(player) for seat, player in names}
    view = view_of_game(asked, rules, players, "a", lesson.position, hand)
    return replace(view, turn=None if kind == "give" else "a", name=title, hints=True)
