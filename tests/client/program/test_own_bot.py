"""A bot of one's own, from `tock`'s command line."""

import signal
from pathlib import Path

import pytest

from tests.support.club import remote  # noqa: F401
from tests.support.programs import run

# It fails once, and otherwise races home.
BOT = """
import pathlib

def choose(sight):
    print("thinking")
    if not (mark := pathlib.Path(__file__).with_name("failed")).exists():
        mark.touch()
        raise KeyError("oops")
    return max(sight.moves, key=lambda move: sum(
        pawn.progress for pawn in sight.pawns(move.after) if pawn.seat in sight.team
    ))
"""
SHORT = {"players": 2, "squares": 12, "options": ["fast-start"]}


@pytest.fixture
def bot(tmp_path):
    (path := tmp_path / "my bot.py").write_text(BOT)
    return path


def host_of(room, **fields):
    host = room.stranger("Alice")
    host.token = host.ok("hello", protocol=1, name="Alice", understands=["wider-rules"])["token"]
    host.ok("create", rules=SHORT, **fields)
    host.ok("join", seat="c", password=fields.get("password"))
    return host


def test_it_plays_a_game_at_anothers_table_as_a_program(remote, piped, bot, tmp_path):  # noqa: F811
    room = remote()
    host = host_of(room)
    guest = piped("join", room.server.address, "--bot", f"{bot}:choose")
    guest.expect("my_bot:choose sits at")
    host.read_until(lambda: host.sees("a")["name"])
    assert host.sees("a")["program"]
    host.ok("start")
    while host.view["state"] != "over":
        host.play() if host.prompt else host.read()
    assert guest.finish() == 0
    said = "\n".join(guest.said)
    assert (said.count("KeyError: 'oops'\nIt was given"), said.count("thinking") > 10) == (1, True)
    assert guest.said[-1].endswith("wins!")
    assert not list((tmp_path / "Léa").glob("se*"))


def test_ctrl_c_gives_up_its_seat(remote, piped):  # noqa: F811
    room = remote()
    host = host_of(room, password="sésame")
    guest = piped("join", room.server.address, "--bot", "greedy", "--name", "Gaston")
    guest.type("sésame")
    guest.expect("Gaston sits at")
    guest.process.send_signal(signal.SIGINT)
    assert guest.finish() == 0
    host.read_until(lambda: "leave" in host.events)


def test_a_bot_that_cannot_be_loaded_takes_no_seat(bot):
    ended = run("join", "127.0.0.1:1", "--bot", f"{bot}:chose")
    assert (ended.returncode, ended.stdout) == (1, "")
    [line] = ended.stderr.splitlines()
    assert line.endswith("has no function 'chose'. It has: choose.")


def test_a_game_against_it_tells_of_its_faults_and_is_resumed_without_it(piped, bot):
    flags = ("--players", "2", "--option", "fast-start", "--bot-delay", "0")
    player = piped("play", "--bots", f"{bot}:choose", *flags)
    player.type(*["1"] * 6)
    player.process.stdin.close()
    log = player.expect("Your bot failed once, and greedy made that move. See (.*)")[1]
    assert player.finish() == 0
    assert "KeyError: 'oops'" in Path(log).read_text("utf-8")
    bot.unlink()
    player = piped("resume")
    player.expect("The bot my_bot:choose is no longer there")
    player.answer_everything()  # the deals may make it fold for a long while
    player.expect("Bot 1 plays")


def test_a_club_is_asked_for_its_bot_by_name_and_never_for_a_file(serve, piped, bot):
    on = ("host", "--no-web", "--on", serve("--bot", f"Gaston={bot}:choose").address)
    piped(*on, "--bots", "Gaston").expect("Gaston")
    assert "easy, normal, hard, Gaston." in run(*on, "--bots", "Gastn").stderr
    assert "tock join --bot" in run(*on, "--bots", f"{bot}:choose").stderr
