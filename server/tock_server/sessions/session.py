"""A connection from its hello to its end: one reply to each request, in order."""

import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import msgspec
import trio

from tock_protocol.errors import RulesError, TockError, checked_name
from tock_protocol.messages import CLOCK, FEATURES, PROTOCOL, WIDER_RULES
from tock_protocol.messages import requests as ask
from tock_protocol.messages.replies import Error, Ok, Refusal, Welcome
from tock_server import limits
from tock_server.sessions.allowance import Allowance
from tock_server.sessions.caller import Caller
from tock_server.sessions.credentials import Passwords, new_token, player_of
from tock_server.sessions.requests import HANDLING, answer
from tock_server.store.store import Store
from tock_server.tables.faults import own_fault
from tock_server.tables.open_tables import OpenTables
from tock_server.tables.presence import Attendee
from tock_server.transport.connection import Connection, error_message

log = logging.getLogger(__name__)


@dataclass
class Sessions:
    """What the sessions of a server share."""

    open_tables: OpenTables
    store: Store
    features: Callable[[], tuple[str, ...]] = tuple  # beyond those of every server
    addresses: Callable[[], tuple[str, ...]] = tuple
    passwords: Passwords = field(default_factory=Passwords)
    live: set["Session"] = field(default_factory=set)
    by_player: dict[str, "Session"] = field(default_factory=dict)
    by_address: Counter[str] = field(default_factory=Counter)


