"""The store's layout: its SQL tables, and how a table's state and a finished game are packed."""

import bz2
import math
import sqlite3
import zlib
from contextlib import suppress
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import msgspec

from tock_protocol.messages.events import Event
from tock_protocol.record.model import Entry, Heading
from tock_server.tables.state import TableState

FORMAT = 2

SCHEMA = f"""
BEGIN;
CREATE TABLE server (id TEXT NOT NULL, certificate TEXT);
CREATE TABLE tables (
    id TEXT PRIMARY KEY, checksum INTEGER NOT NULL, state BLOB NOT NULL,
    unfinished INTEGER NOT NULL DEFAULT 1
);
CREATE INDEX unfinished_tables ON tables (unfinished) WHERE unfinished = 1;
CREATE TABLE players (id TEXT PRIMARY KEY, table_id TEXT) WITHOUT ROWID;
CREATE TABLE history (
    game TEXT, seq INTEGER, entries BLOB NOT NULL, events BLOB NOT NULL, PRIMARY KEY (game, seq)
);
CREATE TABLE finished (game TEXT PRIMARY KEY, archive BLOB NOT NULL);
CREATE TABLE played (player TEXT, game TEXT, seat TEXT NOT NULL, PRIMARY KEY (player, game));
PRAGMA user_version = {FORMAT};
COMMIT;
PRAGMA journal_mode = WAL;
"""

_BZ2_LEVEL = 4  # the longest usual game fits its block

pack = msgspec.msgpack.encode
_read_entries = msgspec.msgpack.Decoder(list[list[Entry]]).decode
_read_events = msgspec.msgpack.Decoder(list[list[Event]]).decode
_read_state = msgspec.msgpack.Decoder(TableState).decode


class History(NamedTuple):
    """A game's steps, a column at a time. Nothing is unpacked to make it, so no damage stops a win.

    Columns compress a fifth better than rows, and damage to the events then spares the record.
    """

    seq_gaps: list[int]
    packed_entries: bytes
    packed_events: bytes

    def entries(self) -> tuple[Entry, ...]:
        return tuple(chain.from_iterable(_read_entries(self.packed_entries)))

    def events_by_step(self, up_to_seq: float = math.inf) -> list[list[Event]]:
        steps = sum(seq <= up_to_seq for seq in accumulate(self.seq_gaps))
        return _read_events(self.packed_events)[:steps]


class Archive(NamedTuple):
    """A finished game."""

    packed_heading: bytes
    history: History

    def heading(self) -> Heading:
        return msgspec.msgpack.decode(self.packed_heading, type=Heading)


def is_unfinished(state: TableState) -> bool:
    """Whether a server takes the table up when it starts."""
    return state.stage != "over" and bool(state.members())


def sound_state(identity: bytes | None, checksum: object, packed: bytes) -> TableState | None:
    with suppress(msgspec.DecodeError):
        if (
            zlib.crc32(packed) == checksum
            and (state := _read_state(packed)).id.encode() == identity
        ):
            return state
    return None


def history_of(store: sqlite3.Connection, game: str) -> History:
    """That of an unfinished game."""
    query = (
        "SELECT seq, CAST(entries AS BLOB), CAST(events AS BLOB) FROM history"
        " WHERE game = ? ORDER BY seq"
    )
    rows = store.execute(query, (game,)).fetchall()
    return History(
        [later - earlier for earlier, later in pairwise([0, *(row[0] for row in rows)])],
        pack([msgspec.Raw(row[1]) for row in rows]),
        pack([msgspec.Raw(row[2]) for row in rows]),
    )


def archive_game(store: sqlite3.Connection, game: str, heading: bytes) -> None:
    """Replace a game's history with one row, of a tenth of its size."""
    archive = bz2.compress(pack(Archive(heading, history_of(store, game))), _BZ2_LEVEL)
    store.execute("REPLACE INTO finished VALUES (?, ?)", (game, archive))
    store.execute("DELETE FROM history WHERE game = ?", (game,))


def read_archive(store: sqlite3.Connection, game: str) -> Archive | None:
    query = "SELECT CAST(archive AS BLOB) FROM finished WHERE game = ?"
    for (archive,) in store.execute(query, (game,)).fetchall():
        try:
            return msgspec.msgpack.decode(bz2.decompress(archive), type=Archive)
        except (OSError, ValueError, msgspec.DecodeError):  # bz2 has checksums of its own
            raise msgspec.DecodeError(f"the finished game {game} is damaged") from None
    return None
