"""A replay in words."""

from collections.abc import Callable, Iterator

from tock_client.consoles.plain.lines import StandardLines
from tock_client.consoles.plain.words import command_in, picked
from tock_client.flows.menus import Item
from tock_client.history.story import story_of
from tock_client.play.replay import Replay
from tock_client.words.board import board_in_words
from tock_client.words.language import _
from tock_client.words.lines import Line
from tock_client.words.results import story_in_words
from tock_client.words.rules import rules_briefly
from tock_protocol.messages.events import Dealt


def whole_game(replay: Replay) -> Iterator[Line]:
    heading, narrator = replay.heading, replay.narrator()
    replay.open_hands = True
    yield Line(f"{heading.table}, {heading.date.astimezone():%Y-%m-%d %H:%M}")
    yield Line(rules_briefly(heading.rules))
    for seat in heading.players:
        yield Line(_("{player}, side {side}", player=narrator.name(seat), side=seat))
    for place in range(len(replay.steps)):
        yield from _moment(replay, place)
    yield from story_in_words(story_of(replay.record), narrator)
    yield Line(narrator.result(heading.winners))


def _moment(replay: Replay, place: int) -> list[Line]:
    told = [replay.told(place)]
    if isinstance(replay.steps[place].event, Dealt):
        seats = replay.heading.resolved.seats if replay.open_hands else [replay.seat]
        told += [replay.hand(seat, place) for seat in seats]
    return told


async def replay_by_lines(lines: StandardLines, replay: Replay) -> bool:
    replay.open_hands = True
    steps: list[Item[Callable[[], None]]] = [
        Item(_("Next move"), lambda: replay.step(1)),
        Item(_("Previous move"), lambda: replay.step(-1)),
        Item(_("Next deal"), lambda: replay.to_deal(1)),
        Item(_("Previous deal"), lambda: replay.to_deal(-1)),
        Item(_("Next capture"), replay.to_capture),
    ]
    labels = [
        *(step.label for step in steps),
        _("Describe the board"),
        _("The whole game"),
        _("Review"),
        _("Leave"),
    ]
    lines.tell(_moment(replay, replay.place))
    lines.list_choices(labels)
    while True:
        line = await lines.line()
        place = picked(line or "1", len(labels))
        if place == len(labels) - 1 or command_in(line) in ("back", "quit"):
            return False
        if place == len(labels) - 2:
            return True
        if place is None:
            lines.list_choices(labels)
        elif place < len(steps):
            steps[place].value()
            lines.tell(_moment(replay, replay.place))
            if replay.at_end:
                lines.say(replay.narrator().result(replay.heading.winners))
        elif place == len(steps):
            lines.tell(board_in_words(replay.narrator(), replay.steps[replay.place].position))
        else:
            lines.tell(list(whole_game(replay)))
