"""Stand-ins for a server, on loopback."""

from contextlib import asynccontextmanager, suppress

import msgpack
import trio

from tests.support.frames import framed
from tock_client.library.tasks import background

WELCOME = {
    "type": "ok",
    "protocol": 1,
    "server": "mock",
    "features": [],
    "token": "secret",
    "table": "t",
    "seat": "a",
}


class Peer:
    """The mock's end of one connection."""

    def __init__(self, stream):
        self.stream = stream

    async def receive(self):
        return msgpack.unpackb(await self._read(int.from_bytes(await self._read(4), "big")))

    async def send(self, *messages):
        await self.stream.send_all(b"".join(map(framed, messages)))

    async def welcome(self, **fields):
        hello = await self.receive()
        await self.send(WELCOME | {"id": hello["id"]} | fields)
        return hello

    async def answer(self, **fields):
        request = await self.receive()
        await self.send({"type": "ok", "id": request["id"]} | fields)
        return request

    async def _read(self, count):
        data = b""
        while len(data) < count:
            if not (more := await self.stream.receive_some(count - len(data))):
                raise trio.BrokenResourceError
            data += more
        return data


@asynccontextmanager
async def mock_server(*scripts):
    """Gives its port. Each connection follows the next script, and is closed when that ends."""
    waiting = list(scripts)

    async def serve(stream):
        with suppress(trio.BrokenResourceError):
            await waiting.pop(0)(Peer(stream))

    [listener] = await trio.open_tcp_listeners(0, host="127.0.0.1")
    async with background() as nursery:
        await nursery.start(trio.serve_listeners, serve, [listener])
        yield listener.socket.getsockname()[1]


def error(code, request=None, **fields):
    return {"type": "error", "id": request, "code": code, "message": "No."} | fields


def prompt(identity):
    return {"id": identity, "kind": "fold", "moves": [{"move": "fold", "after": "-/x/-/x"}]}
