"""A browser's end of the page's wire, with no browser: quick, and free to misbehave."""

import html
import json
import re
from contextlib import asynccontextmanager
from typing import NamedTuple

import h11
import trio
from wsproto import ConnectionType, WSConnection, events
from wsproto.extensions import PerMessageDeflate

from tests.support import programs


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes


async def dial(port, source="127.0.0.1"):
    """Each address of loopback stands for one device."""
    return await trio.open_tcp_stream("127.0.0.1", port, local_address=source)


async def fetch(port, path, method="GET", source="127.0.0.1", **headers):
    http, reply = h11.Connection(h11.CLIENT), Reply(0, {}, b"")
    headers = {"Host": f"127.0.0.1:{port}", "Connection": "close"} | headers
    async with await dial(port, source) as stream:
        request = h11.Request(method=method, target=path, headers=list(headers.items()))
        await stream.send_all(http.send(request) + http.send(h11.EndOfMessage()))
        while not isinstance(event := http.next_event(), h11.EndOfMessage):
            if event is h11.NEED_DATA:
                http.receive_data(await stream.receive_some())
            elif isinstance(event, h11.Response):
                named = {name.decode(): value.decode() for name, value in event.headers}
                reply = Reply(event.status_code, named, b"")
            else:
                reply = reply._replace(body=reply.body + event.data)
    return reply


class Tab:
    def __init__(self, stream, port, door, cookie):
        self.port, self.door, self.cookie = port, door, cookie
        self.status = self.close_code = None
        self.picture = {"html": "", "number": 0}
        self.received = []
        self._stream, self._partial = stream, ""
        self._wire = WSConnection(ConnectionType.CLIENT)

    async def open(self, host, headers):
        request = events.Request(host, f"{self.door}/socket", [PerMessageDeflate()], headers)
        await self._stream.send_all(self._wire.send(request))
        await self.until(lambda: self.status)

    @property
    def text(self):
        return html.unescape(re.sub(r"<[^>]*>", "", self.picture["html"]))

    @property
    def hand(self):
        return set(re.findall(r'<b aria-hidden="true">(\w+[♠♥♦♣])', self.picture["html"]))

    async def until(self, holds):
        with trio.move_on_after(programs.PATIENCE):
            return await self._until(holds)
        raise AssertionError(f"The page has stopped at: {self.text}")

    async def _until(self, holds):
        while not holds():
            assert self.close_code is None, f"Closed at: {self.text}"
            try:
                self._wire.receive_data(await self._stream.receive_some() or None)
            except trio.BrokenResourceError:
                self._wire.receive_data(None)
            for event in self._wire.events():
                await self._take(event)

    async def _take(self, event):
        match event:
            case events.AcceptConnection():
                self.status = 101
            case events.RejectConnection():
                self.status = event.status_code
            case events.CloseConnection():
                self.close_code = event.code
            case events.TextMessage():
                self._partial += event.data
                if event.message_finished:
                    told, self._partial = json.loads(self._partial), ""
                    self.received.append(told)
                    self.picture = told.get("picture", self.picture)
                    if told.get("beat"):
                        await self.say(type="visibility", hidden=False)

    async def expect(self, pattern):
        await self.until(lambda: re.search(pattern, self.text))

    async def send(self, text):
        await self._stream.send_all(self._wire.send(events.Message(text)))

    async def say(self, **message):
        await self.send(json.dumps(message))

    async def answer(self, kind, value):
        """Waits for the next picture."""
        number = self.picture["number"]
        await self.say(type=kind, value=value, picture=number)
        await self.until(lambda: self.picture["number"] != number)

    async def tap(self, label):
        def found():
            buttons = re.findall(r'data-tap="(.*?)"(.*?)</button>', self.picture["html"])
            return [tap for tap, rest in buttons if label in html.unescape(rest)]

        await self.until(found)
        await self.answer("tap", found()[0])

    async def give_name(self, name):
        await self.until(lambda: "<input" in self.picture["html"])
        await self.answer("text", name)

    async def sit_down(self, name="Léa"):
        await self.give_name(name)
        await self.expect("Read the rules")
        await self.keep()

    async def keep(self):
        """Brings the cookie up to date, as the script does when it is told to."""
        origin = f"http://127.0.0.1:{self.port}"
        reply = await fetch(
            self.port, f"{self.door}/keep", "POST", Origin=origin, Cookie=self.cookie
        )
        self.cookie = reply.headers["set-cookie"].partition(";")[0]


@asynccontextmanager
async def open_tab(port, door="", cookie=None, source="127.0.0.1", host=None, **headers):
    if cookie is None:
        cookie = (await fetch(port, door or "/")).headers["set-cookie"].partition(";")[0]
    host = host or f"127.0.0.1:{port}"
    headers = {"Origin": f"http://{host}", "Cookie": cookie} | headers
    async with await dial(port, source) as stream:
        tab = Tab(stream, port, door, cookie)
        await tab.open(host, [(name, value) for name, value in headers.items() if value])
        yield tab
