"""The review of a finished game: its course, its worst decisions, and a second try at each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import trio

from tock_client.flows.menus import Chart, Item, Menu
from tock_client.flows.servers import Servers
from tock_client.flows.user import User
from tock_client.history.improvement import grade_of
from tock_client.history.review import Review, course_of, review_from
from tock_client.library.client import Client
from tock_client.library.tasks import background
from tock_client.play.reviewed import PastDecision, SecondTry
from tock_client.profile.profile import Profile
from tock_client.words.board import board_in_words
from tock_client.words.language import _
from tock_client.words.lines import Line, heading
from tock_client.words.narrator import Narrator, told_apart
from tock_client.words.review import (
    chances_compared,
    course_in_words,
    gift_in_words,
    luck_and_skill,
    played_in_words,
    second_try,
    side_by_side,
    verdict,
)
from tock_protocol.messages.review import Decision, ReviewPage
from tock_protocol.record.model import Heading, Record


async def review(user: User, record: Record, client: Client | None = None) -> None:
    """`client`, if any, is at the table where it was played."""
    if found := await _wait_for_review(user, record, client):
        with user.console.or_notice():
            keep_grade(user.profile, record.heading, found)
        await _Reading(user, record, client, found).browse()


async def work_out(
    servers: Servers, record: Record, client: Client | None, on_progress: Callable[[float], object]
) -> Review:
    pages: list[ReviewPage] = []

    def take(page: ReviewPage) -> None:
        pages.append(page)
        on_progress(len(pages) / max(1, page.pages))

    await servers.review(record, client, take)
    return review_from(record.heading, pages)


def keep_grade(profile: Profile, game: Heading, found: Review) -> None:
    if game.you:
        profile.keep_grade(game, grade_of(found, game.you))


def in_full(found: Review, game: Heading) -> Iterator[Line]:
    """For a reader who chooses nothing: their own seat, or else every seat."""
    yield from luck_and_skill(found, _narrator(game, game.you, spoken=True), game.winners)
    for seat in [game.you] if game.you else game.resolved.seats:
        narrator = _narrator(game, seat, spoken=True)
        yield from (Line(), heading(_title(narrator)))
        yield course_in_words(course_of(found, game, seat).chances)
        if not (worst := _worst(found, game, seat)):
            yield _no_mistake()
        for each in worst:
            yield from (Line(), heading(verdict(each.decision)), *_in_words(narrator, each))


async def _wait_for_review(user: User, record: Record, client: Client | None) -> Review | None:
    """None if the player will not wait."""
    console, done = user.console, 0.0
    title = _("The coach is going through the game...")
    if console.spoken:
        console.busy(title)
        return await work_out(user.servers, record, client, lambda _done: None)

    def advance(share: float) -> None:
        nonlocal done
        done = share
        console.refresh()

    async def wait(scope: trio.CancelScope) -> None:
        await console.menu(lambda: Menu(title, [Item(_("Cancel"), None)], progress=done))
        scope.cancel()

    async with background() as nursery:
        nursery.start_soon(wait, nursery.cancel_scope)
        return await work_out(user.servers, record, client, advance)
    return None


@dataclass
class _Reading:
    user: User
    record: Record
    client: Client | None
    found: Review

    async def browse(self) -> None:
        game, console = self.record.heading, self.user.console
        seat, chosen = game.you or game.resolved.seats[0], None
        while (chosen := await console.menu(partial(self._overview, seat), chosen)) is not None:
            if isinstance(chosen, int):
                chosen = await self._go_through(_worst(self.found, game, seat), chosen)
            else:
                names = self._narrator(seat).names
                players = [Item(name, each) for each, name in names.items()]
                seat = await console.choose(_("Whose play?"), players, seat) or seat
                chosen = None

    def _overview(self, seat: str) -> Menu[int | str]:
        game, narrator = self.record.heading, self._narrator(seat)
        worst, (chances, places) = _worst(self.found, game, seat), course_of(self.found, game, seat)
        items: list[Item[int | str] | Line] = [course_in_words(chances)] * narrator.spoken
        items += luck_and_skill(self.found, narrator, game.winners)
        items += [Line()] if worst else [Line(), _no_mistake()]
        for place, (_game, decision, detail) in enumerate(worst):
            number = "" if narrator.spoken else f"{place + 1}. "
            played = played_in_words(narrator, decision, detail)
            items.append(Item(number + verdict(decision), place, played))
        marks = {places[each.decision.number]: str(n) for n, each in enumerate(worst, 1)}
        names = narrator.people(game.resolved.team_of(seat))
        chart = Chart(
            seat, chances, marks, _("{names}: the chance of winning (1 point is 1%)", names=names)
        )
        return Menu(_title(narrator), [*items, Item(_("Another player"), "player")], chart=chart)

    async def _go_through(self, worst: list[PastDecision], place: int) -> int:
        """Returns the place of the last one seen."""
        console, better, chosen = self.user.console, False, None
        while chosen := await console.menu(partial(self._mistake, worst, place, better), chosen):
            if chosen == "back":
                break
            if chosen == "other":
                better = not better
            elif chosen == "next":
                place, better, chosen = place + 1, False, None
            else:
                with console.or_notice():
                    await self._try_again(worst[place])
        return place

    def _mistake(self, worst: list[PastDecision], place: int, better: bool) -> Menu[str]:
        reviewed = worst[place]
        narrator, title = self._narrator(reviewed.decision.seat), verdict(reviewed.decision)
        items = [Item(_("Try again"), "again")]
        items += [Item(_("Next"), "next")] * (place + 1 < len(worst)) + [Item(_("Back"), "back")]
        if narrator.spoken:
            return Menu(title, items, _in_words(narrator, reviewed))
        other = Item(_("Show the move played") if better else _("Show the better move"), "other")
        return Menu(title, [other, *items], board=reviewed.scene(narrator, better=better))

    async def _try_again(self, reviewed: PastDecision) -> None:
        console, first = self.user.console, reviewed.decision
        console.busy(_("Setting up the table..."))
        async with self.user.at_no_table() as client:
            while True:
                table = SecondTry(self.user.reader, reviewed, client, partial(self._judge, first))
                await table.ask()
                with table.only_while(lambda: table.judged is None):  # noqa: B023
                    await console.play(table)
                if not (again := table.judged) or not again.detail:
                    return
                scene = PastDecision(reviewed.game, again, again.detail).scene(
                    table.narrator, better=False
                )
                said = second_try(first, again)
                scene.text, scene.marks.noted = chances_compared(first, again), None
                items = [Item(_("Try again"), True), Item(_("Back"), False)]
                await console.settle()
                if not await console.menu(partial(Menu, said, items, board=scene), again.mistake):
                    return

    async def _judge(self, first: Decision, move: str) -> Decision:
        pages: list[ReviewPage] = []
        retry = first.number, move
        await self.user.servers.review(self.record, self.client, pages.append, retry)
        return pages[0].decisions[0]

    def _narrator(self, seat: str) -> Narrator:
        spoken, notation = self.user.console.spoken, self.user.profile.settings.notation
        return _narrator(self.record.heading, seat, spoken=spoken, notation=notation)


def _narrator(game: Heading, seat: str | None, *, spoken: bool, notation: bool = False) -> Narrator:
    names = told_apart({each: player.name for each, player in game.players.items()})
    return Narrator(game.resolved, names, seat, spoken, notation)


def _worst(found: Review, game: Heading, seat: str) -> list[PastDecision]:
    return [PastDecision(game, each, each.detail) for each in found.worst(seat) if each.detail]


def _title(narrator: Narrator) -> str:
    return _("Review of {player}'s play", player=narrator.name(narrator.you))


def _no_mistake() -> Line:
    return Line(_("The coach finds no mistake."), "strong")


def _in_words(narrator: Narrator, reviewed: PastDecision) -> list[Line]:
    _game, decision, detail = reviewed
    return [
        *board_in_words(narrator, detail.position),
        Line(_("Your hand: {cards}.", cards=narrator.cards(detail.hand))),
        *gift_in_words(narrator, detail),
        *side_by_side(narrator, decision, detail),
    ]
