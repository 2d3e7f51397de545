"""The full screen, driven by keys and clicks through the real program."""

import json
import re
import signal
from random import Random

import pytest

from tests.support.needs import require
from tests.support.programs import QUICK
from tock_protocol.record.reading import read_record

resource = pytest.importorskip("resource", reason="pseudo-terminals need POSIX")

CENTRE_AND_PUSH = """
players = 8
options = ["fast-start", "discard-one"]
cards = {A = ["centre"], 2 = ["7"], 3 = ["push 5"], 9 = ["35", "start"], 10 = ["1", "2", "3", "30"]}
"""
ASKED = r"YOUR TURN|EXCHANGE"


def lesson(terminal, number, *flags, **others):
    tock = terminal("learn", "--name", "Léa", *flags, **others)
    tock.expect("Learn to play|Apprendre")
    tock.press(*["down"] * (number - 1), "enter")
    tock.expect(f"{ASKED}|VOUS")
    return tock


def play_to_the_end(tock, dice):
    """Any keys that the last line offers, waiting for the screen to answer each."""
    while True:
        tock.wait_until(lambda: re.search(f"{ASKED}|Play again", tock.footer))
        footer, keys = tock.footer, ["enter"]
        if "Play again" in footer:
            return
        if "all the same" in footer:
            pass  # any other key withdraws the question, and every move may be harmful
        elif "cannot be played" in footer:
            keys = ["right"]
        elif "digit" in footer:
            keys = [dice.choice(["down", "left", "3"]), "left", "enter"]
        elif re.search(r" 1 of \d", footer) and dice.random() < 0.5:
            keys = ["down", "enter"]
        before = tock.text
        tock.press(*keys)
        tock.wait_until(lambda: tock.text != before)  # noqa: B023


def kinds_played(trace):
    messages = [json.loads(line)["message"] for line in trace.read_text().splitlines()]
    events = [event for message in messages for event in message.get("events", ())]
    mine = [event for event in events if event.get("seat") == "a"]
    parts = [event["parts"] for event in mine if event["type"] == "play"]
    return (
        {event["type"] for event in mine}
        | {part["kind"] for move in parts for part in move}
        | {"split" for move in parts if len(move) > 1}
        | {"capture" for move in parts for part in move if part["victims"]}
    )


@pytest.mark.parametrize(
    ("rules", "wanted"),
    [
        ("", "give fold start forward backward swap split capture"),
        (CENTRE_AND_PUSH, "push centre leave discard"),
    ],
    ids=["confrerie", "house rules for eight"],
)
def test_whole_games_by_keys_with_every_kind_of_move(serve, terminal, tmp_path, rules, wanted):
    server = serve("--seed", "1", "--trace", trace := tmp_path / "trace")
    (tmp_path / "Léa").mkdir()
    (tmp_path / "Léa" / "settings.json").write_text('{"animate": false}')
    (file := tmp_path / "rules.toml").write_text(rules)
    tock = terminal(
        "host", "--no-web", "--on", server.address, "--name", "Léa", *QUICK, "--rules", file
    )
    tock.expect("► Start the game")
    tock.expect("fixed seed")
    dice = Random(1)
    for _game in range(5):
        tock.press("enter")
        tock.expect(ASKED)
        play_to_the_end(tock, dice)
        if kinds_played(trace) >= set(wanted.split()):
            break
    assert kinds_played(trace) >= set(wanted.split())
    assert b"\x07" in re.sub(rb"\x1b\]2;[^\x07]*\x07", b"", tock.output)
    assert b"\x1b]2;Your turn" in tock.output

    tock.expect(r"win!")
    tock.click_on("Story")
    tock.expect(r"Starting cards +Expected")
    tock.press("enter")
    tock.click_on("Replay")
    tock.expect(r"\n 1 of \d+")
    tock.press("end")
    tock.expect(r"(\d+) of \1 .* win!")
    tock.press("esc")
    tock.click_on("Change teams")
    tock.expect("Start the game")
    for record in (tmp_path / "Léa" / "records").iterdir():
        assert read_record(record.read_bytes()).heading.you == "a"


def test_a_seven_is_built_taken_back_and_built_again(terminal):
    tock = lesson(terminal, 5)
    tock.press("enter", "2")
    tock.expect(r"► your front pawn, by 2 +5 steps left")
    tock.press("enter")
    tock.expect(r"2 \+ ► your back pawn, by 5 +no step left")
    tock.press("esc")
    tock.expect(r"7♥ ► your front pawn, by 2 +5 steps left")
    tock.press("down", "3", "enter")
    tock.expect(r"3 \+ ► your front pawn, by 4 +no step left\n Takes Hugo")
    tock.press("enter")
    tock.expect("Well done")


def test_a_wrong_move_is_explained_and_tried_again(terminal):
    tock = lesson(terminal, 2)
    tock.press("enter")
    tock.expect("Not quite")
    tock.press("h")
    tock.expect("Hint")
    tock.press("enter")
    tock.expect("Well done")


def test_the_mouse_picks_a_card_and_plays_its_landing(terminal):
    tock = lesson(terminal, 2)
    tock.click_on("5 ♠")
    tock.click_on("×B×")
    tock.expect("Well done")


def test_the_mouse_builds_a_seven(terminal):
    tock = lesson(terminal, 5)
    for _ in range(2):
        tock.click(23, 8)  # c7
    tock.click_on("×B×")
    tock.expect("Well done")


