"""A game by numbered questions."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

import trio

from tock_client.consoles.plain.commands import Commands, MenuWanted, hand_in_words, labelled
from tock_client.consoles.plain.lines import StandardLines
from tock_client.consoles.plain.words import OFFERS, command_in, how_to_pick, picked
from tock_client.play.chooser import Answer, Chooser, Question
from tock_client.play.overview import news_for, told
from tock_client.play.table import Table
from tock_client.words.cards import card_briefly, card_name
from tock_client.words.language import _, explain, plural
from tock_client.words.lines import Line
from tock_client.words.moves import capital, consequences, proposal
from tock_client.words.narrator import square_in_words
from tock_protocol.cards import RANK_OF
from tock_protocol.errors import NotationError, TockError
from tock_protocol.moves import parse_move

# So that a pipe of answers does not hammer a server that is refusing them.
_AFTER_REFUSAL_SECONDS = 0.5


class _Typed(Exception):
    """A whole move, in the notation."""


async def play_by_lines(lines: StandardLines, table: Table, commands: Commands) -> None:
    dialogue = _Dialogue(lines, table, commands)
    with suppress(MenuWanted):
        while True:
            if table.chooser:
                await dialogue.take_turn(table.chooser)
            else:
                await dialogue.wait()


class _Dialogue:
    def __init__(self, lines: StandardLines, table: Table, commands: Commands) -> None:
        self._lines, self._table, self._commands = lines, table, commands
        self._told_at_the_exchange: list[Line] = []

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
                if not await self._obey(command_in(await self._lines.line())):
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
        self._begin_turn(chooser)
        if kind == "fold":
            question, labels = _("No card can be played."), [_("Lay down your hand.")]
        elif kind in ("give", "discard") and set(cards) <= set(view.hand):
            distinct = _one_of_each_rank(cards)
            moves, cards = [moves[cards.index(card)] for card in distinct], distinct
            labels = [
                labelled(card_name(card), card_briefly(view.resolved, card)) for card in cards
            ]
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
        news, unseen = news_for(table), table.journal.since_turn_of(table.view.seat)
        said = {line.text for line in (*self._told_at_the_exchange, *told(table.narrator, unseen))}
        self._lines.tell(line for line in news if line.text not in said)
        self._told_at_the_exchange = news if chooser.prompt.kind == "give" else []
        if (left := table.view.time_left.get(table.view.seat or "")) is not None:
            seconds = table.left_of(left)
            say(plural("You have {count} second.", "You have {count} seconds.", seconds))
        if chooser.prompt.kind == "give":
            return
        say(f"{_('Your turn.')} {hand_in_words(table)}")
        dead: dict[str, list[str]] = {}
        for card in dict.fromkeys(chooser.hand):
            if reason := chooser.reason(card):
                dead.setdefault(table.narrator.reason(reason), []).append(card)
        if dead:
            reasons = (f"{table.narrator.cards(cards)}. {why}" for why, cards in dead.items())
            say(labelled(_("Not playable"), " ".join(capital(each) for each in reasons)))

    async def _play(self, chooser: Chooser) -> str:
        self._begin_turn(chooser)
        rows = [
            (card, n, row[0])
            for card in _one_of_each_rank(chooser.playable_cards())
            for n, row in enumerate(chooser.first_question(card).rows)
        ]
        labels = [labelled(card_name(card), self._label(answer)) for card, _n, answer in rows]
        discards = [card for card in _one_of_each_rank(chooser.hand) if chooser.discard(card)]
        labels += [_("discard {card}", card=card_name(card)) + "." for card in discards]
        chooser.go_to_card(chooser.card)
        while True:
            if len(chooser.questions) > 1:
                if not await self._follow_up(chooser, chooser.questions[-1]):
                    chooser.back()
                    continue
            elif (place := await self._ask(_("Which move?"), labels)) is not None:
                if place >= len(rows):
                    return f"discard {discards[place - len(rows)]}"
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
            _("the pawn on {square}", square=square_in_words(row[0].option.part.source))
            for row in question.rows
        ]
        while True:
            row = (
                await self._ask(_("{left}. Which pawn?", left=left), pawns) if len(pawns) > 1 else 0
            )
            if row is None:
                return False
            question.turn_to(row)
            answers = sorted(question.rows[row], key=lambda a: (a.harmful, -len(a.part.path)))
            labels = [
                labelled(
                    plural("{count} step", "{count} steps", len(a.option.part.path)), self._label(a)
                )
                for a in answers
            ]
            if (place := await self._ask(_("{left}. How far?", left=left), labels)) is not None:
                question.column = question.rows[row].index(answers[place])
                return True
            if len(pawns) == 1:
                return False

    def _label(self, answer: Answer) -> str:
        narrator, part = self._table.narrator, answer.option.part
        position = self._table.view.position or ""
        if answer.opens and answer.opens.kind == "swap":
            return _("swap the pawn on {square}.", square=part.source)
        if answer.opens:
            return _("share the steps among your pawns.")
        effects = "" if part.kind == "stop" else consequences(narrator, position, part)
        warning = _("Warning!") if answer.harmful else ""
        return " ".join(filter(None, [f"{proposal(narrator, '', part)}.", warning, effects]))

    async def _ask(self, question: str, labels: Sequence[str]) -> int | None:
        """None to go back."""
        lines = self._lines
        lines.say(question)
        lines.list_choices(labels)
        while (place := picked(line := await lines.line(), len(labels))) is None:
            if (command := command_in(line)) == "back":
                return None
            if not await self._obey(command):
                with suppress(NotationError):
                    raise _Typed(parse_move(line))
            if not line.strip() or command in ("help", "board"):
                lines.say(question)
                lines.list_choices(labels)
            elif command not in OFFERS:  # which is answered by what happens at the table
                lines.say(how_to_pick(len(labels)))
        return place

    async def _obey(self, command: str | None) -> bool:
        with self._or_told():
            return await self._commands.obey(command)
        return True


def _one_of_each_rank(cards: Iterable[str]) -> list[str]:
    """Suits make no difference."""
    ranks: dict[str, str] = {}
    return [card for card in dict.fromkeys(cards) if ranks.setdefault(RANK_OF[card], card) == card]