class Session:
    def __init__(self, sessions: Sessions, connection: Connection, address: str | None) -> None:
        """`address` is None on loopback, which the limits on one address leave alone."""
        self.connection = connection
        self._sessions = sessions
        self._address = address
        self._caller: Caller | None = None
        self._answered: object = None  # the prompt of the latest `act`
        self._share = sessions.open_tables.services.shares.of(address)
        if address:
            connection.take_turn = self._share.take_turn
        self._allowance = Allowance(limits.REQUEST_BURST, limits.REQUESTS_A_SECOND)
        self._overruns = Allowance(limits.REQUEST_BURST, limits.REQUESTS_A_SECOND)
        self._finished = trio.Event()

    async def run(self) -> None:
        sessions = self._sessions
        sessions.live.add(self)
        sessions.by_address[self._address or ""] += 1
        try:
            self._admit()
            for step in (self._converse, self._depart):
                try:
                    await step()
                except Exception as error:
                    self.connection.end(own_fault("A connection", error))
        finally:
            sessions.live.remove(self)
            sessions.by_address -= Counter([self._address or ""])
            if self._caller:
                del sessions.by_player[self._caller.player]
            self._finished.set()
            if self.connection.ended_by not in (None, "shutdown"):
                log.info("Closed %s: %s", self._address or "loopback", self.connection.ended_by)
            await self.connection.aclose()

    def _admit(self) -> None:
        sessions, most = self._sessions, limits.CONNECTIONS_AN_ADDRESS
        if len(sessions.live) > limits.CONNECTIONS:
            self.connection.end(Refusal("limit", "This server has too many connections."))
        elif self._address and sessions.by_address[self._address] > most:
            self.connection.end(
                Refusal("limit", "Your address has its limit of {limit} connections.", limit=most)
            )

    async def _converse(self) -> None:
        deadline = trio.current_time() + limits.HELLO_SECONDS
        while self._caller is None:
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
            del message  # it can take megabytes, and the next may be long in coming
        return None

    async def _depart(self) -> None:
        if self._caller and self._caller.table:
            await self._caller.table.disconnect(self._caller.player)

    async def _reply(self, message: dict[str, Any]) -> Ok | Error:
        identity = message["id"] if type(message.get("id")) is int else None
        try:
            kind = message.get("type")
            handling = (
                HANDLING.get(ask.REQUESTS.get(kind, ask.Request)) if isinstance(kind, str) else None
            )
            first_answer = kind == "act" and self._is_first_answer(message.get("prompt"))
            if not first_answer:
                self._charge(handling.cost if handling else 1)
            if handling is None:
                raise _unknown(kind)
            request = _parse(message)
            if self._caller is None:
                if isinstance(request, ask.Hello):
                    return await self._hello(request)
                raise Refusal("not_allowed", "The first request must be a hello.")
            reply = await answer(self._caller, request, handling)
            if first_answer:
                self._allowance.refund(limits.A_MOVE_EARNS)
            return reply
        except Refusal as refusal:
            refused = error_message(identity, refusal.code, refusal)
            wrong_version = refusal.code == "unsupported_protocol"
            return (
                msgspec.structs.replace(refused, protocols=(PROTOCOL,))
                if wrong_version
                else refused
            )
        except RulesError as error:
            return error_message(identity, "bad_rules", error)
        except TockError as error:
            return error_message(identity, "bad_request", error)
        except Exception as error:
            return error_message(identity, "internal", own_fault("A request", error))

    def _is_first_answer(self, prompt: object) -> bool:
        """A first try at the player's open prompt is never throttled, whatever else they ask."""
        if not (self._caller and self._caller.table):
            return False
        state = self._caller.table.state
        seat = state.seat_of(self._caller.player)
        if seat not in state.prompts or prompt != state.prompts[seat]:
            return False
        first, self._answered = prompt != self._answered, prompt
        return first

    def _charge(self, cost: int) -> None:
        if not self._allowance.spend(cost):
            refusal = Refusal("limit", "Too many requests. Slow down.")
            refusal.for_now(self._allowance.seconds_until(cost))
            if not self._overruns.spend(1):
                self.connection.end(refusal)
            raise refusal

    async def _hello(self, hello: ask.Hello) -> Welcome:
        sessions, store, open_tables = (
            self._sessions,
            self._sessions.store,
            self._sessions.open_tables,
        )
        if hello.server not in (None, store.server):
            raise Refusal("wrong_server", "Another server answers at this address.")
        name, token = checked_name(hello.name), hello.token
        records: list[str] = []
        table = None
        if token is not None:
            table, records = await self._recognise(player_of(token))
        player = player_of(token := token or new_token())
        attendee = Attendee(
            self.connection.send,
            self.connection.end,
            knows_wider_rules=WIDER_RULES in (hello.understands or ()),
            knows_clock=CLOCK in (hello.understands or ()),
            program=bool(hello.program),
            asleep=bool(hello.asleep),
        )
        self._caller = caller = Caller(
            open_tables,
            store,
            sessions.passwords,
            self._address,
            self._share,
            self._allowance,
            attendee,
            player,
            name,
        )
        sessions.by_player[player] = self
        damaged = False
        if table:
            try:
                caller.table = await open_tables.bring_back(player, attendee, table, self._address)
                if caller.table is None:
                    _, still_at = await store.read(lambda database: database.whereabouts(player))
                    damaged = still_at is not None
            except Exception:
                self._caller = None
                del sessions.by_player[player]
                raise
        state = caller.table.state if caller.table else None
        return Welcome(
            id=hello.id,
            protocol=PROTOCOL,
            server=store.server,
            features=(*FEATURES, *sessions.features()),
            token=token,
            table=state.id if state else None,
            seat=state.seat_of(player) if state else None,
            damaged=damaged,
            records=tuple(records),
            addresses=sessions.addresses(),
            levels=open_tables.services.thinker.levels,
        )

    async def _recognise(self, player: str) -> tuple[str | None, list[str]]:
        """A returning player's table and finished games, once any older connection has ended."""
        store, by_player = self._sessions.store, self._sessions.by_player
        while True:
            (known, table), records = await store.read(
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


def _unknown(kind: object) -> Refusal:
    if not isinstance(kind, str):
        return Refusal("bad_request", "A request needs a 'type', which is a string.")
    return Refusal("unknown_type", "There is no request of the type '{type}'.", type=kind)


def _parse(message: dict[str, Any]) -> ask.Request:
    kind = message["type"]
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
