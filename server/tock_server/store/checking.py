"""`tock-server check`: reading all of a store, to name whatever is damaged in it."""

import sqlite3
import ssl
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from tock_protocol.text import printable
from tock_server.store.folder import reading
from tock_server.store.formats import (
    FORMAT,
    History,
    history_of,
    read_archive,
    sound_state,
)
from tock_server.store.migration import format_of, migrate


def damage_in(folder: Path) -> list[str]:
    """A sentence for each damaged thing. Nothing is written, and a server may be running."""
    with reading(folder, "integrity_check") as store:
        if format_of(store) == FORMAT:
            return list(_damage(store))
        with closing(sqlite3.connect("")) as scratch:
            store.backup(scratch)
            migrate(scratch)
            return list(_damage(scratch))


def _damage(store: sqlite3.Connection) -> Iterator[str]:
    store.text_factory = lambda raw: printable(raw.decode(errors="replace"))
    store.execute("BEGIN")  # one moment of a running server
    [(certificate,)] = store.execute("SELECT CAST(certificate AS BLOB) FROM server")
    if certificate is not None and not _is_certificate(certificate):
        yield "The server's certificate is damaged."
    query = "SELECT id, CAST(id AS BLOB), checksum, CAST(state AS BLOB) FROM tables"
    for table, *row in store.execute(query):
        if sound_state(*row) is None:
            yield f"Table {table} is damaged."
    for (game,) in store.execute("SELECT DISTINCT game FROM history").fetchall():
        try:
            _unpack(history_of(store, game))
        except msgspec.DecodeError:
            yield f"The history of the unfinished game {game} is damaged."
    for (game,) in store.execute("SELECT game FROM finished").fetchall():
        try:
            if archive := read_archive(store, game):
                archive.heading()
                _unpack(archive.history)
        except msgspec.DecodeError:
            yield f"The finished game {game} is damaged."


def _unpack(history: History) -> None:
    history.entries()
    history.events_by_step()


def _is_certificate(pem: bytes) -> bool:
    with TemporaryDirectory() as private:
        (file := Path(private, "certificate.pem")).write_bytes(pem)
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(file)
        except ssl.SSLError:
            return False
    return True
