"""A decision of a finished game: its picture, and a table at which to make it again."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from msgspec.structs import replace

from tock_client.library.client import Client
from tock_client.play.chooser import Chooser
from tock_client.play.journal import Journal
from tock_client.play.overview import scene_of
from tock_client.play.scene import Scene
from tock_client.play.table import Hint, Reader, Table
from tock_client.play.views import view_of_game
from tock_client.words.language import _
from tock_client.words.lines import Line, heading
from tock_client.words.narrator import Narrator
from tock_client.words.review import gift_in_words, side_by_side
from tock_protocol.messages.replies import Previewed
from tock_protocol.messages.review import Decision, Detail
from tock_protocol.messages.update import ListedMove, Prompt, View
from tock_protocol.moves import parse_move
from tock_protocol.record.model import Heading


class PastDecision(NamedTuple):
    game: Heading
    decision: Decision
    detail: Detail

    def view(self) -> View:
        """As its seat saw the table."""
        game, seat, detail = self.game, self.decision.seat, self.detail
        return replace(
            view_of_game(
                game.rules, game.resolved, game.players, seat, detail.position, detail.hand
            ),
            name=game.table,
            deal=self.decision.deal,
            dealer=None,
            discards=detail.discards,
            hand_sizes=detail.hand_sizes,
            turn=None if detail.kind == "give" else seat,
        )

    def scene(self, narrator: Narrator, *, better: bool) -> Scene:
        """With the move that was played, or the better one, on the board."""
        decision, detail = self.decision, self.detail
        scene = scene_of(self.view(), narrator, Journal())
        for part in detail.best_parts if better else detail.parts:
            scene.marks.preview(part)
        place = detail.hand.index(parse_move(decision.best if better else decision.move).card)
        scene.cards = [face._replace(chosen=n == place) for n, face in enumerate(scene.cards)]
        scene.cards_title, scene.live = narrator.name(decision.seat), False
        scene.marks.noted = detail.reason.square
        scene.text = side_by_side(narrator, decision, detail, better=better)
        return scene


class SecondTry(Table):
    def __init__(
        self,
        reader: Reader,
        reviewed: PastDecision,
        client: Client,
        judge: Callable[[str], Awaitable[Decision]],
    ) -> None:
        """`client` is at no table: it only says what the rules allow."""
        super().__init__(reader, reviewed.view())
        self.judged: Decision | None = None
        gift = gift_in_words(self.narrator, reviewed.detail)
        self.coaching = [heading(_("Try again")), Line(_("Find a better move.")), *gift]
        self._reviewed, self._client, self._judge = reviewed, client, judge

    async def ask(self) -> None:
        hand, detail = self.view.hand, self._reviewed.detail
        plays = [option.move for card in hand for option in (await self._preview(card)).options]
        if detail.kind != "play":
            moves = [f"{detail.kind} {card}" for card in hand]
            self.view = replace(self.view, skipped=detail.kind == "discard" and bool(plays))
        elif "free-discard" in self.view.resolved.settings:
            moves = plays + [f"discard {card}" for card in hand]
        else:
            moves = plays
        prompt = Prompt(0, detail.kind, tuple(ListedMove(move, detail.position) for move in moves))
        self.chooser = await Chooser.prepared(self.view, prompt, self._preview)

    async def play(self, move: str) -> None:
        self.judged = await self._judge(move)
        self.changed()

    async def hints(self) -> list[Hint]:
        return [Hint(self._reviewed.decision.best, self._reviewed.detail.reason)]

    async def _preview(self, move: str) -> Previewed:
        game, decision, detail = self._reviewed
        return await self._client.preview(
            move, position=detail.position, seat=decision.seat, rules=game.rules
        )
