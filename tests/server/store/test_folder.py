"""The data folder: its lock, its privacy, and its backup."""

import sqlite3
import subprocess
import sys
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from tests.support.guests import play
from tock_server.store import folder
from tock_server.store.folder import FILE_NAME, StoreError, back_up, open_database, read_only_uri

has_modes = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")


def is_private(data):
    return all(path.stat().st_mode & 0o077 == 0 for path in (data, *data.iterdir()))


def test_a_second_server_on_the_folder_is_told_so(club, monkeypatch):
    monkeypatch.setattr(folder, "LOCK_SECONDS", 0)
    [alice] = club.game(1)
    with pytest.raises(StoreError, match="Another server"), open_database(club.folder):
        pass
    alice.play()


def test_a_commit_waits_for_the_disk(tmp_path):
    with open_database(tmp_path) as database:
        settings = "SELECT * FROM pragma_synchronous, pragma_fullfsync, pragma_journal_mode"
        assert database._writer.execute(settings).fetchall() == [(2, 1, "wal")]


def test_tokens_and_passwords_are_kept_hashed(club):
    guests = [
        *club.lobby(1, password="sésame, ouvre-toi"),
        *club.lobby(1, password="sésame, ouvre-toi"),
    ]
    kept = b"".join(path.read_bytes() for path in club.folder.glob(f"{FILE_NAME}*"))
    assert b"Alice" in kept
    for secret in ("sésame, ouvre-toi", *(guest.token[:16] for guest in guests)):
        assert secret.encode() not in kept
    assert len({club.state(guest).password for guest in guests}) == 2


def test_what_the_store_holds_is_no_token(club):
    club.game(1)
    [(player,)] = club.sql("SELECT id FROM players")
    assert club.stranger().refused("hello", protocol=1, name="Zoé", token=player) == "bad_token"


@has_modes
def test_only_their_owner_can_read_the_files_or_their_backup(club, tmp_path):
    club.game(1)
    back_up(club.folder, tmp_path / "copy")
    assert is_private(club.folder)
    assert is_private(tmp_path / "copy")


@has_modes
def test_a_store_copied_back_carelessly_is_made_private_again(club):
    club.crash()
    (club.folder / FILE_NAME).chmod(0o644)
    club.start()
    assert is_private(club.folder)


def test_a_first_start_that_was_killed_leaves_nothing_in_the_way(tmp_path):
    (tmp_path / "tock.new").write_text("half a store")
    with open_database(tmp_path) as database:
        assert database.unfinished_tables() == []


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="cannot be kept"), open_database(tmp_path / "file" / "x"):
        pass


def test_a_store_that_opens_read_only_is_refused_at_the_start(club, monkeypatch):
    """As SQLite opens another user's file. Modes would not show it, since root ignores them."""
    club.crash()
    connect, uri = sqlite3.connect, f"{(club.folder / FILE_NAME).as_uri()}?mode=ro"
    monkeypatch.setattr(sqlite3, "connect", lambda *_, **__: connect(uri, uri=True))
    with pytest.raises(StoreError, match="readonly"), open_database(club.folder):
        pass


def test_a_store_that_cannot_be_read_is_not_called_damaged(club, tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "_read_only", lambda path: sqlite3.connect(tmp_path / "no" / "x"))
    with pytest.raises(StoreError, match="cannot be read"):
        back_up(club.folder, tmp_path / "copy")


def test_a_backup_while_the_server_runs_and_its_restore(remote, tmp_path):
    room = remote()
    guests = room.game()
    play(guests, 6)
    at_the_backup = [(guest.view["hand"], guest.prompt) for guest in guests]
    command = [sys.executable, "-m", "tock_server", "backup", "--data", room.server.data]
    subprocess.run([*command, tmp_path / "copy"], check=True)
    assert [path.name for path in (tmp_path / "copy").iterdir()] == [FILE_NAME]
    play(guests, 3)
    room.server.kill()
    room.server.data.rename(tmp_path / "lost")
    (tmp_path / "copy").rename(room.server.data)
    room.server.start()
    for guest in guests:
        guest.come_back()
    assert [(guest.view["hand"], guest.prompt) for guest in guests] == at_the_backup
    play(guests, 3)


def test_a_backup_needs_a_store_and_overwrites_none(club, tmp_path):
    with pytest.raises(StoreError, match="no store"):
        back_up(tmp_path / "nowhere", tmp_path / "copy")
    with pytest.raises(StoreError, match="already holds"):
        back_up(club.folder, club.folder)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\home\tock.sqlite3"), "file:////nas/home/tock.sqlite3"),
        (PureWindowsPath(r"C:\Léa\tock.sqlite3"), "file:///C:/L%C3%A9a/tock.sqlite3"),
        (PurePosixPath("/a b/?#%/tock.sqlite3"), "file:///a%20b/%3F%23%25/tock.sqlite3"),
    ],
)
def test_a_path_as_sqlite_takes_it(path, uri):
    assert read_only_uri(path) == f"{uri}?mode=ro"
