"""Real programs that are killed, and the seats that they go back to."""

import json
import os
import re
import signal
import socket
import sqlite3
import sys
import threading
from contextlib import closing
from pathlib import Path

import filelock
import pytest

import tock_client
from tests.support.needs import require
from tests.support.programs import QUICK, run
from tock_protocol.framing import frame
from tock_protocol.messages.requests import Hello, Watch


def seat(piped, server, *guests, rules=()):
    """Léa hosts on the server, the guests join, and the first exchange begins."""
    host = piped("host", "--on", server.address, "--no-web", "--name", "Léa", *QUICK, *rules)
    host.expect("1. Start the game")
    joined = []
    for name, who in guests:
        joined.append(piped("join", server.address, "--name", name, who=who))
        host.expect(f"{name} takes seat")
    host.type("1")
    return host, *joined


def hand_of(player):
    player.expect("Give a card")
    player.type("hand")
    return player.expect("Your hand: .*")[0]


def records(tmp_path, who):
    return [path.read_text("utf-8") for path in (tmp_path / who / "records").glob("*.tock")]


@pytest.mark.parametrize("command", ["resume", "join"])
def test_a_killed_guest_gets_the_same_seat_and_cards_back(piped, server, command):
    _host, guest = seat(piped, server, ("Papi", "Papi"))
    hand = hand_of(guest)
    guest.kill()
    assert hand_of(piped(command, *[server.address] * (command == "join"), who="Papi")) == hand


def test_two_people_on_one_account_keep_their_own_seats(piped, server):
    _host, papi, zoe = seat(piped, server, ("Papi", "family"), ("Zoé", "family"))
    hands = hand_of(papi), hand_of(zoe)
    papi.kill()
    papi = piped("resume", who="family")
    papi.expect("1. Back to .* as Papi")  # the name last used is Zoé's, so it asks
    papi.type("1")
    assert hand_of(papi) == hands[0]
    papi.kill()
    zoe.kill()
    zoe = piped("join", server.address, "--name", "Zoé", who="family")
    assert hand_of(zoe) == hands[1]
    zoe.kill()
    either = piped("resume", who="family")
    either.expect("Which game")
    assert {either.expect("Back to .* as (.*)")[1] for _ in hands} == {"Papi", "Zoé"}


def test_a_newcomer_on_the_same_account_is_not_put_in_a_free_seat_unasked(piped, server):
    host = piped("host", "--on", server.address, "--no-web", "--name", "Léa")
    host.expect("1. Start the game")
    papi = piped("join", server.address, "--name", "Papi", who="family")
    papi.expect("Waiting for Léa")
    papi.kill()
    assert piped("learn", "--name", "Zoé", who="family").expect("Learn to play")
    zoe = piped("join", server.address, who="family")
    zoe.type(zoe.expect(r"(\d)\. Join Léa's table")[1])
    host.expect("Zoé takes seat C")


async def test_a_piped_guest_plays_one_game_and_can_resume_the_next(piped, server):
    async with tock_client.connect("127.0.0.1", server.port, name="Léa") as owner:
        await owner.join(await owner.create({"players": 2}))
        guest = piped("join", server.address, "--name", "Papi", who="Papi")
        guest.answer_everything()
        guest.expect("Waiting for Léa")
        await owner.start()
        async for prompt in owner.prompts():
            await owner.act(prompt, prompt.moves[0].move)
        await owner.start()
        assert guest.finish() == 0
        assert guest.said[-1].endswith(" wins!")
        back = piped("resume", who="Papi")
        back.expect("Answer with a number")


def test_a_finished_table_does_not_hide_an_open_one(piped, server):
    host, guest = seat(piped, server, ("Papi", "Papi"), rules=("--players", "2"))
    with socket.create_connection(("127.0.0.1", server.port)) as lingering:
        [table] = json.loads(run("list", server.address, "--json").stdout)
        lingering.sendall(frame(Hello(1, "Zoé", id=1)) + frame(Watch(table["table"], id=2)))
        for player in (host, guest):
            player.answer_everything()
        assert guest.finish() == 0
        other = piped("host", "--on", server.address, "--no-web", "--name", "Hugo", who="Hugo")
        other.expect("1. Start the game")
        piped("join", server.address, who="Papi")
        other.expect("Papi takes seat")


def test_six_in_teams_of_three_play_through_a_server_crash(piped, server, tmp_path):
    host, guest = seat(
        piped, server, ("Papi", "Papi"), rules=("--players", "6", "--team-size", "3")
    )
    for player in (host, guest):
        player.answer_everything()
    guest.expect("Deal 3")
    server.kill()
    guest.expect("Looking for")
    server.start()
    guest.expect("You are back")
    assert (host.finish(), guest.finish()) == (0, 0)
    assert host.said[-1] == guest.said[-1]
    [hosts], [guests] = records(tmp_path, "Léa"), records(tmp_path, "Papi")
    assert "you: b" in guests
    assert hosts.splitlines()[15:-1] == guests.splitlines()[15:-1]


