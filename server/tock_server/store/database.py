"""The SQLite file. Every call here blocks, so the server makes them from threads."""

import secrets
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import filelock
import msgspec

from tock_protocol.errors import TockError
from tock_protocol.messages.events import Event
from tock_protocol.record.model import Entry, Heading, Record
from tock_server.store.model import Change, TableState

FORMAT = 1
FILE_NAME = "tock.sqlite3"

# Time for a server that is on its way out to let go of the folder.
_LOCK_SECONDS = 1.5
_SIGNS_OF_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)

_SCHEMA = f"""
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

_FORGET_UNFINISHED = (
    "DELETE FROM history WHERE game = ? AND game NOT IN (SELECT game FROM finished)"
)

_pack = msgspec.msgpack.encode
_read_state = msgspec.msgpack.Decoder(TableState).decode
_read_entries = msgspec.msgpack.Decoder(list[Entry]).decode
_read_events = msgspec.msgpack.Decoder(list[Event]).decode


class StoreError(TockError):
    """The store cannot be opened, and has been left as it was."""


class DamagedTable(Exception):
    """One table's bytes are not those that were written."""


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
                    run("UPDATE players SET table_id = NULL WHERE id = ?", (player,))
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

    def table_ids(self) -> list[str]:
        return [table for (table,) in self._reader.execute("SELECT id FROM tables ORDER BY rowid")]

    def table(self, table: str) -> TableState | None:
        query = "SELECT checksum, CAST(state AS BLOB) FROM tables WHERE id = ?"
        for checksum, packed in self._reader.execute(query, (table,)).fetchall():
            if zlib.crc32(packed) != checksum:
                raise DamagedTable
            return _read_state(packed)
        return None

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


@contextmanager
def open_database(folder: Path) -> Iterator[Database]:
    """Lock the folder, and open its store or make one."""
    path = folder / FILE_NAME
    with ExitStack() as stack:
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            stack.enter_context(filelock.FileLock(folder / "lock", _LOCK_SECONDS, 0o600))
            if not path.exists():
                _create(path)
            _inspect(path)
            writer, reader = (
                stack.enter_context(closing(sqlite3.connect(path, check_same_thread=False)))
                for _ in range(2)
            )
            writer.execute("PRAGMA synchronous = FULL")
            database = Database(writer, reader)
        except filelock.Timeout:
            raise StoreError(
                "Another server is using {folder}. Stop it, or give this one another folder "
                "with --data.",
                folder=folder,
            ) from None
        except (OSError, sqlite3.Error) as error:
            raise StoreError(
                "Games cannot be kept in {folder}: {cause}", folder=folder, cause=error
            ) from None
        yield database


def back_up(folder: Path, into: Path) -> None:
    source, copy = folder / FILE_NAME, into / FILE_NAME
    if not source.is_file():
        raise StoreError(
            "There is no store in {folder}. Name its folder with --data.", folder=folder
        )
    if copy.exists():
        raise StoreError("{folder} already holds a store. Choose a new folder.", folder=into)
    _inspect(source)
    into.mkdir(0o700, parents=True, exist_ok=True)
    try:
        with _drafting(copy) as draft, closing(_read_only(source)) as live:
            live.backup(draft)
    except sqlite3.Error as error:
        raise StoreError(
            "Games cannot be kept in {folder}: {cause}", folder=into, cause=error
        ) from None


def _create(path: Path) -> None:
    with _drafting(path) as draft, draft:
        draft.executescript(_SCHEMA)
        draft.execute("INSERT INTO server VALUES (?)", (secrets.token_hex(8),))


@contextmanager
def _drafting(path: Path) -> Iterator[sqlite3.Connection]:
    """A new database that takes its name only once it is whole."""
    draft = path.with_suffix(".new")
    for leftover in path.parent.glob(f"{draft.name}*"):
        leftover.unlink()
    draft.touch(0o600)
    with closing(sqlite3.connect(draft)) as connection:
        yield connection
    draft.replace(path)


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


def _inspect(path: Path) -> None:
    """Refuse a store that is damaged or too new, without writing a byte of it."""
    try:
        with closing(_read_only(path)) as store:
            [(version,)] = store.execute("PRAGMA user_version")
            if version > FORMAT:
                raise StoreError(
                    "{path} has format {found}, from a later version of Tock. It has been left "
                    "untouched. Upgrade Tock to open it.",
                    path=path,
                    found=version,
                )
            [(verdict,)] = store.execute("PRAGMA quick_check(1)")
            if verdict == "ok" and store.execute("SELECT id FROM server").fetchall():
                return
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in _SIGNS_OF_DAMAGE:
            raise
    raise StoreError(
        "{path} is damaged, and has been left untouched. Restore a backup, or move its folder "
        "away to start afresh.",
        path=path,
    )
