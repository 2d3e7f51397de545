"""Choosing a move, one question at a time, from what the server's previews offer.

The first question is a card's moves. A swap then asks for the other pawn, and a split for each
part in turn. Every console asks these same questions.
"""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, TypeAlias

from msgspec.structs import replace

from tock_client.history.race import harms, headway
from tock_protocol.cards import RANK_OF
from tock_protocol.messages.fields import MovePart, Reason
from tock_protocol.messages.replies import NextPart, Previewed
from tock_protocol.messages.update import Prompt, View

Previewer: TypeAlias = Callable[[str], Awaitable[Previewed]]


@dataclass(frozen=True)
class Answer:
    option: NextPart  # what the board shows for it
    harmful: bool  # to the player's own team, whatever is answered next
    opens: "Question | None" = None

    @property
    def part(self) -> MovePart:
        return self.option.part

    @property
    def picks_a_pawn(self) -> bool:
        """For a swap, whose other pawn is asked for next."""
        return self.opens is not None and self.opens.kind == "swap"


@dataclass
class Question:
    kind: Literal["move", "swap", "split"]
    # In a split, a row a pawn, by rising steps. Otherwise one answer a row.
    rows: list[list[Answer]]
    row: int = 0
    column: int = -1

    def __post_init__(self) -> None:
        self.rows.sort(key=lambda row: all(answer.harmful for answer in row))
        self.seek(lambda answer: not answer.harmful)

    @property
    def with_a_choice(self) -> "Question":
        """This one or, if its only answer opens another, that one."""
        return (len(self.rows) == 1 and self.answer.opens) or self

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
        self.warned = False  # whether the player has been told of the harm in what is shown
        first = self.playable_cards()[:1] if prompt.kind == "play" else []
        self.go_to_card(self.hand.index(first[0]) if first else 0)

    @classmethod
    async def prepared(cls, view: View, prompt: Prompt, preview: Previewer) -> "Chooser":
        previews = {card: await preview(card) for card in dict.fromkeys(view.hand)}
        if prompt.kind == "play" and not any(found.options for found in previews.values()):
            prompt = replace(prompt, kind="listed")  # with no previews, its moves are only listed
        return cls(view, prompt, previews, preview)

    # The hand

    def is_playable(self, card: str) -> bool:
        return card in self._previews and bool(self._previews[card].options)

    def playable_cards(self) -> list[str]:
        """Those that can only do harm come last."""
        cards = filter(self.is_playable, dict.fromkeys(self.hand))
        return sorted(cards, key=lambda card: self.first_question(card).answer.harmful)

    def discard(self, card: str) -> str | None:
        """The move that throws it away, where that is a choice beside playing."""
        listed = (each.move.split() for each in self.prompt.moves)
        ranks = [RANK_OF.get(words[-1]) for words in listed if words[0] == "discard"]
        return f"discard {card}" if RANK_OF[card] in ranks else None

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
    def position(self) -> str:
        """With those parts made."""
        return self.settled[-1].after if self.settled else self._view.position or ""

    @property
    def is_forced(self) -> bool:
        return self.prompt.kind == "play" and len(self.prompt.moves) == 1

    @property
    def needs_warning(self) -> bool:
        """Whether settling what is shown would do harm, when something else could be played."""
        if self.prompt.kind != "play" or self.is_forced or self.question is None:
            return False
        return self.question.answer.harmful and not self.question.answer.opens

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
        answers = [self._answer(option) for option in options if option not in (*shares, *swaps)]
        by_pawn = self._by_pawn(swaps)
        for partners in by_pawn:
            if len(by_pawn) == 1 or len(partners) == 1:
                answers += partners
            else:
                other_pawn = Question("swap", [[partner] for partner in partners])
                answers.append(Answer(partners[0].option, False, other_pawn))
        if shares:
            split = Question("split", self._by_pawn(shares))
            answers.insert(0, Answer(split.answer.option, split.answer.harmful, split))
        return Question("move", [[answer] for answer in answers])

    async def enter(self) -> str | None:
        """Settle what is shown. Returns the move, once there is nothing left to ask."""
        if self.prompt.kind != "play":
            return self.listed_move()
        if (question := self.question) is None:
            return None
        answer, self.warned = question.answer, False
        if answer.opens:
            self.questions.append(answer.opens)
        elif answer.option.left:
            if options := (await self._preview(answer.option.move)).options:
                rows = self._by_pawn(self._in_board_order(options))
                self.questions.append(Question("split", rows))
        else:
            return answer.option.move
        return None

    def skip_to_a_choice(self) -> None:
        question = self.question if self.prompt.kind == "play" else None
        if question and question.with_a_choice is not question:
            self.questions.append(question.with_a_choice)

    def back(self) -> bool:
        """Whether there was anything to take back."""
        if taken_back := len(self.questions) > 1:
            self.questions.pop()
        return taken_back

    async def show(self, move: str) -> None:
        """Go to a whole move, so that one `enter` plays it."""
        words = move.split()
        card = words[0] if words[0] in RANK_OF else words[-1]
        if card not in self.hand:
            return
        self.go_to_card(self.hand.index(card))
        if self.prompt.kind != "play" or card != words[0]:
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

    def go_to_listed(self, change: int) -> None:
        self.listed += change

    def listed_move(self) -> str:
        """Any listed move is right, even for a kind of prompt that this version has never met."""
        moves = [listed.move for listed in self.prompt.moves]
        card = self.hand[self.card] if self.hand else None
        moves = [move for move in moves if card in move.split()] or moves
        return moves[self.listed % len(moves)]

    def _in_board_order(self, options: Sequence[NextPart]) -> list[NextPart]:
        """One's own pawns first, nearest home first, and no pawn last. Never best first."""
        rules, you = self._view.resolved, self._view.seat

        def order(option: NextPart) -> tuple[object, ...]:
            part = option.part
            come = headway(rules, part.seat, part.source, self._view.position or "")
            pawn = (part.seat != you, part.seat, -come)
            return (
                part.kind == "stop",
                *pawn,
                part.source,
                len(part.path),
                -headway(rules, part.seat, part.target),
            )

        return sorted(options, key=order)

    def _answer(self, option: NextPart) -> Answer:
        view = self._view
        return Answer(option, harms(view.resolved, view.seat, view.position or "", option.part))

    def _by_pawn(self, options: Sequence[NextPart]) -> list[list[Answer]]:
        grouped = groupby(options, lambda option: option.part.source)
        return [list(map(self._answer, group)) for _, group in grouped]
