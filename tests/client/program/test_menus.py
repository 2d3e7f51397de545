"""The ways that only a menu leads to, and above all those that cannot be undone."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.programs import QUICK, run

RECORD = Path(__file__).parents[2] / "data" / "format-1.tock"
NO_GAME = "You have no unfinished game"


@pytest.fixture
def seated(terminal, server):
    """Léa and Papi, in the first exchange of a game on a club's server."""
    host = terminal("host", "--on", server.address, "--no-web", "--name", "Léa", *QUICK)
    host.expect("Start the game")
    guest = terminal("join", server.address, "--name", "Papi", who="Papi")
    host.expect("Papi")
    host.press("enter")
    for player in (host, guest):
        player.expect("EXCHANGE")
    return host, guest


def tables(server):
    return json.loads(run("list", server.address, "--json").stdout)


def choose_from_the_menu(player, item, question, answer):
    player.press("esc")
    player.click_on(item)
    player.expect(question)
    player.click_on(answer)


def test_giving_up_a_seat(seated, server, tmp_path):
    _host, guest = seated
    choose_from_the_menu(guest, "Give up my seat", "to a bot for good", "No")
    guest.expect("EXCHANGE")
    assert tables(server)[0]["seats"][1]["name"] == "Papi"
    choose_from_the_menu(guest, "Give up my seat", "to a bot for good", "Yes")
    assert guest.finish() == 0
    assert tables(server)[0]["seats"][1]["bot"]
    assert NO_GAME in run("resume", home=tmp_path / "Papi").stderr


def test_closing_the_table(seated, server, tmp_path):
    host, guest = seated
    choose_from_the_menu(host, "Close the table for good", "Delete this game", "Yes")
    assert (host.finish(), guest.finish()) == (0, 1)
    assert "owner has closed it" in guest.text
    assert tables(server) == []
    assert NO_GAME in run("resume", home=tmp_path / "Léa").stderr


def test_forgetting_a_game_whose_host_is_gone(seated, server, terminal, tmp_path):
    _host, guest = seated
    guest.process.kill()
    guest.process.wait()
    server.kill()
    looking = terminal("resume", who="Papi")
    looking.click_on("Forget this game")
    assert looking.finish() == 0
    assert NO_GAME in run("resume", home=tmp_path / "Papi").stderr


def test_joining_by_address_and_replaying_a_past_game(lan, terminal, serve, tmp_path):
    (records := tmp_path / "Papi" / "records").mkdir(parents=True)
    shutil.copy(RECORD, records)
    club = serve(prefix=lan.on(1))
    host = terminal("host", "--on", club.address, "--name", "Léa", prefix=lan.on(1))
    host.expect("Start the game")
    guest = terminal("--name", "Papi", who="Papi", prefix=lan.on(2))
    guest.expect("Join Léa's table")  # until then, the menu is still moving
    guest.click_on("Past games")
    guest.click_on("Léa's table, lost")
    guest.expect("Deal 1")
    for next_screen in ("Léa's table, lost", "Join Léa's table"):
        guest.press("esc")
        guest.expect(next_screen)
    guest.click_on("Join by address")
    guest.expect("The address shown")
    guest.press(f"tock join 10.77.0.1:{club.port}", "enter")
    guest.expect("Waiting for Léa")


def test_going_back_from_the_password_keeps_it(lan, terminal):
    tock = terminal("--name", "Léa", prefix=lan.on(1))
    tock.expect("None yet")
    tock.click_on("Host a table")
    for shown, keys in (("no", ["sésame", "enter"]), ("yes", ["esc"]), ("yes", ["enter"])):
        tock.click_on(f"Password: {shown}")
        tock.expect("A password, or nothing")
        tock.press(*keys)
    tock.expect("Password: no")
