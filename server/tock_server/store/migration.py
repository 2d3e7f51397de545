"""Bringing a store of format 1 up to date, in one transaction: it is all done, or not at all."""

import logging
import sqlite3
import zlib
from contextlib import suppress
from typing import Any

import msgspec

from tock_server.store.formats import FORMAT, archive_game, is_unfinished, pack
from tock_server.tables.state import TableState

_NEW_COLUMNS = (
    "ALTER TABLE server ADD certificate TEXT",
    "ALTER TABLE tables ADD unfinished INTEGER NOT NULL DEFAULT 1",
    "CREATE INDEX unfinished_tables ON tables (unfinished) WHERE unfinished = 1",
    "ALTER TABLE finished RENAME heading TO archive",
)

log = logging.getLogger(__name__)


def format_of(store: sqlite3.Connection) -> int:
    return int(store.execute("PRAGMA user_version").fetchall()[0][0])


def migrate(store: sqlite3.Connection) -> None:
    if format_of(store) < FORMAT:
        log.info("Bringing the store to format %d. A thousand games take some seconds.", FORMAT)
        # Some builds would write zeros over all that is deleted, and so need as much room again.
        store.execute("PRAGMA secure_delete = FAST")
        with store:
            store.execute("BEGIN IMMEDIATE")
            _from_format_1(store)
            store.execute(f"PRAGMA user_version = {FORMAT}")
    _give_back_room(store)


def _from_format_1(store: sqlite3.Connection) -> None:
    for statement in _NEW_COLUMNS:
        store.execute(statement)
    tables = store.execute("SELECT rowid, checksum, CAST(state AS BLOB) FROM tables")
    for row, checksum, old in tables.fetchall():
        # A damaged table is left as it is, and named at each start.
        with suppress(msgspec.DecodeError, KeyError):
            if zlib.crc32(old) == checksum:
                state = _table_from_format_1(old)
                store.execute(
                    "UPDATE tables SET checksum = ?, state = ?, unfinished = ? WHERE rowid = ?",
                    (zlib.crc32(new := pack(state)), new, is_unfinished(state), row),
                )
    for game, heading in store.execute(
        "SELECT game, CAST(archive AS BLOB) FROM finished"
    ).fetchall():
        archive_game(store, game, heading)


def _table_from_format_1(packed: bytes) -> TableState:
    fields = msgspec.msgpack.decode(packed, type=dict[str, Any])
    fields["settings"] = {"hints": fields["hints"]}
    return msgspec.convert(fields, TableState)


def _give_back_room(store: sqlite3.Connection) -> None:
    """Asked at each start, since the last try may have been killed or have found the disk full."""
    [(free, pages)] = store.execute("SELECT * FROM pragma_freelist_count, pragma_page_count")
    if free > pages / 2:
        with suppress(sqlite3.OperationalError):
            store.execute("VACUUM")
        with suppress(sqlite3.OperationalError):
            store.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
