"""`tock learn`: the lessons, one after another."""

from tock_client.flows.menus import Item, Menu
from tock_client.flows.user import User
from tock_client.library.client import Client
from tock_client.play.exercise import Exercise
from tock_client.play.lessons import INTRODUCTION, LESSONS
from tock_client.play.overview import resting_scene
from tock_client.words.board import board_in_words
from tock_client.words.language import _, translate
from tock_client.words.lines import Line


async def learn(user: User) -> str | None:
    user.console.busy(_("Setting up the table..."))
    async with user.at_no_table() as client:
        number = await _choose_lesson(user)
        while number and number <= len(LESSONS):
            number = await _teach(user, client, number) or await _choose_lesson(user, number)
    if number is None:
        return None
    user.change_setting("has_played", True)
    user.console.notice(_("You know all of Tock. Now play a game!"))
    return _("Play a game with: tock play")


async def _choose_lesson(user: User, start: int = 1) -> int | None:
    items = [Item(translate(lesson.title), number) for number, lesson in enumerate(LESSONS, 1)]
    aside = [line for text in INTRODUCTION for line in (Line(translate(text)), Line())]
    return await user.console.menu(lambda: Menu(_("Learn to play"), items, aside), start)


async def _teach(user: User, client: Client, number: int) -> int | None:
    """The number of the lesson to go to next, if any."""
    console, table = user.console, Exercise(user.reader, client, number)
    await table.set_task(Line(translate(table.lesson.task)))
    board = board_in_words(table.narrator, table.lesson.position)
    console.narrate([Line(), Line(table.view.name), *table.coaching, *board])
    while not table.solved:
        said = table.coaching
        with table.only_while(lambda: table.coaching is said):  # noqa: B023
            await console.play(table)
            return None
        console.narrate(table.coaching[1:])
    items = [
        Item(_("Finish") if number == len(LESSONS) else _("Next lesson"), number + 1),
        Item(_("Try it again"), number),
    ]
    praise = translate(table.lesson.praise)
    return await console.menu(lambda: Menu(praise, items, board=resting_scene(table)))
