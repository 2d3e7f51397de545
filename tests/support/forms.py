"""A player who reads the menus and answers them by their words, in the test's own process."""

import re
from contextlib import asynccontextmanager

import trio

from tests.support.consoles import Watched, guest_of
from tests.support.programs import PATIENCE
from tock_client.flows.menus import Menu
from tock_client.flows.user import User
from tock_client.library.tasks import background
from tock_client.words.language import speak_for


class Reading(Watched):
    def __init__(self, settings):
        super().__init__(settings)
        self.question, self.pages = None, []

    @property
    def shown(self):
        """The menu that waits for an answer."""
        return self._menu() if self._menu else Menu("", [])

    @property
    def labels(self):
        return [item.label for item in self.shown.choices.values()]

    @property
    def words(self):
        menu = self.shown
        items = [f"{item.label} {item.help}" for item in menu.choices.values()]
        return "\n".join([menu.title, *(line.text for line in menu.aside), *items])

    async def until(self, holds):
        with trio.move_on_after(PATIENCE):
            return await super().until(holds)
        raise AssertionError("\n".join(["Waiting at:", self.words, *self.notices]))

    async def see(self, pattern):
        await self.until(lambda: re.search(pattern, self.words))

    async def hear(self, pattern):
        await self.until(lambda: any(re.search(pattern, notice) for notice in self.notices))

    async def tap(self, *beginnings):
        for beginning in beginnings:
            await self.until(lambda b=beginning: self._place(b) is not None)
            self.press(("item", self._place(beginning)))

    async def type(self, text):
        await self.until(lambda: self.question)
        self.press(("typed", text))

    async def go_back(self):
        await self.until(lambda: self.labels or self.scene)
        self.press("escape")

    def press(self, *keys):
        self._menu = self.question = None
        super().press(*keys)

    def _place(self, beginning):
        choices = self.shown.choices
        return next(
            (place for place in choices if choices[place].label.startswith(beginning)), None
        )

    async def menu(self, build, start=None):
        self._scene, self._menu = None, build
        self.refresh()
        try:
            key = await self.key()
        finally:
            self._menu = None
        return None if key == "escape" else build().choices[key[1]].value

    async def text(self, question, default="", *, secret=False):
        self.question = question
        self.refresh()
        _kind, typed = await self.key()
        return typed

    async def page(self, title, lines, *, from_end=False):
        self.pages.append("\n".join(line.text for line in lines))


async def reader_at(server, name):
    """As a phone is: with no folder."""
    user, address = await guest_of(server, name)
    return User(Reading(user.profile.settings), user.profile, user.servers), address


@asynccontextmanager
async def running(user, flow, *arguments, **others):
    """Gives the console, with the flow going on behind it."""
    speak_for(user.profile.settings)
    async with background() as nursery:
        nursery.start_soon(lambda: flow(user, *arguments, **others))
        yield user.console
