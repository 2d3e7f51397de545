"""One damaged table does not stop the others. A damaged store is named and left untouched."""

import sqlite3
import zlib
from contextlib import closing

import pytest
from msgspec.structs import replace

from tock_server.store.database import FORMAT
from tock_server.store.folder import FILE_NAME, StoreError, back_up, open_database


def another_card(packed, state):
    """Still a well-formed table, so that only its checksum gives it away."""
    card = next(card for card in state.snapshot.stock if len(card) == 2 and card != "KS")
    return {"state": packed.replace(b"\xa2" + card.encode(), b"\xa2KS")}


@pytest.mark.parametrize(
    "damage",
    [
        another_card,
        lambda packed, state: {"state": packed[:100]},
        lambda packed, state: {"state": 5},
        lambda packed, state: {"state": b"\x80", "checksum": zlib.crc32(b"\x80")},
        lambda packed, state: {"id": b"\xff\x1b[2J"},
    ],
    ids=["a card changed", "cut short", "not bytes", "not a table", "its id"],
)
def test_a_damaged_table(club, caplog, damage):
    [unlucky], [lucky] = club.game(1), club.game(1)
    [(row, packed)] = club.sql("SELECT rowid, state FROM tables WHERE id = ?", (unlucky.table,))
    for column, value in damage(packed, club.state(unlucky)).items():
        club.sql(f"UPDATE tables SET {column} = ? WHERE rowid = ?", (value, row))
    club.sql("COMMIT")
    damaged = club.sql("SELECT * FROM tables WHERE rowid = ?", (row,)).fetchall()
    club.restart(unlucky, lucky)
    assert "is damaged" in caplog.text
    assert "\x1b" not in "".join(caplog.messages)
    assert (unlucky.table, list(lucky.listing())) == (None, [lucky.table])
    assert (unlucky.come_back()["damaged"], lucky.come_back()["damaged"]) == (True, False)
    lucky.play()
    unlucky.ok("create")
    assert club.sql("SELECT * FROM tables WHERE rowid = ?", (row,)).fetchall() == damaged


def test_a_table_that_reads_well_but_cannot_be_played(club, caplog):
    [unlucky], [lucky] = club.game(1), club.game(1)
    sound = club.state(unlucky)
    club.rewrite(unlucky, lambda state: replace(state, snapshot=replace(state.snapshot, hands={})))
    assert (unlucky.table, sound.id in caplog.text) == (None, True)
    assert unlucky.come_back()["damaged"]
    lucky.play()


def test_a_mended_table_does_not_take_a_player_from_their_new_one(club):
    alice, bruno = club.game(2)
    club.sql("UPDATE tables SET checksum = checksum + 1")
    club.sql("COMMIT")
    club.restart(bruno)
    new_table = bruno.ok("create")["table"]
    club.sql("UPDATE tables SET checksum = checksum - 1 WHERE id = ?", (alice.table,))
    club.sql("COMMIT")
    alice.come_back()
    alice.ok("remove", seat="b")
    assert bruno.come_back()["table"] == new_table


def test_a_damaged_history_costs_only_the_log(club):
    [alice] = club.game(1)
    club.sql("UPDATE history SET events = x'c1'")
    club.sql("COMMIT")
    assert alice.refused("log") == "storage"
    alice.play()


def contents(folder):
    """The store and its log. The `-shm` file is only an index of the log."""
    files = (folder / FILE_NAME, folder / f"{FILE_NAME}-wal")
    return [file.read_bytes() if file.exists() else b"" for file in files]


def overwrite(path, start, data):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(data)


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as store, store:
        store.execute(statement)


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda path: path.write_bytes(b"my shopping list\n" * 500), "is damaged"),
        (lambda path: path.write_bytes(b""), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "is damaged"),
        (lambda path: overwrite(path, 2 * 4096, b"\xff" * 4096), "is damaged"),
        (lambda path: run_sql(path, "DELETE FROM server"), "is damaged"),
        (lambda path: run_sql(path, "DROP TABLE server"), "is damaged"),
        (lambda path: run_sql(path, f"PRAGMA user_version = {FORMAT + 1}"), "later version"),
    ],
    ids=["text", "empty", "cut short", "a page", "no id", "another program's", "later"],
)
def test_a_store_that_cannot_be_opened(club, tmp_path, damage, complaint):
    club.game(1)
    club.crash()
    damage(path := club.folder / FILE_NAME)
    before = contents(club.folder)
    with pytest.raises(StoreError, match=complaint) as refusal, open_database(club.folder):
        pass
    assert str(path) in str(refusal.value)
    with pytest.raises(StoreError, match=complaint):
        back_up(club.folder, tmp_path / "copy")
    assert contents(club.folder) == before


def killed_with_its_log(club, folder):
    """A copy of the folder as `kill -9` leaves it, with the latest changes still in the log."""
    folder.mkdir()
    for name, content in zip(("", "-wal"), contents(club.folder), strict=True):
        (folder / f"{FILE_NAME}{name}").write_bytes(content)
    return folder


def test_the_log_of_a_later_store_is_not_written_back_into_it(club, tmp_path):
    club.sql(f"PRAGMA user_version = {FORMAT + 1}")
    before = contents(folder := killed_with_its_log(club, tmp_path / "killed"))
    with pytest.raises(StoreError, match="later version"), open_database(folder):
        pass
    assert contents(folder) == before


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
def test_a_log_whose_store_is_lost_is_kept_and_never_replayed_into_another(club, tmp_path, lose):
    club.game(1)
    folder = killed_with_its_log(club, tmp_path / "killed")
    lose(folder / FILE_NAME)
    before = contents(folder)
    with pytest.raises(StoreError, match="is damaged"), open_database(folder):
        pass
    with pytest.raises(StoreError, match="already holds"):
        back_up(club.folder, folder)
    assert contents(folder) == before