def test_a_player_who_was_away_at_the_end_gets_the_record(piped, serve, tmp_path):
    host, guest = seat(piped, serve("--grace", "0"), ("Papi", "Papi"))
    guest.expect("Give a card")
    guest.kill()
    host.answer_everything()
    host.expect(r"Papi \(bot\) .*")
    assert host.finish() == 0
    back = piped("resume", who="Papi")
    assert back.finish() == 0
    assert back.said[-1] == host.said[-1]
    assert len(records(tmp_path, "Papi")) == 1


def test_the_moves_missed_are_told_on_returning(piped, serve):
    server = serve("--grace", "0")
    host, guest = seat(piped, server, ("Papi", "Papi"), rules=("--option", "fast-start"))
    guest.expect("Give a card")
    guest.kill()
    host.type(*["1"] * 4)
    missed = host.expect(r"Papi \(bot\) .*")[0]
    back = piped("resume", who="Papi")
    back.expect(r"You missed \d+ moves?")
    back.expect(re.escape(missed))


def test_ones_own_server_dies_with_its_player_and_each_game_is_kept(piped, tmp_path):
    hands = set()
    for number in (1, 2):
        player = piped("play", *QUICK)
        hands.add(hand_of(player))
        player.kill()
        with filelock.FileLock(tmp_path / "Léa" / "servers" / f"solo-{number}" / "lock", 60):
            pass
    player = piped("resume")
    player.expect("Which game")
    player.type("1")
    assert {hand_of(player), hand_of(piped("resume"))} == hands


def test_ones_own_server_is_started_again_if_it_is_killed(piped, tmp_path):
    player = piped("play", *QUICK)
    hand, pid = hand_of(player), player.process.pid
    require(sys.platform == "linux", "finding a child needs Linux")
    children = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
    os.kill(int("".join(children)), signal.SIGKILL)
    player.expect("You are back")
    player.type("hand")
    assert player.expect("Your hand: .*")[0] == hand
    log = (tmp_path / "Léa" / "servers" / "solo-1" / "server.log").read_text("utf-8")
    assert "opened as" in log  # by the server that was killed


def test_a_server_that_cannot_load_leaves_the_cause_in_its_log(tmp_path):
    (tmp_path / "trio_parallel.py").write_text("raise ImportError('half installed')")
    ran = run("play", home=tmp_path, PYTHONPATH=str(tmp_path))
    log = tmp_path / "servers" / "solo-1" / "server.log"
    assert ran.stderr == f"tock: The server could not start. Its log is {log}.\n"
    assert "half installed" in log.read_text("utf-8")


def test_tokens_are_readable_by_their_owner_alone(piped, server, tmp_path):
    seat(piped, server)[0].expect("Give a card")
    [ticket] = (tmp_path / "Léa" / "seats").glob("*.json")
    assert json.loads(ticket.read_bytes())["token"]
    assert sys.platform == "win32" or not ticket.stat().st_mode & 0o077


def test_another_program_on_the_port_is_named_as_such():
    with socket.create_server(("127.0.0.1", 0)) as listener:

        def answer():
            for _attempt in ("with TLS", "without"):
                with listener.accept()[0] as peer:
                    peer.recv(4096)
                    peer.sendall(b"HTTP/1.1 400 \x1b[2J\r\n\r\n")

        threading.Thread(target=answer, daemon=True).start()
        joined = run("join", f"127.0.0.1:{listener.getsockname()[1]}")
    assert joined.returncode == 1
    assert "is not a Tock server" in joined.stderr
    assert "\x1b" not in joined.stdout + joined.stderr


def test_a_damaged_table_is_named_and_its_seat_outlasts_a_restore(piped, server):
    def shift_checksums(by):
        server.kill()
        with closing(sqlite3.connect(server.data / "tock.sqlite3")) as store, store:
            store.execute("UPDATE tables SET checksum = checksum + ?", (by,))
        server.start()

    [player] = seat(piped, server)
    hand = hand_of(player)
    shift_checksums(1)
    player.expect("copy of your game is damaged")
    assert player.finish() == 1
    again = piped("resume")
    again.expect("copy of your game is damaged")
    again.finish()
    shift_checksums(-1)
    assert hand_of(piped("resume")) == hand


def test_a_new_game_keeps_out_of_the_folder_of_a_damaged_seat(tock_home):
    run("play", *QUICK)
    [ticket] = (tock_home / "seats").glob("*.json")
    ticket.write_text("{")
    run("play", *QUICK)
    assert {path.stem for path in (tock_home / "servers").iterdir()} == {"solo-1", "solo-2"}


def test_ones_own_damaged_game_names_its_folder_and_can_be_forgotten(terminal, tock_home):
    run("play", *QUICK)
    with closing(sqlite3.connect(tock_home / "servers/solo-1/tock.sqlite3")) as store, store:
        store.execute("UPDATE tables SET checksum = checksum + 1")
    assert "solo-1 from a backup" in run("resume").stderr
    tock = terminal("resume", home=tock_home)
    tock.click_on("Forget this game")
    assert tock.finish() == 0
    assert "no unfinished game" in run("resume").stderr
