"""A full or read-only disk refuses the move, and play goes on once it is mended."""

import logging
import sqlite3
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from tests.support.club import BOT_DELAY, GRACE
from tests.support.disks import on_a_read_only_disk, on_a_small_disk
from tests.support.guests import asked, play
from tock_server import limits
from tock_server.tables.turns import RETRY_SECONDS


def test_a_move_is_refused_and_can_be_made_later(club, caplog):
    caplog.set_level(logging.INFO)
    guests, dice = club.game(), Random(1)
    for _ in range(30):
        guest = asked(guests)
        with club.read_only_disk():
            assert guest.refused("act", **guest.answer(dice)) == "storage"
            assert "readonly" in guest.ask("act", **guest.answer(dice))["message"]
        guest.play(dice)
        game = club.state(guest).snapshot
        assert len(game.stock) + len(game.discards) + sum(map(len, game.hands.values())) in (
            range(50, 53) if game.givers else [52]
        )
    assert caplog.text.count("cannot be written") == caplog.text.count("written again") == 30


def test_a_refused_move_leaves_no_trace(clubs):
    def played(stumbling):
        club = clubs()
        guests = club.game(rules={"options": ["fast-start"]})
        for _ in range(30):
            if stumbling:
                with club.read_only_disk():
                    asked(guests).ask("act", **asked(guests).answer(Random(1)))
            asked(guests).play()
        return [guest.updates for guest in guests]

    assert played(stumbling=True) == played(stumbling=False)


def test_every_other_change_is_refused_too(club, monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 2)
    (alice, bruno), zoe = club.lobby(2), club.guest()
    with club.read_only_disk():
        for kind in ("create", "join", "watch"):
            assert zoe.refused(kind, table=alice.table) == "storage"
        for kind in ("add_bot", "remove", "configure", "start", "rename", "close", "leave"):
            fields = {"seat": "b"} if kind == "remove" else {"name": "Alix"}
            assert alice.refused(kind, **fields) == "storage"
    assert bruno.connected
    zoe.ok("create")
    alice.ok("start")


def test_a_commit_that_fails_half_way_writes_nothing(club):
    (alice, *_), (other, *_) = club.game(), club.game()
    club.sql("CREATE TEMP TRIGGER t BEFORE INSERT ON history BEGIN SELECT RAISE(FAIL, 'full'); END")
    assert alice.refused("act", **alice.answer()) == "storage"
    club.sql("DROP TRIGGER t")
    other.play()
    club.restart(alice)
    assert alice.view["givers"] == ["a", "b", "c", "d"]


def test_every_change_of_a_failed_commit_is_refused(club):
    guests = [club.game()[0] for _ in range(3)]
    with club.read_only_disk(), club.writes.shut():
        sent = {guest: guest.send("act", **guest.answer()) for guest in guests}
    assert [guest.reply_to(one)["code"] for guest, one in sent.items()] == ["storage"] * 3


def test_a_failure_that_is_not_the_disks_does_not_stop_the_server(club, monkeypatch):
    def save(changes):
        raise MemoryError("KH")

    alice, *_ = club.game()
    with monkeypatch.context() as patch:
        patch.setattr(club.database, "save", save)
        assert alice.ask("act", **alice.answer())["values"] == {"cause": "MemoryError"}
    alice.play()


def test_a_bot_says_that_it_is_stalled_and_tries_again(club):
    alice, *_ = club.game(3)
    with club.read_only_disk():
        club.wait(BOT_DELAY)
        assert (alice.events, "d" in alice.view["givers"]) == (["stall"], True)
    club.wait(RETRY_SECONDS)
    assert "d" not in alice.view["givers"]


def test_comings_and_goings_are_still_told(club):
    alice, bruno, *_ = club.game()
    with club.read_only_disk():
        bruno.drop()
        assert alice.events == ["away"]
        club.wait(GRACE)
        assert alice.sees("b")["bot"]
        assert bruno.come_back()["seat"] == "b"
        assert alice.events == ["back"]


@pytest.mark.parametrize("query", ["whereabouts", "table"])
def test_a_hello_that_cannot_read_the_store_can_be_said_again(club, monkeypatch, query):
    def fail(_):
        raise sqlite3.OperationalError("disk I/O error")

    [alice] = club.game(1)
    club.restart()
    club.wait(limits.EMPTY_TABLE_SECONDS)
    alice.connect()
    with monkeypatch.context() as patch:
        patch.setattr(club.database, query, fail)
        assert alice.refused("hello", protocol=1, name="Alice", token=alice.token) == "storage"
    assert alice.hello()["seat"] == "a"


def play_until_refused(guests):
    for _ in range(100):
        guest = asked(guests)
        reply = guest.ask("act", **(act := guest.answer()))
        if reply["type"] == "error":
            assert (reply["code"], guest.prompt["id"]) == ("storage", act["prompt"])
            return reply["message"]
    raise AssertionError("the disk never failed")


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_real_disk_that_takes_no_writes(remote):
    import resource

    room = remote()
    guests, pid = room.game(), room.server.process.pid
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    assert "cannot save" in play_until_refused(guests)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
    play(guests, 5)
    before = [(guest.view["hand"], guest.prompt) for guest in guests]
    room.server.kill()
    room.server.start()
    for guest in guests:
        guest.come_back()
    assert [(guest.view["hand"], guest.prompt) for guest in guests] == before


def test_a_real_disk_that_fills_up(remote, tmp_path):
    data = tmp_path / "small"
    room = remote("--bind", "127.0.0.1", data=data, prefix=on_a_small_disk(data, "size=2m"))
    guests = room.game()
    filler = Path(f"/proc/{room.server.process.pid}/root{data}/filler")
    with suppress(OSError):
        filler.write_bytes(bytes(2 << 20))
    assert "disk is full" in play_until_refused(guests)
    filler.unlink()
    play(guests, 5)
    assert "can be written again" in room.server.log.read_text()


def test_a_server_started_on_a_read_only_disk_says_so(tmp_path):
    data = tmp_path / "small"
    serve = [sys.executable, "-m", "tock_server", "serve", "--bind", "127.0.0.1", "--port", "0"]
    command = [*on_a_small_disk(data, "ro"), *serve, "--data", data]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
    [line] = ended.stderr.splitlines()
    assert (ended.returncode, "Read-only file system" in line) == (1, True)


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_a_backup_from_a_read_only_disk(remote, tmp_path, ending):
    room = remote()
    guests, data = room.game(), room.server.data
    play(guests, 3)
    before = [(guest.view["hand"], guest.prompt) for guest in guests]
    getattr(room.server, ending)()
    (data / "tock.sqlite3-shm").unlink(missing_ok=True)
    backup = [sys.executable, "-m", "tock_server", "backup", "--data", data, tmp_path / "copy"]
    subprocess.run([*on_a_read_only_disk(data), *backup], check=True)
    data.rename(tmp_path / "lost")
    (tmp_path / "copy").rename(data)
    room.server.start()
    for guest in guests:
        guest.come_back()
    assert [(guest.view["hand"], guest.prompt) for guest in guests] == before
