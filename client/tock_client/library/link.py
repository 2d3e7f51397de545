"""A player's link to one server, which outlasts any one connection."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

import trio

from tock_client.library.discovery import ANSWER_SECONDS, anonymous_hello, search
from tock_client.library.errors import ConnectionLost, Refused, Untrusted, lost, no_answer
from tock_client.library.tasks import background
from tock_client.library.wire import Gibberish, Reply, Wire, is_reply
from tock_protocol.errors import TockError
from tock_protocol.messages.replies import Welcome
from tock_protocol.messages.requests import Hello, Request
from tock_protocol.messages.update import Update
from tock_protocol.network import Address

REPLY_SECONDS = 15
RETRY_SECONDS = 1

# After `bad_frame`, a repeatable request would be sent again and refused again for ever.
_FINAL_CODES = ("replaced", "removed", "closed", "bad_frame")


@dataclass
class _Awaited:
    done: trio.Event = field(default_factory=trio.Event)
    message: dict[str, Any] | None = None


class Encryption(NamedTuple):
    wanted: bool
    fingerprint: str | None  # once there is one, no other certificate is greeted


class Link:
    def __init__(
        self,
        address: Address,
        hello: Hello,
        encryption: Encryption,
        on_update: Callable[[Update], None],
        on_change: Callable[[], None],
    ) -> None:
        self.address = address
        self.hello = hello  # what the next connection opens with
        self.encryption = encryption
        self.table: str | None = None
        self.failure: TockError | None = None  # why the link has ended for good
        self.welcome: Welcome
        self._on_update = on_update
        self._on_change = on_change
        self._wire: Wire | None = None
        self._awaited: dict[int, _Awaited] = {}
        self._ids = count(1)
        self._changed = trio.Event()

    @property
    def connected(self) -> bool:
        return self._wire is not None

    async def open(self) -> None:
        self._wire = await self._greet(self.address)
        self.table = self.welcome.table

    async def run(self, *, reconnect: bool) -> None:
        """Receive, and connect again after each drop, until that can no longer help."""
        try:
            while self._wire:
                try:
                    await self._receive(self._wire)
                except (ConnectionLost, Refused) as error:
                    if not reconnect or _is_final(error):
                        raise
                await self._drop()
                await self._reconnect()
        except TockError as error:
            self.failure = error
        finally:
            self.failure = self.failure or ConnectionLost("This client has been closed.")
            await self._drop()

    async def ask(self, request: Request, reply: type[Reply], *, repeatable: bool = False) -> Reply:
        """A repeatable request waits out a drop. Any other fails, and may have been carried out."""
        while True:
            if self.failure:
                raise self.failure
            if wire := self._wire:
                if message := await self._exchange(wire, request):
                    return wire.as_reply(message, reply)
            elif repeatable:
                await self._changed.wait()
            if not repeatable:
                raise self.failure or lost(self.address)

    async def _exchange(self, wire: Wire, request: Request) -> dict[str, Any] | None:
        request.id = next(self._ids)
        awaited = self._awaited[request.id] = _Awaited()
        try:
            with trio.move_on_after(REPLY_SECONDS), suppress(ConnectionLost):
                await wire.send(request)
                await awaited.done.wait()
            if not awaited.done.is_set():
                await wire.close()
                await awaited.done.wait()
            return awaited.message
        finally:
            del self._awaited[request.id]

    async def _receive(self, wire: Wire) -> None:
        while True:
            message = await wire.receive()
            if message.get("type") == "update":
                self._on_update(wire.as_update(message))
            elif is_reply(message) and (awaited := self._awaited.get(message["id"])):
                awaited.message = message
                awaited.done.set()

    async def _drop(self) -> None:
        wire, self._wire = self._wire, None
        for awaited in self._awaited.values():
            awaited.done.set()
        self._announce()
        if wire:
            await wire.close()

    def _announce(self) -> None:
        self._changed.set()
        self._changed = trio.Event()
        self._on_change()

    async def _reconnect(self) -> None:
        candidate = self.address

        async def follow_the_host() -> None:
            nonlocal candidate
            while True:
                for host in (await search(self.hello.server)).hosts.values():
                    candidate = Address(host.address, host.port)
                    if candidate != trying:
                        attempt.cancel()
                await trio.sleep(RETRY_SECONDS)

        trying, attempt = candidate, trio.CancelScope()
        async with background() as nursery:
            if not self.address.is_loopback:
                nursery.start_soon(follow_the_host)
            await trio.sleep(RETRY_SECONDS / 4)
            while self._wire is None:
                with trio.CancelScope() as attempt:
                    await self._try(trying := candidate)
        if self.table and self.welcome.damaged:
            raise damaged_table()
        if self.table and not self.welcome.table:
            raise ConnectionLost("Your table has been closed, or your seat given to someone else.")
        self.table = self.welcome.table
        self._announce()

    async def _try(self, address: Address) -> None:
        try:
            self._wire = await self._greet(address)
        except Untrusted:
            raise
        except ConnectionLost:
            await trio.sleep(RETRY_SECONDS)
        except Refused as refusal:
            if refusal.code == "bad_token" and self.table:
                raise
            if refusal.code == "bad_token":
                self.hello.token = None  # a token lasts only once its player has been at a table
            await trio.sleep(RETRY_SECONDS)

    async def _greet(self, address: Address) -> Wire:
        with trio.move_on_after(ANSWER_SECONDS):
            wire = await self._trusted_wire(address)
            try:
                self.welcome = await wire.ask(self.hello, Welcome)
            except BaseException:
                await wire.close()
                raise
            self.address = address
            self.encryption = self.encryption._replace(fingerprint=wire.fingerprint)
            self.hello.token, self.hello.server = self.welcome.token, self.welcome.server
            return wire
        raise no_answer(address)

    async def _trusted_wire(self, address: Address) -> Wire:
        expected = self.encryption.fingerprint
        # Twice, since a server that was starting or full may have cut the first handshake short.
        for _ in range(2):
            wire = await Wire.open(address, encrypt=self.encryption.wanted)
            if expected is None or wire.fingerprint == expected:
                return wire
            try:
                await wire.ask(anonymous_hello(self.hello.server), Welcome)
            except Refused as refusal:
                # Another server at an old address is no impostor. Nothing else is believed.
                if refusal.code in ("wrong_server", "limit", "shutdown"):
                    raise
            finally:
                await wire.close()
        assert expected is not None
        raise Untrusted(address, expected, wire.fingerprint)


def damaged_table() -> ConnectionLost:
    return ConnectionLost(
        "The server's copy of your game is damaged. It can go on once the host restores a backup."
    )


def _is_final(error: TockError) -> bool:
    return isinstance(error, Gibberish) or (
        isinstance(error, Refused) and error.code in _FINAL_CODES
    )
