"""`tock` remembers a server's certificate, and tells no secret to what has another, or none."""

import json
import sqlite3
from contextlib import closing
from functools import partial

import pytest
import trio

from tests.support.impostors import posing_as
from tests.support.programs import run

CODE = r"Code: ((?:[0-9A-F]{4} ){3}[0-9A-F]{4})"


@pytest.fixture
def seat(server, piped, tock_home):
    """The file of a seat that Léa has left in a lobby of the server."""
    lea = piped("host", "--on", server.address, "--no-web", "--name", "Léa", home=tock_home)
    assert lea.expect(CODE)[1] in server.log.read_text()
    lea.kill()
    [file] = tock_home.glob("seats/*.json")
    return json.loads(file.read_text())


@pytest.mark.parametrize("encrypts", [True, False], ids=["impostor", "downgrade"])
async def test_piped_input_never_trusts_a_change(server, seat, tock_home, encrypts):
    server.kill()
    async with posing_as(seat["server"], encrypts=encrypts, port=server.port) as impostor:
        for words in (["resume"], ["host", "--on", server.address, "--no-web"]):
            ended = await trio.to_thread.run_sync(partial(run, *words, typed="2\n" * 9))
            assert ended.returncode == 1
            assert ("now has" if encrypts else "no longer does") in ended.stderr
    [known] = tock_home.glob("certificates/*.json")
    assert ended.stderr.endswith(f"To trust it, delete {known}\n")
    assert {said["type"] for said in impostor.heard} == {"hello", "tables"}
    assert seat["token"] not in repr(impostor.heard)


def test_a_player_is_asked_and_can_trust_the_new_certificate(server, seat, terminal, tock_home):
    server.stop()
    with closing(sqlite3.connect(server.data / "tock.sqlite3")) as store, store:
        store.execute("UPDATE server SET certificate = NULL")
    server.start()
    lea = terminal("resume", home=tock_home)
    lea.expect("(?s)This server has changed.*► Stay away")
    lea.press("down", "enter")
    lea.expect("Start the game")
    lea.process.kill()
    lea.process.wait()
    assert "Start the game" in run("resume").stdout


def test_a_damaged_fingerprint_is_not_taken_for_a_first_contact(seat, tock_home):
    [known] = tock_home.glob("certificates/*.json")
    known.write_text(known.read_text().replace('"fingerprint":"', '"fingerprint":"x'))
    ended = run("resume")
    assert (ended.returncode, str(known) in ended.stderr) == (1, True)


def test_a_server_of_the_first_release_is_said_not_to_encrypt(serve, first_release, piped):
    old = serve(python=first_release)
    piped("host", "--on", old.address, "--no-web").expect("This link is not encrypted")


def test_a_host_and_a_guest_are_shown_one_code(lan, piped):
    lea = piped("host", "--no-web", prefix=lan.on(1))
    code = lea.expect(CODE)[1]
    assert piped("join", "10.77.0.1", who="Papi", prefix=lan.on(2)).expect(CODE)[1] == code
    lea.type("1")
    lea.expect("Give a card")
    lea.type("menu")
    assert lea.expect(CODE)[1] == code


def test_a_host_is_warned_of_a_table_that_cannot_be_announced(lan, piped):
    with lan.holding_udp(1, 5353):
        piped("host", "--no-web", prefix=lan.on(1)).expect("cannot be announced")