def test_keys_typed_before_the_first_turn_play_nothing(serve, terminal):
    tock = terminal("host", "--no-web", "--on", serve().address, *QUICK)
    tock.expect("► Start the game")
    tock.press("enter", "enter")
    tock.expect("EXCHANGE")
    tock.press("l")
    tock.expect("Cards in hand")
    tock.press("enter")
    tock.expect("EXCHANGE")


def test_a_full_disk_is_told_and_stops_no_game(terminal, tmp_path):
    require(hasattr(resource, "prlimit"), "limiting a running program needs Linux")
    tock = terminal("play", *QUICK)
    tock.expect("EXCHANGE")
    resource.prlimit(tock.process.pid, resource.RLIMIT_FSIZE, (0, 0))
    tock.press("esc")
    tock.click_on("Settings")
    tock.click_on("Sound on my turn")
    tock.expect(r"It\s+cannot\s+be\s+saved")
    tock.press("esc")
    tock.expect("EXCHANGE")
    assert not list(tmp_path.rglob("*.new"))


def test_ctrl_c_at_a_plain_password_leaves_the_echo_on(serve, terminal):
    tock = terminal("host", "--no-web", "--on", serve().address, "--password", "--plain")
    tock.expect("A password")
    while tock.echoes():
        assert tock.process.poll() is None
    tock.press("ctrl-c")
    assert tock.finish() == 0
    assert tock.echoes()


def test_counting_help_and_log(terminal):
    tock = lesson(terminal, 2)
    tock.press("tab")
    tock.expect(r"Counting from your pawn.\n Pawns at: 5")
    tock.press("down")
    tock.expect("Counting from Papi's pawn")
    tock.press("tab", "?")
    tock.expect("Pick a card")
    tock.press("end")
    tock.expect("The cards at this table")
    tock.press("enter", "l")
    tock.expect("Laid down since the shuffle")


def test_french_ranks_are_keys(terminal):
    tock = lesson(terminal, 7, "--lang", "fr")
    tock.press("d")
    tock.expect("D♥ ►")


def test_ascii_and_no_colour(terminal):
    tock = lesson(terminal, 7, "--ascii", NO_COLOR="1")
    tock.press("q")
    tock.expect(r"(?s)xDx.*xBx.*Takes Papi")
    assert tock.output.isascii()
    assert not re.search(rb"\x1b\[[0-9;]*[34]8;", tock.output)
    assert tock.screen.buffer[18][23].reverse  # the pawn on b1


def test_a_resize_is_followed(terminal):
    tock = lesson(terminal, 1)
    tock.resize(60, 20)
    tock.expect(r"(?s)60×20.*80×24.*--plain")
    tock.resize(150, 45)
    tock.expect("─" * 30)


@pytest.mark.parametrize("way", ["ctrl-c", "menu", "SIGTERM", "SIGHUP", "SIGINT"])
def test_the_terminal_is_restored_on_every_way_out(terminal, way):
    tock = terminal("play", *QUICK)
    tock.expect("EXCHANGE")
    if way == "ctrl-c":
        tock.press("ctrl-c")
        tock.expect("► Stay")
        tock.press("down", "enter")
    elif way == "menu":
        tock.press("esc")
        tock.click_on("Quit")
    else:
        tock.process.send_signal(getattr(signal, way))
    assert tock.finish() == 0
    assert tock.is_restored()


def test_the_lobby_pause_and_a_seat_for_a_newcomer(serve, terminal):
    address = serve().address
    host = terminal("host", "--no-web", "--on", address, "--name", "Léa", "--password", *QUICK)
    host.expect("A password")
    host.press("sésame", "enter")
    host.expect("► Start the game")
    guest = terminal("join", address, "--name", "Papi", who="Papi")
    guest.expect("password")
    guest.press("wrong", "enter")
    guest.expect("That is not this table's password")
    guest.press("sésame", "enter")
    guest.click_on("Change my seat")
    guest.expect("Which seat")
    guest.press("enter")
    host.expect(r"C +Papi +team 1")
    host.click_on("Seats and teams")
    host.click_on("Youngest")
    host.expect("Who is the youngest")
    host.press("down", "enter")
    host.click_on("Done")
    host.click_on("Start the game")
    guest.expect(r"(?s)Papi \(you\).*dealer.*Give a card to Léa")
    assert "sésame".encode() not in host.output + guest.output

    guest.press("esc")
    guest.click_on("Pause")
    host.expect("The game is paused")
    newcomer = terminal("join", address, "--name", "Zoé", "--watch", who="Zoé")
    newcomer.expect("password")
    newcomer.press("sésame", "enter")
    newcomer.expect("The game is paused")
    assert "←→ card" not in newcomer.footer
    host.expect("Zoé is watching")
    host.press("esc")
    host.click_on("Seats")
    host.click_on("Give a seat to Zoé")
    host.expect("►.*Bot 1")
    host.press("enter")
    newcomer.expect(r"(?s)Zoé \(you\).*←→ card")
    host.expect("The game is paused")
    host.press("esc")
    host.click_on("Seats")
    host.click_on("Remove a player")
    host.expect("Who leaves")
    host.click_on("Papi")
    host.expect("► No")
    host.click_on("Yes")
    assert guest.finish() == 1
    assert guest.is_restored()
    assert "removed you" in guest.text
