"""What the store holds, in SQL. Every call here blocks, so the server makes them from threads."""

import logging
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence

import msgspec

from tock_protocol.messages.events import Event
from tock_protocol.record.model import Record
from tock_server import limits
from tock_server.store.formats import (
    archive_game,
    history_of,
    is_unfinished,
    pack,
    read_archive,
    sound_state,
)
from tock_server.tables.state import Change, TableState

_DEPART = "UPDATE players SET table_id = NULL WHERE id = ? AND table_id = ?"
_KEEP_TABLE = (
    "INSERT INTO tables VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
    " SET checksum = excluded.checksum, state = excluded.state, unfinished = excluded.unfinished"
)

log = logging.getLogger(__name__)


class Database:
    """One connection writes and one reads, so that a long read never holds up a move."""

    def __init__(self, writer: sqlite3.Connection, reader: sqlite3.Connection) -> None:
        self._writer = writer
        self._reader = reader
        self.server: str = reader.execute("SELECT id FROM server").fetchall()[0][0]

    def save(self, changes: Sequence[Change]) -> None:
        """All of them, or none."""
        run, states, moves, won = self._writer.execute, [], [], []
        with self._writer:
            for change in changes:
                state = change.state
                if change.erased:
                    run("DELETE FROM tables WHERE id = ?", (state.id,))
                    run("DELETE FROM history WHERE game = ?", (state.game and state.game.id,))
                else:
                    packed = pack(state)
                    states.append((state.id, zlib.crc32(packed), packed, is_unfinished(state)))
                for player in change.departed:
                    run(_DEPART, (player, state.id))
                if change.rewound_to is not None and state.game:
                    cut = "DELETE FROM history WHERE game = ? AND seq > ?"
                    run(cut, (state.game.id, change.rewound_to))
                for player in change.arrived:
                    run("REPLACE INTO players VALUES (?, ?)", (player, state.id))
                if change.entries and state.game:
                    moves.append(
                        (state.game.id, state.seq, pack(change.entries), pack(change.events))
                    )
                if heading := change.finished:
                    won.append(heading)
                    for player, seat in state.seat_by_player().items():
                        run("REPLACE INTO played VALUES (?, ?, ?)", (player, heading.game, seat))
            self._writer.executemany(_KEEP_TABLE, states)
            self._writer.executemany("REPLACE INTO history VALUES (?, ?, ?, ?)", moves)
            for heading in won:
                archive_game(self._writer, heading.game, pack(heading))

    def certificate(self, make: Callable[[], str]) -> str:
        """The server's key and certificate, which are made when they are first wanted."""
        [(kept,)] = self._reader.execute("SELECT certificate FROM server").fetchall()
        if kept is None:
            with self._reader:  # the writer may be in another thread's hands
                self._reader.execute("UPDATE server SET certificate = ?", (kept := make(),))
        return str(kept)

    def unfinished_tables(self) -> list[TableState]:
        """The latest of those that somebody still belongs to, oldest first."""
        latest = f"WHERE unfinished = 1 ORDER BY rowid DESC LIMIT {limits.TABLES}"
        return list(self._sound_tables(latest))[::-1]

    def table(self, table: str) -> TableState | None:
        return next(self._sound_tables("WHERE id = ?", table), None)

    def _sound_tables(self, clause: str, *values: str) -> Iterator[TableState]:
        query = f"SELECT CAST(id AS BLOB), checksum, CAST(state AS BLOB) FROM tables {clause}"
        for identity, checksum, packed in self._reader.execute(query, values).fetchall():
            if state := sound_state(identity, checksum, packed):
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
        history = history_of(self._reader, game)
        if archive := read_archive(self._reader, game):  # second, in case it has just been won
            history = archive.history
        steps = history.events_by_step(up_to_seq)
        return [event for step in steps[-most:] for event in step], max(0, len(steps) - most)

    def record(self, game: str, player: str) -> Record | None:
        """The player's own copy of a finished game."""
        if (archive := read_archive(self._reader, game)) is None:
            return None
        query = "SELECT (SELECT seat FROM played WHERE player = ? AND game = ?)"
        [(seat,)] = self._reader.execute(query, (player, game)).fetchall()
        return Record(
            msgspec.structs.replace(archive.heading(), you=seat), archive.history.entries()
        )
