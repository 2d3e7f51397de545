"""A game by numbered questions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import trio

from tock_client.consoles.plain.lines import StandardLines
from tock_client.consoles.plain.words import command_in, picked
from tock_client.flows.interruptions import Interrupted
from tock_client.play.chooser import Answer, Chooser, Question
from tock_client.play.hinting import Hinting
from tock_client.play.overview import told
from tock_client.play.table import Table
from tock_client.words.board import board_in_words, cards_on_the_table
from tock_client.words.cards import card_briefly, card_name
from tock_client.words.language import _, explain, plural
from tock_client.words.moves import consequences, proposal, squares_in_words
from tock_client.words.rules import rules_in_full
from tock_protocol.errors import NotationError, TockError
from tock_protocol.moves import parse_move

# So that a pipe of answers does not hammer a server that is refusing them.
_AFTER_REFUSAL_SECONDS = 0.5


class _MenuWanted(Exception):
    pass


class _Typed(Exception):
    """A whole move, in the notation."""


async def play_by_lines(lines: StandardLines, table: Table) -> None:
    dialogue = _Dialogue(lines, table)
    with suppress(_MenuWanted):
        while True:
            if table.chooser:
                await dialogue.take_turn(table.chooser)
            else:
                await dialogue.wait()


class _Dialogue:
    def __init__(self, lines: StandardLines, table: Table) -> None:
        self._lines = lines
        self._table = table
        self._hinting = Hinting(table)

    @contextmanager
    def _or_told(self) -> Iterator[None]:
        try:
            yield
        except TockError as error:
            self._lines.say(explain(error))

    async def wait(self) -> None:
        """Piped lines are kept for the next question. A person's can be commands."""
        table = self._table
        with table.only_while(lambda: table.chooser is None):
            if not self._lines.interactive:
                await trio.sleep_forever()
            if table.view.paused:
                self._lines.say(table.waiting_for())
            while True:
                if not await self._obey(await self._lines.line()):
                    self._lines.say(
                        f"{table.trouble or table.waiting_for()} {table.absences()}".strip()
                    )

    async def take_turn(self, chooser: Chooser) -> None:
        table = self._table
        with table.only_while(lambda: table.chooser is chooser):
            try:
                move = await (
                    self._play(chooser)
                    if chooser.prompt.kind == "play"
                    else self._pick_listed(chooser)
                )
            except _Typed as typed:
                move = str(typed)
            with self._or_told():
                await table.play(move)
            await trio.sleep(_AFTER_REFUSAL_SECONDS)

    async def _pick_listed(self, chooser: Chooser) -> str:
        view, narrator = self._table.view, self._table.narrator
        place_of = {card: place for place, card in enumerate(view.hand)}
        moves = sorted(chooser.prompt.moves, key=lambda m: place_of.get(m.move.split()[-1], 0))
        question, labels = _("Which move?"), [move.move for move in moves]
        kind, cards = chooser.prompt.kind, [move.move.rpartition(" ")[2] for move in moves]
        if kind != "give":
            self._begin_turn(chooser)
        if kind == "fold":
            question, labels = _("No card can be played."), [_("Lay down your hand.")]
        elif kind in ("give", "discard") and set(cards) <= set(view.hand):
            labels = [_told(card_name(card), card_briefly(view.resolved, card)) for card in cards]
            partner = narrator.name(view.resolved.receiver(view.seat or ""))
            question = (
                _("Give a card to {player}.", player=partner)
                if kind == "give"
                else _("You are skipped. Discard a card.")
                if view.skipped
                else _("No card can be played. Discard one.")
            )
        while (place := await self._ask(question, labels)) is None:
            pass
        return moves[place].move

    def _begin_turn(self, chooser: Chooser) -> None:
        say, table = self._lines.say, self._table
        say(f"{_('Your turn.')} {self._hand()}")
        if table.view.received:
            say(_("You have received: {card}.", card=card_name(table.view.received)))
        for card in dict.fromkeys(chooser.hand):
            if reason := chooser.reason(card):
                why = table.narrator.reason(reason)
                say(_("Not playable: {card}. {reason}", card=card_name(card), reason=why))

    async def _play(self, chooser: Chooser) -> str:
        self._begin_turn(chooser)
        cards = chooser.playable_cards()
        rows = [
            (card, n, row[0])
            for card in cards
            for n, row in enumerate(chooser.first_question(card).rows)
        ]
        labels = [_told(card_name(card), self._label(answer)) for card, _n, answer in rows]
        chooser.go_to_card(chooser.card)
        while True:
            if len(chooser.questions) > 1:
                if not await self._follow_up(chooser, chooser.questions[-1]):
                    chooser.back()
                    continue
            elif (place := await self._ask(_("Which move?"), labels)) is not None:
                chooser.go_to_card(chooser.hand.index(rows[place][0]))
                chooser.questions[0].turn_to(rows[place][1])
            else:
                continue
            if move := await chooser.enter():
                return move

    async def _follow_up(self, chooser: Chooser, question: Question) -> bool:
        """Ask for a swap's other pawn, or a split's next part. False to take a step back."""
        if question.kind == "swap":
            place = await self._ask(
                _("With which pawn?"), [self._label(row[0]) for row in question.rows]
            )
            question.turn_to(place or 0)
            return place is not None
        option = question.answer.option
        steps = option.left + len(option.part.path)
        left = plural("{count} step left", "{count} steps left", steps)
        pawns = [
            _("the pawn on {square}", square=row[0].option.part.source) for row in question.rows
        ]
        while True:
            row = (
                await self._ask(_("{left}. Which pawn?", left=left), pawns) if len(pawns) > 1 else 0
            )
            if row is None:
                return False
            question.turn_to(row)
            answers = question.rows[row][::-1]
            labels = [
                _told(
                    plural("{count} step", "{count} steps", len(a.option.part.path)), self._label(a)
                )
                for a in answers
            ]
            if (place := await self._ask(_("{left}. How far?", left=left), labels)) is not None:
                question.column = -1 - place
                return True
            if len(pawns) == 1:
                return False

    def _label(self, answer: Answer) -> str:
        narrator, part = self._table.narrator, answer.option.part
        if answer.opens and answer.opens.kind == "swap":
            return _("swap the pawn on {square}.", square=part.source)
        if answer.opens:
            return _("share the steps among your pawns.")
        effects = consequences(narrator, part)
        warning = _("Warning!") if answer.harmful else ""
        return " ".join(filter(None, [f"{proposal(narrator, '', part)}.", warning, effects]))

    async def _ask(self, question: str, labels: Sequence[str]) -> int | None:
        """None to go back."""
        lines = self._lines
        lines.say(question)
        lines.list_choices(labels)
        while (place := picked(line := await lines.line(), len(labels))) is None:
            if command_in(line) == "back":
                return None
            if not await self._obey(line):
                with suppress(NotationError):
                    raise _Typed(parse_move(line))
            lines.say(_("Type a number from 1 to {count}, or 'help'.", count=len(labels)))
        return place

    async def _obey(self, line: str) -> bool:
        """Whether the line was a command."""
        lines, table, view = self._lines, self._table, self._table.view
        match command_in(line):
            case "board":
                lines.tell(board_in_words(table.narrator, view.position or ""))
            case "hand":
                lines.say(self._hand())
            case "log":
                lines.tell(
                    [
                        *told(table.narrator, table.journal.entries),
                        *cards_on_the_table(table.narrator, view),
                    ]
                )
            case "rules":
                lines.tell(rules_in_full(view.rules, view.resolved))
            case "hint":
                with self._or_told():
                    hint = await self._hinting.next()
                    lines.say(_told(hint.title, f"{self._spoken(hint.move)}. {hint.text}"))
            case "help":
                lines.say(help_line())
            case "menu":
                raise _MenuWanted
            case "quit":
                raise Interrupted
            case _:
                return False
        return True

    def _hand(self) -> str:
        cards = self._table.narrator.cards(self._table.view.hand)
        return _("Your hand: {cards}.", cards=cards) if cards else _("You hold no card.")

    def _spoken(self, text: str) -> str:
        try:
            move = parse_move(text)
        except NotationError:
            return text
        parts = [squares_in_words(*part) for part in move.parts]
        return (
            ", ".join([card_name(move.card), *parts])
            if move.card
            else _("Lay down your hand.").rstrip(".")
        )


def _told(subject: str, detail: str) -> str:
    return _("{subject}: {detail}", subject=subject, detail=detail)


def help_line() -> str:
    return _(
        "Answer with a number, or with a move such as 5 a3-a8. You can also type: board, hand, "
        "log, rules, hint, back, menu, quit."
    )
