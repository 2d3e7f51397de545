"""One connection to a server. Whatever arrives is checked before anyone uses it."""

from collections import deque
from typing import Any, Self, TypeVar, get_args

import msgspec
import trio

from tock_client.library.dialling import dial
from tock_client.library.errors import ConnectionLost, Refused, lost
from tock_client.library.trimming import trimmed
from tock_protocol.cards import RANK_OF
from tock_protocol.errors import NotationError, TockError
from tock_protocol.framing import MAX_SERVER_FRAME, FrameError, FrameReader, frame
from tock_protocol.messages.events import Event
from tock_protocol.messages.replies import Error, Ok
from tock_protocol.messages.requests import Request
from tock_protocol.messages.update import Update
from tock_protocol.network import Address

T = TypeVar("T")
Reply = TypeVar("Reply", bound=Ok)

_EVENT_TYPES = [event.__struct_config__.tag for event in get_args(Event)]
_MOST_EARLY_PUSHES = 100
_SEND_SECONDS = 10


class Gibberish(ConnectionLost):
    """Connecting again would not help."""


class Wire:
    def __init__(self, stream: trio.abc.Stream, address: Address, fingerprint: str | None) -> None:
        self.address = address
        self.fingerprint = fingerprint  # of the server's certificate; None in the clear
        self._stream = stream
        self._frames = FrameReader(MAX_SERVER_FRAME)
        self._early: deque[dict[str, Any]] = deque(maxlen=_MOST_EARLY_PUSHES)
        self._sending = trio.Lock()

    @classmethod
    async def open(cls, address: Address, *, encrypt: bool) -> Self:
        stream, fingerprint = await dial(address, encrypt=encrypt)
        return cls(stream, address, fingerprint)

    async def close(self) -> None:
        await trio.aclose_forcefully(self._stream)

    async def send(self, request: Request) -> None:
        try:
            framed = frame(request)
        except UnicodeEncodeError:
            raise TockError("That text is not valid Unicode. Set the terminal to UTF-8.") from None
        async with self._sending:
            try:
                # Half a frame would spoil the stream, so only a stuck link cuts this short.
                with trio.fail_after(_SEND_SECONDS, shield=True):
                    await self._stream.send_all(framed)
            except (trio.BrokenResourceError, trio.ClosedResourceError):
                raise lost(self.address) from None
            except trio.TooSlowError:
                await self.close()
                raise lost(self.address) from None

    async def receive(self) -> dict[str, Any]:
        """The next message. The server's last words are raised, as `Refused`."""
        return self._early.popleft() if self._early else await self._read()

    async def ask(self, request: Request, reply: type[Reply]) -> Reply:
        """For use while nothing else is receiving. Pushes are kept for `receive`."""
        await self.send(request)
        while not is_reply(message := await self._read()):
            self._early.append(message)
        return self.as_reply(message, reply)

    def as_reply(self, message: dict[str, Any], reply: type[Reply]) -> Reply:
        if message["type"] == "error":
            raise Refused(self._as(message, Error))
        return self._as(message, reply)

    def as_update(self, message: dict[str, Any]) -> Update:
        update = self._as(message, Update)
        view, rules = update.view, update.view.resolved
        try:
            seats = tuple(seat.seat for seat in view.seats)
            whole = seats == rules.seats == tuple(sorted(s for team in rules.teams for s in team))
            seated = view.seat in seats if view.seat or update.prompt else True
            if not (whole and seated and rules.cards.keys() <= RANK_OF.keys()):
                raise self._gibberish()
            if view.position is not None:
                rules.parse_position(view.position)
        except NotationError:
            raise self._gibberish() from None
        return update

    def _as(self, message: dict[str, Any], kind: type[T]) -> T:
        if isinstance(events := message.get("events"), list):
            # A later server may tell of things that this client has never heard of.
            known = [e for e in events if isinstance(e, dict) and e.get("type") in _EVENT_TYPES]
            message = message | {"events": known}
        try:
            return msgspec.convert(message, kind)
        except msgspec.ValidationError as error:
            raise self._gibberish() from error

    async def _read(self) -> dict[str, Any]:
        try:
            while (message := self._frames.read()) is None:
                if not (data := await self._stream.receive_some()):
                    raise lost(self.address)
                self._frames.feed(data)
        except (trio.BrokenResourceError, trio.ClosedResourceError):
            raise lost(self.address) from None
        except FrameError as error:
            raise self._gibberish() from error
        message = trimmed(message)
        if message.get("type") == "error" and message.get("id") is None:
            raise Refused(self._as(message | {"id": None}, Error))
        return message

    def _gibberish(self) -> Gibberish:
        return Gibberish(
            "What answers at {address} is not a Tock server that this version understands. "
            "Check the address and the port.",
            address=self.address,
        )


def is_reply(message: dict[str, Any]) -> bool:
    return message.get("type") in ("ok", "error") and type(message.get("id")) is int
