"""A connection from its hello to its end: one reply to each request, in order."""

import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import msgspec
import trio

from tock_protocol.errors import RulesError, TockError, checked_name
from tock_protocol.messages import PROTOCOL
from tock_protocol.messages import requests as ask
from tock_protocol.messages.replies import Error, Ok, Refusal, Welcome
from tock_server import limits
from tock_server.net.allowance import Allowance
from tock_server.net.connection import Connection, error_message
from tock_server.net.credentials import Passwords, new_token, player_of
from tock_server.net.visitor import Visitor
from tock_server.tables.faults import own_fault
from tock_server.tables.hall import Hall

log = logging.getLogger(__name__)


@dataclass
class Reception:
    """What the sessions of a server share."""

    hall: Hall
    features: tuple[str, ...] = ()
    addresses: Callable[[], tuple[str, ...]] = tuple
    passwords: Passwords = field(default_factory=Passwords)
    sessions: set["Session"] = field(default_factory=set)
    by_player: dict[str, "Session"] = field(default_factory=dict)
    by_address: Counter[str] = field(default_factory=Counter)


class Session:
    def __init__(self, reception: Reception, connection: Connection, address: str | None) -> None:
        """`address` is None on loopback, which the limits on one address leave alone."""
        self.connection = connection
        self._reception = reception
        self._address = address
        self._visitor: Visitor | None = None
        self._allowance = Allowance(limits.REQUEST_BURST, limits.REQUESTS_A_SECOND)
        self._overruns = Allowance(limits.REQUEST_BURST, limits.REQUESTS_A_SECOND)
        self._finished = trio.Event()

    async def run(self) -> None:
        reception = self._reception
        reception.sessions.add(self)
        reception.by_address[self._address or ""] += 1
        try:
            self._admit()
            for step in (self._converse, self._depart):
                try:
                    await step()
                except Exception as error:
                    self.connection.end(own_fault("A connection", error))
        finally:
            reception.sessions.remove(self)
            reception.by_address -= Counter([self._address or ""])
            if self._visitor:
                del reception.by_player[self._visitor.player]
            self._finished.set()
            if self.connection.ended_by not in (None, "shutdown"):
                log.info("Closed %s: %s", self._address or "loopback", self.connection.ended_by)
            await self.connection.aclose()

    def _admit(self) -> None:
        reception, most = self._reception, limits.CONNECTIONS_AN_ADDRESS
        if len(reception.sessions) > limits.CONNECTIONS:
            self.connection.end(Refusal("limit", "This server has too many connections."))
        elif self._address and reception.by_address[self._address] > most:
            self.connection.end(
                Refusal("limit", "Your address has its limit of {limit} connections.", limit=most)
            )

    async def _converse(self) -> None:
        deadline = trio.current_time() + limits.HELLO_SECONDS
        while self._visitor is None:
            with trio.move_on_at(deadline) as waiting:
                message = await self.connection.receive()
            if waiting.cancelled_caught:
                late = Refusal(
                    "limit", "No hello came within {limit} s.", limit=limits.HELLO_SECONDS
                )
                return self.connection.end(late)
            if message is None:
                return None
            self.connection.hold()  # a returning player's update follows the welcome
            self.connection.reply(await self._reply(message), first=True)
        while (message := await self.connection.receive()) is not None:
            if message.get("type") == "act":
                self.connection.hold()
            self.connection.reply(await self._reply(message))
        return None

    async def _depart(self) -> None:
        if self._visitor and self._visitor.table:
            await self._visitor.table.disconnect(self._visitor.player)

    async def _reply(self, message: dict[str, Any]) -> Ok | Error:
        identity = message["id"] if type(message.get("id")) is int else None
        try:
            first_answer = self._is_first_answer(message)
            if not first_answer:
                self._charge(message.get("type"))
            request = _parse(message)
            if isinstance(request, ask.Hello):
                return await self._hello(request)
            if self._visitor is None:
                raise Refusal("not_allowed", "The first request must be a hello.")
            answer = await self._visitor.answer(request)
            if first_answer:
                self._allowance.refund(limits.A_MOVE_EARNS)
            return answer
        except Refusal as refusal:
            reply = error_message(identity, refusal.code, refusal)
            wrong_version = refusal.code == "unsupported_protocol"
            return msgspec.structs.replace(reply, protocols=(PROTOCOL,)) if wrong_version else reply
        except RulesError as error:
            return error_message(identity, "bad_rules", error)
        except TockError as error:
            return error_message(identity, "bad_request", error)
        except Exception as error:
            return error_message(identity, "internal", own_fault("A request", error))

    def _is_first_answer(self, message: dict[str, Any]) -> bool:
        """That is never throttled, however much else the client has asked."""
        if self._visitor is None or message.get("type") != "act":
            return False
        return self._visitor.is_first_answer(message.get("prompt"))

    def _charge(self, kind: object) -> None:
        cost = limits.REQUEST_COSTS.get(kind, 1) if isinstance(kind, str) else 1
        if not self._allowance.spend(cost):
            refusal = Refusal("limit", "Too many requests. Slow down.")
            if not self._overruns.spend(1):
                self.connection.end(refusal)
            raise refusal

    async def _hello(self, hello: ask.Hello) -> Welcome:
        reception, keeper = self._reception, self._reception.hall.services.keeper
        if self._visitor:
            raise Refusal("not_allowed", "This connection has already said hello.")
        if hello.server not in (None, keeper.server):
            raise Refusal("wrong_server", "Another server answers at this address.")
        name, token = checked_name(hello.name), hello.token
        records: list[str] = []
        table = None
        if token is not None:
            table, records = await self._recognise(player_of(token))
        player = player_of(token := token or new_token())
        hall, link = reception.hall, self.connection
        self._visitor = visitor = Visitor(
            hall, reception.passwords, link, self._address, player, name
        )
        reception.by_player[player] = self
        damaged = False
        if table:
            try:
                visitor.table = await hall.bring_back(player, link, table)
                if visitor.table is None:
                    _, still_at = await keeper.read(lambda database: database.whereabouts(player))
                    damaged = still_at is not None
            except Exception:
                self._visitor = None
                del reception.by_player[player]
                raise
        state = visitor.table.state if visitor.table else None
        return Welcome(
            id=hello.id,
            protocol=PROTOCOL,
            server=keeper.server,
            features=reception.features,
            token=token,
            table=state.id if state else None,
            seat=state.seat_by_player().get(player) if state else None,
            damaged=damaged,
            records=tuple(records),
            addresses=reception.addresses(),
        )

    async def _recognise(self, player: str) -> tuple[str | None, list[str]]:
        """A returning player's table and finished games, once any older connection has ended."""
        keeper, by_player = self._reception.hall.services.keeper, self._reception.by_player
        while True:
            (known, table), records = await keeper.read(
                lambda database: (
                    database.whereabouts(player),
                    database.finished_games(player, limits.LISTED_RECORDS),
                )
            )
            if not known:
                raise Refusal("bad_token", "This server does not know that token.")
            if (older := by_player.get(player)) is None:
                return table, records
            older.connection.end(Refusal("replaced", "This player has connected again elsewhere."))
            await older._finished.wait()


def _parse(message: dict[str, Any]) -> ask.Request:
    kind = message.get("type")
    if not isinstance(kind, str):
        raise Refusal("bad_request", "A request needs a 'type', which is a string.")
    if kind not in ask.REQUESTS:
        raise Refusal("unknown_type", "There is no request of the type '{type}'.", type=kind)
    version = message.get("protocol")
    if kind == "hello" and type(version) is int and version != PROTOCOL:
        raise Refusal(
            "unsupported_protocol",
            "This server speaks protocol {ours}, not {yours}.",
            ours=PROTOCOL,
            yours=version,
        )
    try:
        return msgspec.convert(message, ask.REQUESTS[kind])
    except msgspec.ValidationError as error:
        raise Refusal(
            "bad_request", "Malformed '{type}': {cause}", type=kind, cause=error
        ) from None
