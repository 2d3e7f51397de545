"""A player who has said hello: what each of their requests does."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from tock_protocol.board import COLOUR_OF
from tock_protocol.errors import NotationError, checked_name
from tock_protocol.messages import replies
from tock_protocol.messages import requests as ask
from tock_protocol.messages.replies import Ok, Refusal
from tock_protocol.record.writing import write_record
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve
from tock_server import limits
from tock_server.game import referee
from tock_server.game.engine import engine_for
from tock_server.sessions.credentials import Passwords
from tock_server.store.database import Database
from tock_server.tables import owner
from tock_server.tables.draft import Draft
from tock_server.tables.open_tables import OpenTables
from tock_server.tables.presence import Link
from tock_server.tables.table import Table


class Caller:
    def __init__(
        self,
        open_tables: OpenTables,
        passwords: Passwords,
        link: Link,
        address: str | None,
        player: str,
        name: str,
    ) -> None:
        """`address` is None on loopback, which the limits on one address leave alone."""
        self._open_tables = open_tables
        self._passwords = passwords
        self._link = link
        self._address = address
        self._name = name
        self.player = player
        self.table: Table | None = None
        self._answered: object = None

    def is_first_answer(self, prompt: object) -> bool:
        """Whether this is the player's open prompt, and their first try at it."""
        state = self.table.state if self.table else None
        seat = state.seat_by_player().get(self.player) if state else None
        if not state or seat not in state.prompts or prompt != state.prompts[seat]:
            return False
        first, self._answered = prompt != self._answered, prompt
        return first

    async def answer(self, request: ask.Request) -> Ok:
        match request:
            case ask.Act():
                await self._act(request)
            case ask.Tables():
                listed, more = self._open_tables.listing()
                return replies.TableList(tuple(listed), more, id=request.id)
            case ask.Create():
                return replies.Created(await self._create(request), id=request.id)
            case ask.Join():
                async with self._entering(request) as draft:
                    seat = draft.sit(self.player, self._name, request.seat)
                return replies.Seated(seat, id=request.id)
            case ask.Watch():
                async with self._entering(request) as draft:
                    draft.make_room_to_watch(
                        self.player, self._open_tables.find(request.table).presence
                    )
                    draft.watch(self.player, self._name)
            case ask.Leave():
                async with self._changing() as draft:
                    draft.leave(self.player)
                self.table = None
            case ask.Rename():
                async with self._changing() as draft:
                    draft.rename(self.player, name := checked_name(request.name))
                self._name = name
            case ask.Pause():
                async with self._changing() as draft:
                    draft.pause(self._my_table().seat_of(self.player), request.paused)
            case ask.OwnerRequest():
                return await self._as_owner(request)
            case ask.Preview():
                return self._preview(request)
            case ask.Hint():
                return replies.Hinted(*await self._my_table().hint(self.player), id=request.id)
            case ask.Log():
                return await self._log(request)
            case ask.GetRecord():
                return await self._record(request)
        return Ok(id=request.id)

    def _my_table(self) -> Table:
        if self.table is None:
            raise Refusal("not_allowed", "You are at no table.")
        return self.table

    def _no_other_table(self, wanted: Table | None) -> None:
        if self.table not in (None, wanted):
            raise Refusal("not_allowed", "You are already at a table. Leave it first.")

    def _still_there(self, draft: Draft) -> None:
        """The owner may have removed this player while their request waited for its turn."""
        if self.table and self.player not in draft.state.members():
            raise Refusal("not_allowed", "You are at no table.")

    @asynccontextmanager
    async def _changing(self) -> AsyncIterator[Draft]:
        async with self._my_table().drafting() as draft:
            self._still_there(draft)
            yield draft

    @asynccontextmanager
    async def _entering(self, request: ask.Join | ask.Watch) -> AsyncIterator[Draft]:
        table = self._open_tables.find(request.table)
        self._no_other_table(table)
        if table.state.password and table is not self.table:
            guesser = self._address or self.player
            await self._passwords.check(request.password, table.state.password, guesser)
        async with table.drafting() as draft:
            self._still_there(draft)
            yield draft
            draft.links[self.player] = self._link
        self.table = table

    async def _create(self, request: ask.Create) -> str:
        self._no_other_table(None)
        rules = read_rule_set(request.rules or {})
        self.table = await self._open_tables.create(
            self.player,
            self._name,
            self._link,
            self._address,
            rules=rules,
            name=checked_name(request.name or rules.name or self._name),
            password=await self._passwords.hash(request.password) if request.password else None,
            hints=request.hints is not False,
        )
        return self.table.state.id

    async def _act(self, request: ask.Act) -> None:
        try:
            await self._my_table().act(self.player, request.prompt, request.move)
        except NotationError as error:
            raise Refusal("illegal_move", error.template, **error.values) from None

    async def _as_owner(self, request: ask.OwnerRequest) -> Ok:
        table = self._open_tables.find(request.table)
        async with table.drafting() as draft:
            answer = owner.carry_out(request, self.player, draft, table.presence)
        if draft.closed:
            self.table = None
        return answer

    def _preview(self, request: ask.Preview) -> replies.Previewed:
        if supposed := request.suppose:
            rules = resolve(read_rule_set(supposed.rules or {}))
            position, seat, names = (
                supposed.position,
                referee.seat_in_play(rules, supposed.seat),
                {},
            )
        else:
            table = self._my_table()
            if table.state.snapshot is None or table.state.stage != "playing":
                raise Refusal("not_allowed", "No game is being played.")
            rules, position = table.state.resolved, table.state.snapshot.position
            seat, names = table.seat_of(self.player), table.names()
        options, reason = referee.preview(
            engine_for(rules), rules.parse_position(position), COLOUR_OF[seat], request.move, names
        )
        return replies.Previewed(options, reason, id=request.id)

    async def _log(self, request: ask.Log) -> replies.Logged:
        state = self._my_table().state
        game = state.game.id if state.game else ""
        logged, earlier = await self._open_tables.services.store.read(
            lambda database: database.log(game, state.seq, limits.LOGGED_MOVES)
        )
        return replies.Logged(tuple(logged), earlier, state.seq, id=request.id)

    async def _record(self, request: ask.GetRecord) -> replies.Recorded:
        here = self.table.state if self.table else None
        current = here.game.id if here and here.game else None
        game = request.game or current
        if game is None or (game == current and here and here.stage != "over"):
            raise Refusal("not_allowed", "That can only be done once the game is over.")

        def as_text(database: Database) -> str | None:
            record = database.record(game, self.player)
            return write_record(record) if record else None

        if (text := await self._open_tables.services.store.read(as_text)) is None:
            raise Refusal("no_such_game", "No finished game has the id '{game}'.", game=game)
        start = (request.page or 0) * limits.RECORD_PAGE_CHARACTERS
        end = start + limits.RECORD_PAGE_CHARACTERS
        return replies.Recorded(text[start:end], end < len(text), id=request.id)
