"""The data folder: locking it, making or checking its store, and copying it."""

import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from urllib.parse import quote

import filelock

from tock_protocol.errors import TockError
from tock_server.store.database import Database
from tock_server.store.formats import FORMAT, SCHEMA
from tock_server.store.migration import format_of, migrate

FILE_NAME = "tock.sqlite3"

# Time for a server that is on its way out to let go of the folder.
LOCK_SECONDS = 1.5

# A start looks over a store of this size, such as a family's, in a few milliseconds. In a larger
# one, damage is found when it is met.
LOOKED_OVER_BYTES = 4 * 1024 * 1024

_SIGNS_OF_A_READ_ONLY_DISK = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
_SIGNS_OF_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class StoreError(TockError):
    """The store cannot be opened, and has been left as it was."""


@contextmanager
def open_database(folder: Path) -> Iterator[Database]:
    """Lock the folder, and open its store or make one."""
    path = folder / FILE_NAME
    with ExitStack() as stack:
        with _naming_failures(folder):
            folder.mkdir(0o700, parents=True, exist_ok=True)
            stack.enter_context(_lock(folder))
            if not _files_of(path):
                _create(path)
            with _naming_damage(path), closing(_read_only(path)) as store:
                is_small = path.stat().st_size <= LOOKED_OVER_BYTES
                old = format_of(store) < FORMAT
                _inspect(store, path, "quick_check" if is_small or old else None)
            for file in _files_of(path):
                with suppress(PermissionError):  # some disks have no modes
                    file.chmod(0o600)  # a restored copy may have come back readable by all
            writer, reader = (
                stack.enter_context(closing(sqlite3.connect(path, check_same_thread=False)))
                for _ in range(2)
            )
            for connection in (writer, reader):
                # Only macOS needs the second: its plain fsync leaves data in the drive's cache.
                connection.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
            # A file that cannot be written opens read-only without a word, and would stay so.
            writer.executescript("BEGIN; DELETE FROM server; ROLLBACK")
            migrate(writer)
            database = Database(writer, reader)
        yield database


def back_up(folder: Path, into: Path) -> None:
    copy = into / FILE_NAME
    with reading(folder, "quick_check") as store, _naming_failures(into):
        if _files_of(copy):
            raise StoreError("{folder} already holds a store. Choose a new folder.", folder=into)
        into.mkdir(0o700, parents=True, exist_ok=True)
        with _new_database(copy) as draft:
            store.backup(draft)


@contextmanager
def reading(folder: Path, check: str) -> Iterator[sqlite3.Connection]:
    """A store that has passed this check of SQLite's, to be read without taking its folder."""
    path = folder / FILE_NAME
    if not path.is_file():
        raise StoreError(
            "There is no store in {folder}. Name its folder with --data.", folder=folder
        )
    try:
        with _naming_damage(path), ExitStack() as stack:
            try:
                format_of(store := stack.enter_context(closing(_read_only(path))))
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF not in _SIGNS_OF_A_READ_ONLY_DISK:
                    raise
                # Even to read, SQLite must make a file beside the store.
                elsewhere = Path(stack.enter_context(TemporaryDirectory()))
                for file in _files_of(path):
                    shutil.copyfile(file, elsewhere / file.name)
                store = stack.enter_context(closing(_read_only(elsewhere / FILE_NAME)))
            _inspect(store, path, check)
            yield store
    except (OSError, sqlite3.Error) as error:
        raise StoreError("{path} cannot be read: {cause}", path=path, cause=error) from None


@contextmanager
def _naming_failures(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise StoreError(
            "Games cannot be kept in {folder}: {cause}", folder=folder, cause=error
        ) from None


def _lock(folder: Path) -> AbstractContextManager[object]:
    try:
        return filelock.FileLock(folder / "lock", mode=0o600).acquire(LOCK_SECONDS)
    except filelock.Timeout:
        raise StoreError(
            "Another server is using {folder}. Stop it, or give this one another folder "
            "with --data.",
            folder=folder,
        ) from None


def _files_of(path: Path) -> list[Path]:
    """A database and its log. SQLite would replay a stray log into any new file of that name."""
    named = [path.with_name(path.name + ending) for ending in ("", "-wal", "-shm", "-journal")]
    return [file for file in named if file.exists()]


def _create(path: Path) -> None:
    with _new_database(path) as draft, draft:
        draft.executescript(SCHEMA)
        draft.execute("INSERT INTO server (id) VALUES (?)", (secrets.token_hex(8),))


@contextmanager
def _new_database(path: Path) -> Iterator[sqlite3.Connection]:
    """A new database that takes its name only once it is whole."""
    draft = path.with_suffix(".new")
    for leftover in _files_of(draft):
        leftover.unlink()
    draft.touch(0o600)
    try:
        with closing(sqlite3.connect(draft)) as connection:
            yield connection
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)  # half a backup would keep the disk full


def _read_only(path: Path) -> sqlite3.Connection:
    if not (path.exists() and path.stat().st_size):  # SQLite would delete the log of an empty file
        raise _damaged(path)
    return sqlite3.connect(read_only_uri(path.absolute()), uri=True)


def read_only_uri(path: PurePath) -> str:
    """SQLite allows no host in a URI, so that of a Windows share must stay in the path."""
    return f"file:///{quote(os.fsencode(path.as_posix().removeprefix('/')), safe='/:')}?mode=ro"


def _inspect(store: sqlite3.Connection, path: Path, check: str | None) -> None:
    """Refuse a store that is damaged or too new, without writing a byte of it."""
    store.text_factory = bytes  # damaged text need not be UTF-8
    if (found := format_of(store)) > FORMAT:
        raise StoreError(
            "{path} has format {found}, from a later version of Tock. It has been left "
            "untouched. Upgrade Tock to open it.",
            path=path,
            found=found,
        )
    if check and store.execute(f"PRAGMA {check}(1)").fetchall() != [(b"ok",)]:
        raise _damaged(path)
    if not store.execute("SELECT id FROM server").fetchall():
        raise _damaged(path)


@contextmanager
def _naming_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in _SIGNS_OF_DAMAGE:
            raise
        raise _damaged(path) from None


def _damaged(path: Path) -> StoreError:
    return StoreError(
        "{path} is damaged, and has been left untouched. Restore a backup, or move its folder "
        "away to start afresh.",
        path=path,
    )
