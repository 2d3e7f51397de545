"""From format 1 to format 2, whatever happens on the way."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from itertools import count
from pathlib import Path

import msgspec
import pytest

from tests.support.disks import on_a_small_disk
from tock_server.store.checking import damage_in
from tock_server.store.folder import FILE_NAME, open_database
from tock_server.store.migration import format_of

KEPT = Path(__file__).parents[2] / "data" / "store-1"
GAME = json.loads((KEPT / "players.json").read_text(encoding="utf-8"))["finished"]["game"]


def dump(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as store:
        return format_of(store), list(store.iterdump())


def migrated(folder):
    with open_database(folder):
        return dump(folder)


@pytest.fixture
def old(tmp_path):
    """Makes copies of the sample."""
    numbers = count()
    return lambda: shutil.copytree(KEPT, tmp_path / f"old-{next(numbers)}")


def test_a_migrated_store_is_laid_out_as_a_new_one(old, tmp_path):
    query = (
        "SELECT s.name, c.* FROM sqlite_schema s LEFT JOIN pragma_table_info(s.name) c"
        " ORDER BY s.name, c.cid"
    )
    with open_database(old()) as one, open_database(tmp_path / "new") as other:
        assert one._reader.execute(query).fetchall() == other._reader.execute(query).fetchall()


def test_the_record_and_the_log_are_what_the_first_release_gave(old, first_release):
    code = """if True:
        import pathlib, sys, msgspec
        from tock_protocol.record.writing import write_record
        from tock_server.store.folder import open_database
        with open_database(pathlib.Path(sys.argv[1])) as database:
            print(ascii(write_record(database.record(sys.argv[2], "")).partition("\\n\\n")[2]))
            print(ascii(msgspec.json.encode(database.log(sys.argv[2], 10**6, 10**6))))
    """
    folder = old()
    before, after = (
        subprocess.check_output([python, "-c", code, folder, GAME], cwd=folder)
        for python in (first_release, sys.executable)
    )
    assert len(before) > 1000
    assert after == before


def test_checking_an_old_store_leaves_it_old(old):
    folder = old()
    assert damage_in(folder) == []
    assert dump(folder) == dump(old())


def test_a_damaged_table_is_carried_over_as_it_is(old, caplog):
    with closing(sqlite3.connect((folder := old()) / FILE_NAME)) as store, store:
        store.execute("UPDATE tables SET checksum = 0 WHERE rowid = 1")
        [(table, state)] = store.execute("SELECT id, state FROM tables WHERE rowid = 1")
    with open_database(folder) as database:
        assert database.unfinished_tables()
        assert (state,) in database._reader.execute("SELECT state FROM tables").fetchall()
    assert f"Table '{table}' is damaged" in caplog.text


KILLED_AT_A_STATEMENT = """if True:
    import itertools, os, pathlib, shutil, signal, sqlite3, sys
    from tock_server.store.folder import open_database

    def connect(*arguments, connect=sqlite3.connect, **options):
        store = connect(*arguments, **options)
        store.execute("PRAGMA cache_size = 1")  # so that unfinished work reaches the disk
        store.set_trace_callback(lambda _: next(left) or os.kill(os.getpid(), signal.SIGKILL))
        return store

    sqlite3.connect = connect
    for moment in itertools.count():
        left = itertools.count(moment, -1)
        folder = shutil.copytree(sys.argv[1], pathlib.Path(sys.argv[2], str(moment)))
        if not os.fork():
            with open_database(folder):
                os._exit(0)
        if not os.wait()[1]:
            break
"""


@pytest.mark.skipif(not hasattr(os, "fork") or not hasattr(signal, "SIGKILL"), reason="needs fork")
def test_a_kill_at_any_statement_leaves_all_of_the_old_or_all_of_the_new(old, tmp_path):
    before, after, killed = dump(old()), migrated(old()), tmp_path / "killed"
    subprocess.run([sys.executable, "-c", KILLED_AT_A_STATEMENT, KEPT, killed], check=True)
    found = set()
    for folder in killed.iterdir():
        left = dump(shutil.copytree(folder, tmp_path / "looked at" / folder.name))
        assert left in (before, after)
        assert migrated(folder) == after
        found.add(left[0])
    assert found == {1, 2}


SHORT_OF_ROOM = """if True:
    import contextlib, pathlib, shutil, sys
    from tock_server.store.folder import StoreError, open_database

    kept, disk, tried = map(pathlib.Path, sys.argv[1:])
    for room in range(0, 200_000, 8192):
        folder = shutil.copytree(kept, disk / "data")
        (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free - room))
        with contextlib.suppress(StoreError), open_database(folder):
            pass
        (disk / "filler").unlink()
        shutil.move(folder, tried / str(room))
"""


def test_a_disk_with_any_room_left_loses_nothing(old, tmp_path):
    before, after, disk = dump(old()), migrated(old()), tmp_path / "disk"
    prefix = on_a_small_disk(disk, "size=1m")
    subprocess.run(
        [*prefix, sys.executable, "-c", SHORT_OF_ROOM, KEPT, disk, tmp_path / "tried"], check=True
    )
    left = [dump(folder) for folder in (tmp_path / "tried").iterdir()]
    assert all(each in (before, after) for each in left)
    assert {found for found, _ in left} == {1, 2}


def test_a_table_keeps_its_hints_off(old):
    with closing(sqlite3.connect((folder := old()) / FILE_NAME)) as store, store:
        [(table, state)] = store.execute("SELECT id, state FROM tables WHERE rowid = 1")
        state = msgspec.msgpack.encode(msgspec.msgpack.decode(state) | {"hints": False})
        store.execute(
            "UPDATE tables SET checksum = ?, state = ? WHERE rowid = 1", (zlib.crc32(state), state)
        )
    with open_database(folder) as database:
        assert not database.table(table).settings.hints
