"""What the store holds, in SQL. Every call here blocks, so the server makes them from threads."""

import logging
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress

import msgspec

from tock_protocol.messages.events import Event
from tock_protocol.record.model import Entry, Heading, Record
from tock_server.tables.state import Change, TableState

FORMAT = 1

SCHEMA = f"""
CREATE TABLE server (id TEXT NOT NULL);
CREATE TABLE tables (id TEXT PRIMARY KEY, checksum INTEGER NOT NULL, state BLOB NOT NULL);
CREATE TABLE players (id TEXT PRIMARY KEY, table_id TEXT) WITHOUT ROWID;
CREATE TABLE history (
    game TEXT, seq INTEGER, entries BLOB NOT NULL, events BLOB NOT NULL, PRIMARY KEY (game, seq)
);
CREATE TABLE finished (game TEXT PRIMARY KEY, heading BLOB NOT NULL);
CREATE TABLE played (player TEXT, game TEXT, seat TEXT NOT NULL, PRIMARY KEY (player, game));
PRAGMA user_version = {FORMAT};
PRAGMA journal_mode = WAL;
"""

_DEPART = "UPDATE players SET table_id = NULL WHERE id = ? AND table_id = ?"
_FORGET_UNFINISHED = (
    "DELETE FROM history WHERE game = ? AND game NOT IN (SELECT game FROM finished)"
)

_pack = msgspec.msgpack.encode
_read_state = msgspec.msgpack.Decoder(TableState).decode
_read_entries = msgspec.msgpack.Decoder(list[Entry]).decode
_read_events = msgspec.msgpack.Decoder(list[Event]).decode

log = logging.getLogger(__name__)


class Database:
    """One connection writes and one reads, so that a long read never holds up a move."""

    def __init__(self, writer: sqlite3.Connection, reader: sqlite3.Connection) -> None:
        self._writer = writer
        self._reader = reader
        self.server: str = reader.execute("SELECT id FROM server").fetchall()[0][0]

    def save(self, changes: Sequence[Change]) -> None:
        """All of them, or none."""
        run, states, moves = self._writer.execute, [], []
        with self._writer:
            for change in changes:
                state = change.state
                if change.erased:
                    run("DELETE FROM tables WHERE id = ?", (state.id,))
                    run(_FORGET_UNFINISHED, (state.game.id if state.game else None,))
                else:
                    states.append((state.id, zlib.crc32(packed := _pack(state)), packed))
                for player in change.departed:
                    run(_DEPART, (player, state.id))
                if change.rewound_to is not None and state.game:
                    cut = "DELETE FROM history WHERE game = ? AND seq > ?"
                    run(cut, (state.game.id, change.rewound_to))
                for player in change.arrived:
                    run("REPLACE INTO players VALUES (?, ?)", (player, state.id))
                if change.entries and state.game:
                    moves.append(
                        (state.game.id, state.seq, _pack(change.entries), _pack(change.events))
                    )
                if heading := change.finished:
                    run("REPLACE INTO finished VALUES (?, ?)", (heading.game, _pack(heading)))
                    for player, seat in state.seat_by_player().items():
                        run("REPLACE INTO played VALUES (?, ?, ?)", (player, heading.game, seat))
            self._writer.executemany(
                "INSERT INTO tables VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE"
                " SET checksum = excluded.checksum, state = excluded.state",
                states,
            )
            self._writer.executemany("REPLACE INTO history VALUES (?, ?, ?, ?)", moves)

    def unfinished_tables(self) -> list[TableState]:
        """Those that somebody still belongs to, oldest first."""
        tables = self._sound_tables("ORDER BY rowid")
        return [state for state in tables if state.stage != "over" and state.members()]

    def table(self, table: str) -> TableState | None:
        return next(self._sound_tables("WHERE id = ?", table), None)

    def _sound_tables(self, clause: str, *values: str) -> Iterator[TableState]:
        query = f"SELECT CAST(id AS BLOB), checksum, CAST(state AS BLOB) FROM tables {clause}"
        for identity, checksum, packed in self._reader.execute(query, values).fetchall():
            state = None
            with suppress(msgspec.DecodeError):
                state = _read_state(packed) if zlib.crc32(packed) == checksum else None
            if state and state.id.encode() == identity:
                yield state
            else:
                name = (identity or b"").decode(errors="replace")
                log.error("Table %r is damaged. It has been left in the store as it is.", name)

    def whereabouts(self, player: str) -> tuple[bool, str | None]:
        """Whether the player is known, and their table."""
        query = "SELECT table_id FROM players WHERE id = ?"
        rows = self._reader.execute(query, (player,)).fetchall()
        return bool(rows), rows[0][0] if rows else None

    def finished_games(self, player: str, most: int) -> list[str]:
        query = "SELECT game FROM played WHERE player = ? ORDER BY rowid DESC LIMIT ?"
        return [game for (game,) in self._reader.execute(query, (player, most))]

    def log(self, game: str, up_to_seq: int, most: int) -> tuple[list[Event], int]:
        """The events of the latest moves, and how many moves came before those."""
        query = "SELECT events FROM history WHERE game = ? AND seq <= ? ORDER BY seq"
        rows = self._reader.execute(query, (game, up_to_seq)).fetchall()
        events = [event for (packed,) in rows[-most:] for event in _read_events(packed)]
        return events, max(0, len(rows) - most)

    def record(self, game: str, player: str) -> Record | None:
        """The player's own copy of a finished game."""
        rows = self._reader.execute(
            "SELECT heading, (SELECT seat FROM played WHERE player = :player AND game = :game)"
            " FROM finished WHERE game = :game",
            {"game": game, "player": player},
        ).fetchall()
        if not rows:
            return None
        [(heading, seat)] = rows
        moves = self._reader.execute(
            "SELECT entries FROM history WHERE game = ? ORDER BY seq", (game,)
        )
        return Record(
            msgspec.structs.replace(msgspec.msgpack.decode(heading, type=Heading), you=seat),
            tuple(entry for (packed,) in moves.fetchall() for entry in _read_entries(packed)),
        )
