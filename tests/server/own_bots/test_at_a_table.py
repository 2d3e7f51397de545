"""A club's server offers a bot by name, and its faults cost one move each."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.support.needs import require

# Its first four decisions go wrong, each in its own way. The count is kept across workers.
UNRULY = """
import os, pathlib, time

def choose(sight):
    calls = pathlib.Path(__file__).with_name("calls")
    with calls.open("a") as file:
        file.write(".")
    print("thinking")
    match len(calls.read_text()):
        case 1: raise KeyError("oops")
        case 2: return "nonsense"
        case 3: os._exit(1)
        case 4: time.sleep(600)
    return sight.moves[0]
"""


@pytest.fixture
def bot(tmp_path):
    (path := tmp_path / "bot.py").write_text(UNRULY)
    return path


def play_until(guest, done):
    while not done():
        guest.play() if guest.prompt else guest.read()


def test_each_fault_costs_one_move(remote, bot):
    room = remote("--bot", f"Gaston={bot}:choose")
    [alice] = room.game(1, "Gaston", rules={"players": 2})
    assert alice.welcome["levels"] == ["random", "greedy", "easy", "normal", "hard", "Gaston"]
    assert [seat["bot"] for seat in alice.view["seats"]] == [None, "Gaston"]
    calls = bot.with_name("calls")
    play_until(alice, lambda: calls.exists() and len(calls.read_text()) > 6)
    log = room.server.log.read_text()
    assert log.count("greedy moves for it this once") == 4
    for word in ("thinking", "KeyError: 'oops'", "'nonsense'", "ended its process", "sleep(600)"):
        assert word in log
    assert str(bot.parent) not in repr(alice.messages)
    assert room.server.stop() == 0


def test_the_wire_cannot_name_a_file(club, bot):
    [alice] = club.lobby(1)
    for request in ("add_bot", "start"):
        assert alice.refused(request, level=f"{bot}:choose") == "bad_request"


def test_a_server_does_not_start_without_a_bot_that_it_is_to_offer(tmp_path):
    flags = ["--bind", "127.0.0.1", "--port", "0", "--bot", f"Gaston={tmp_path}/gone.py:choose"]
    command = [sys.executable, "-m", "tock_server", "serve", *flags]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (1, "")
    [line] = ended.stderr.splitlines()
    assert "gone.py cannot be read" in line


@pytest.mark.parametrize("fate", ["SIGSTOP", "SIGKILL"])
def test_a_stopped_or_killed_worker_does_not_spoil_the_exit(remote, fate):
    require(sys.platform != "win32", "signals need POSIX")
    room = remote()
    [alice] = room.game(1, "easy", rules={"players": 2})
    alice.play()
    alice.read_until(lambda: alice.prompt)
    for child in psutil.Process(room.server.process.pid).children():
        if "--multiprocessing-fork" in child.cmdline():
            os.kill(child.pid, getattr(signal, fate))
            break
    else:
        pytest.fail("no worker")
    assert room.server.stop() == 0
    assert "Traceback" not in room.server.log.read_text()
