"""One damaged table does not stop the others. A damaged store is named and left untouched."""

import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing

import pytest
from msgspec.structs import replace

from tock_server.store import folder as folder_module
from tock_server.store.checking import damage_in
from tock_server.store.folder import FILE_NAME, StoreError, back_up, open_database
from tock_server.store.formats import FORMAT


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
    [named] = damage_in(club.folder)
    assert named.startswith("Table ")
    assert "\x1b" not in named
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
    game = alice.view["game"]
    assert damage_in(club.folder) == [f"The history of the unfinished game {game} is damaged."]
    club.finish(alice)
    assert f"> {alice.view['position']}\n" in alice.ok("record")["text"]


def test_one_changed_bit_in_a_finished_game_is_named_when_it_is_met(club, caplog):
    [unlucky], [lucky] = club.game(1), club.game(1)
    club.finish(unlucky)
    club.finish(lucky)
    assert damage_in(club.folder) == []
    game = unlucky.view["game"]
    [(archive,)] = club.sql("SELECT archive FROM finished WHERE game = ?", (game,))
    flipped = archive[:200] + bytes([archive[200] ^ 1]) + archive[201:]
    club.sql("UPDATE finished SET archive = ? WHERE game = ?", (flipped, game))
    club.sql("COMMIT")
    assert f"game {game} is damaged" in unlucky.ask("record")["message"]
    assert "tock-server check" in caplog.text
    assert damage_in(club.folder) == [f"The finished game {game} is damaged."]
    lucky.ok("record")


def test_a_large_store_starts_unread_and_its_damage_is_found_later(club, monkeypatch):
    [unlucky], [lucky] = club.game(1), club.game(1)
    club.finish(unlucky)
    [(page,)] = club.sql("SELECT rootpage FROM sqlite_schema WHERE name = 'finished'")
    club.crash()
    overwrite(club.folder / FILE_NAME, (page - 1) * 4096, b"\xff" * 4096)
    monkeypatch.setattr(folder_module, "LOOKED_OVER_BYTES", 0)
    club.start()
    for guest in (unlucky, lucky):
        guest.come_back()
    lucky.play()
    assert "malformed" in unlucky.ask("record")["message"]
    with pytest.raises(StoreError, match=r"tock\.sqlite3 is damaged"):
        damage_in(club.folder)


def test_the_command_that_checks(server):
    command = [sys.executable, "-m", "tock_server", "check", "--data", server.data]
    assert subprocess.check_output(command, text=True) == "The store is sound.\n"
    run_sql(server.data / FILE_NAME, "UPDATE server SET certificate = substr(certificate, 99)")
    checked = subprocess.run(command, capture_output=True, text=True)
    assert (checked.returncode, checked.stdout) == (1, "The server's certificate is damaged.\n")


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
    with pytest.raises(StoreError, match=complaint):
        damage_in(club.folder)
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
