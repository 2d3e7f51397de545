"""Consoles that a test drives in its own process, on the real flows."""

import math

import trio

from tock_client.consoles.pictured import PicturedConsole
from tock_client.flows.servers import OneServer
from tock_client.flows.user import User
from tock_client.library.discovery import ask_host
from tock_client.profile.profile import Profile
from tock_client.profile.settings import Settings
from tock_protocol.network import Address


class Watched(PicturedConsole):
    """It draws nothing: the test reads the scene or the menu, and presses keys or picks values."""

    adjustable = ()

    def __init__(self, settings):
        super().__init__(settings)
        self.rings, self.notices = 0, []
        self._scene = self._menu = None
        self._send, self._keys = trio.open_memory_channel(math.inf)
        self._changed = trio.Event()

    @property
    def scene(self):
        return self._scene() if self._scene else None

    @property
    def offered(self):
        """The values of the menu in view."""
        return [item.value for item in self._menu().choices.values()] if self._menu else []

    @property
    def waiting_keys(self):
        return self._keys.statistics().current_buffer_used

    def press(self, *keys):
        for key in keys:
            self._send.send_nowait(key)

    async def change(self):
        await self._changed.wait()

    async def until(self, holds):
        while not holds():
            await self._changed.wait()

    async def pick(self, value):
        await self.until(lambda: value in self.offered)
        self.press(value)

    async def turn(self):
        await self.until(lambda: self.scene and self.scene.call)
        return self.scene

    async def next_key(self):
        return await self._keys.receive()

    def forget_keys(self):
        while self.waiting_keys:
            self._keys.receive_nowait()

    def show(self, scene):
        self._scene, self._menu = scene, None
        self.refresh()

    show_menu = None  # a menu is answered with a value

    async def menu(self, build, start=None):
        self._scene, self._menu = None, build
        self.refresh()
        while (value := await self.key()) not in self.offered:
            if value == "enter":
                return self.offered[0]
        return value

    def refresh(self):
        self._changed.set()
        self._changed = trio.Event()

    def notice(self, text):
        self.notices.append(text)
        super().notice(text)

    def ring(self):
        self.rings += 1

    def busy(self, text):
        pass

    async def animate(self, scene, moves):
        pass

    text = page = story = legend = None  # no test here goes there


async def guest_of(server, name, language="en", **settings):
    """A player whose profile is in memory, and who knows that one server."""
    address = Address("127.0.0.1", server.port)
    profile = Profile(Settings(name=name, language=language, **settings))
    servers = OneServer(address, (await ask_host(address)).server_id)
    return User(Watched(profile.settings), profile, servers), address
