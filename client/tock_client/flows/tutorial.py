"""`tock learn`. A lesson's position is at no table: a server only says what the rules allow."""

import trio
from msgspec.structs import replace

from tock_client.flows.connecting import player_name
from tock_client.flows.console import Console, Item, Menu
from tock_client.flows.lessons import INTRODUCTION, LESSONS, Lesson
from tock_client.flows.saving import change_setting
from tock_client.launch.child import for_new_table
from tock_client.launch.own_server import running
from tock_client.library.client import Client, connect
from tock_client.play.table import Table
from tock_client.play.views import view_of_game
from tock_client.words.board import board_in_words
from tock_client.words.language import _, translate
from tock_client.words.lines import Line, heading
from tock_protocol.cards import RANK_OF
from tock_protocol.messages.events import Played
from tock_protocol.messages.fields import MovePart
from tock_protocol.messages.replies import Previewed
from tock_protocol.messages.update import ListedMove, Prompt, View
from tock_protocol.moves import WrittenMove, WrittenPart, parse_move
from tock_protocol.record.model import Player
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve

_OTHERS = ("Papi", "Mémé", "Hugo")


async def learn(console: Console) -> str | None:
    console.busy(_("Setting up the table..."))
    with for_new_table(announced=False, bot_delay=0) as child:
        async with (
            running(child) as started,
            connect(*started.address, name=player_name(console)) as client,
        ):
            number = await _choose_lesson(console)
            while number and number <= len(LESSONS):
                number = await Exercise(console, client, number).run()
    if number is None:
        return None
    change_setting(console, "has_played", True)
    console.notice(_("You know all of Tock. Now play against bots!"))
    return _("Play a game with: tock play")


async def _choose_lesson(console: Console, start: int = 1) -> int | None:
    items = [Item(translate(lesson.title), number) for number, lesson in enumerate(LESSONS, 1)]
    aside = [line for text in INTRODUCTION for line in (Line(translate(text)), Line())]
    return await console.menu(lambda: Menu(_("Learn to play"), items, aside), start)


class Exercise(Table):
    def __init__(self, console: Console, client: Client, number: int) -> None:
        self._lesson = lesson = LESSONS[number - 1]
        self._number = number
        self._client = client
        self._solved = False
        self._kind = parse_move(lesson.solutions[0]).kind
        title = _("Lesson {number} of {count}", number=number, count=len(LESSONS))
        super().__init__(console, _view_of(lesson, title, player_name(console), self._kind))

    async def run(self) -> int | None:
        """The number of the lesson to go to next, if any."""
        console, lesson = self.console, self._lesson
        self._coach(Line(translate(lesson.task)))
        console.narrate(board_in_words(self.narrator, lesson.position))
        await self._ask()
        with self.only_while(lambda: not self._solved):
            await console.play(self)
        if not self._solved:
            return await _choose_lesson(console, self._number)
        last = self._number == len(LESSONS)
        items = [
            Item(_("Finish") if last else _("Next lesson"), self._number + 1),
            Item(_("Try it again"), self._number),
        ]
        praise = translate(lesson.praise)
        return await console.menu(lambda: Menu(praise, items, board=self)) or await _choose_lesson(
            console, self._number
        )

    def _coach(self, text: Line) -> None:
        self.coaching = [heading(translate(self._lesson.title)), text]
        self.console.narrate([Line(), Line(self.view.name), *self.coaching])

    async def _ask(self) -> None:
        hand, position = self.view.hand, self._lesson.position
        if self._kind == "play":
            moves = [option.move for card in hand for option in (await self._preview(card)).options]
        else:
            moves = ["fold"] if self._kind == "fold" else [f"{self._kind} {card}" for card in hand]
        prompt = Prompt(
            self._number, self._kind, tuple(ListedMove(move, position) for move in moves)
        )
        self.chooser = await self.prepare(self.view, prompt, self._preview)
        self.changed()

    async def _preview(self, move: str) -> Previewed:
        return await self._client.preview(move, position=self._lesson.position)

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
        lesson, written = self._lesson, parse_move(move)
        card = next((held for held in self.view.hand if written.card in (held, RANK_OF[held])), "")
        written = written._replace(card=card)
        parts = await self._parts(written) if card and self._kind == "play" else None
        goal = await self._parts(parse_move(lesson.solutions[0]))
        if str(written) in lesson.solutions or (
            parts and goal and parts[-1].after == goal[-1].after
        ):
            self._succeed(written, parts or [])
        elif parts or (card and written.kind == self._kind == "give"):
            self._coach(Line(f"{_('Not quite.')} {translate(lesson.correction)}", "warning"))
            await self._ask()
        else:
            self.console.notice(_("'{move}' is not a legal move here.", move=move))

    def _succeed(self, move: WrittenMove, parts: list[MovePart]) -> None:
        position = parts[-1].after if parts else self._lesson.position
        hand = tuple(card for card in self.view.hand if move.card and card != move.card)
        sizes = self.view.hand_sizes | {"a": len(hand)}
        self.view = replace(
            self.view, position=position, hand=hand, hand_sizes=sizes, turn=None, givers=()
        )
        self.last_move = (
            Played("a", move.card, str(move), tuple(parts), position) if parts else None
        )
        self.coaching = [heading(translate(self._lesson.title)), Line(_("Well done!"), "strong")]
        self.console.narrate(self.coaching[1:])
        self.chooser, self._solved = None, True
        self.changed()

    async def hint(self) -> tuple[str, str] | None:
        await trio.lowlevel.checkpoint()
        return self._lesson.solutions[0], _("This is the move that the lesson asks for.")


def _view_of(lesson: Lesson, title: str, name: str, kind: str) -> View:
    asked, hand = read_rule_set({}), tuple(lesson.hand.split())
    rules = resolve(asked)
    names = zip(rules.seats, (_("Learner") if name in _OTHERS else name, *_OTHERS), strict=True)
    players = {seat: Player(player) for seat, player in names}
    view = view_of_game(asked, rules, players, "a", lesson.position, hand)
    return replace(view, turn=None if kind == "give" else "a", name=title, hints=True)
