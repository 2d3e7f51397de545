"""Choosing a move, one question at a time, from what the server's previews offer.

The first question is a card's moves. A swap then asks for the other pawn, and a split for each
part in turn. Both consoles ask these same questions.
"""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, TypeAlias

from tock_protocol.board import COLOUR_OF
from tock_protocol.cards import RANK_OF
from tock_protocol.messages.fields import MovePart, Reason
from tock_protocol.messages.replies import NextPart, Previewed
from tock_protocol.messages.update import Prompt, View

Previewer: TypeAlias = Callable[[str], Awaitable[Previewed]]


@dataclass(frozen=True)
class Answer:
    option: NextPart  # what the board shows for it
    opens: "Question | None" = None


@dataclass
class Question:
    kind: Literal["move", "swap", "split"]
    rows: list[
        list[Answer]
    ]  # in a split, a row a pawn, by rising steps; otherwise one answer a row
    row: int = 0
    column: int = -1

    @property
    def answer(self) -> Answer:
        return self.rows[self.row][self.column]

    def turn_to(self, row: int) -> None:
        self.row, self.column = row % len(self.rows), -1

    def step(self, change: int) -> None:
        count = len(self.rows[self.row])
        self.column = min(max(self.column % count + change, 0), count - 1)

    def seek(self, wanted: Callable[[Answer], bool], rows: Iterable[int] | None = None) -> bool:
        """Go to a wanted answer, on the present pawn if it has one."""
        for row in rows or [self.row, *range(len(self.rows))]:
            for column, answer in reversed(list(enumerate(self.rows[row]))):
                if wanted(answer):
                    self.row, self.column = row, column
                    return True
        return False


class Chooser:
    def __init__(
        self, view: View, prompt: Prompt, previews: Mapping[str, Previewed], preview: Previewer
    ) -> None:
        self.prompt = prompt
        self.hand = view.hand
        self._view = view
        self._previews = previews
        self._preview = preview
        self.card = 0
        self.listed = 0  # which of the card's listed moves, where there is no question to ask
        self.questions: list[Question] = []
        playable = (place for place, card in enumerate(self.hand) if self.is_playable(card))
        self.go_to_card(next(playable, 0) if prompt.kind == "play" else 0)

    # The hand

    def is_playable(self, card: str) -> bool:
        return card in self._previews and bool(self._previews[card].options)

    def reason(self, card: str) -> Reason | None:
        return self._previews[card].reason if card in self._previews else None

    def go_to_card(self, place: int) -> None:
        self.card = place % max(1, len(self.hand))
        card = self.hand[self.card] if self.hand else ""
        self.questions = [self.first_question(card)] if self.is_playable(card) else []

    def go_to_rank(self, rank: str) -> None:
        """Pressed again, it goes to the next card of that rank."""
        places = [place for place, card in enumerate(self.hand) if RANK_OF[card] == rank]
        if places:
            self.go_to_card(next((place for place in places if place > self.card), places[0]))

    # The questions

    @property
    def question(self) -> Question | None:
        return self.questions[-1] if self.questions else None

    @property
    def settled(self) -> list[MovePart]:
        """The parts of a split that are already made."""
        return [asked.answer.option.part for asked in self.questions[:-1] if asked.kind == "split"]

    @property
    def is_forced(self) -> bool:
        return self.prompt.kind == "play" and len(self.prompt.moves) == 1

    def first_question(self, card: str) -> Question:
        options = self._in_board_order(self._previews[card].options)
        count = next(
            (len(option.part.path) + option.left for option in options if option.left), None
        )
        shares = [
            option
            for option in options
            if option.part.kind == "forward" and len(option.part.path) + option.left == count
        ]
        swaps = [option for option in options if option.part.kind == "swap"]
        answers = [Answer(option) for option in options if option not in (*shares, *swaps)]
        by_pawn = _by_pawn(swaps)
        for partners in by_pawn:
            if len(by_pawn) == 1 or len(partners) == 1:
                answers += partners
            else:
                answers.append(
                    Answer(partners[0].option, Question("swap", [[p] for p in partners]))
                )
        if shares:
            split = Question("split", _by_pawn(shares))
            answers.insert(0, Answer(split.answer.option, split))
        return Question("move", [[answer] for answer in answers])

    async def enter(self) -> str | None:
        """Settle what is shown. Returns the move, once there is nothing left to ask."""
        if self.prompt.kind != "play":
            return self.listed_move()
        if (question := self.question) is None:
            return None
        answer = question.answer
        if answer.opens:
            self.questions.append(answer.opens)
        elif answer.option.left:
            if options := (await self._preview(answer.option.move)).options:
                self.questions.append(Question("split", _by_pawn(self._in_board_order(options))))
        else:
            return answer.option.move
        return None

    def back(self) -> bool:
        """Whether there was anything to take back."""
        if taken_back := len(self.questions) > 1:
            self.questions.pop()
        return taken_back

    async def show(self, move: str) -> None:
        """Go to a whole move, so that one `enter` plays it."""
        words = move.split()
        card = words[0] if self.prompt.kind == "play" else words[-1]
        if card not in self.hand:
            return
        self.go_to_card(self.hand.index(card))
        if self.prompt.kind != "play":
            return
        for length in range(2, len(words) + 1):
            so_far, last = " ".join(words[:length]), length == len(words)
            if not self.seek(lambda option: (option.move, not option.left) == (so_far, last)):  # noqa: B023
                return
            if not last:
                await self.enter()

    def seek(self, wanted: Callable[[NextPart], bool]) -> bool:
        """Go to a wanted option, in this question or in one that it opens."""
        if (question := self.question) is None:
            return False
        if question.seek(lambda answer: not answer.opens and wanted(answer.option)):
            return True
        for row, (answer, *_) in enumerate(question.rows):
            if answer.opens and answer.opens.seek(lambda inner: wanted(inner.option)):
                question.turn_to(row)
                self.questions.append(answer.opens)
                return True
        return False

    def listed_move(self) -> str:
        """Any listed move is right, even for a kind of prompt that this version has never met."""
        moves = [listed.move for listed in self.prompt.moves]
        card = self.hand[self.card] if self.hand else None
        moves = [move for move in moves if card in move.split()] or moves
        return moves[self.listed % len(moves)]

    def _in_board_order(self, options: Sequence[NextPart]) -> list[NextPart]:
        """One's own pawns first, nearest home first. Never best first."""
        board = self._view.resolved.board

        def progress(seat: str | None, square: str) -> int:
            by_cell = board.headway.get(COLOUR_OF.get(seat or "", 0))
            return by_cell[board.cells.get(square, 0)] if by_cell else 0

        def order(option: NextPart) -> tuple[object, ...]:
            part = option.part
            pawn = (part.seat != self._view.seat, part.seat, -progress(part.seat, part.source))
            return *pawn, part.source, len(part.path), -progress(part.seat, part.target)

        return sorted(options, key=order)


def _by_pawn(options: Sequence[NextPart]) -> list[list[Answer]]:
    grouped = groupby(options, lambda option: option.part.source)
    return [[Answer(option) for option in group] for _, group in grouped]
