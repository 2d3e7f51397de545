"""`tock-server serve` as a real process, over real sockets."""

import json
import re
import select
import signal
import socket
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from tests.support.guests import asked, play
from tock_protocol.programs.orders import Orders

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and signals")

CHILD = [sys.executable, "-m", "tock_server", "child"]


def command(data, *flags):
    serve = [sys.executable, "-m", "tock_server", "serve", "--bind", "127.0.0.1", "--port", "0"]
    return [*serve, "--data", data, *flags]


def play_to_the_end(guests, dice):
    """As the simplest of clients would: each prompt is answered once, and nothing else is sent."""
    answered = set()
    while guests[0].view["state"] == "playing":
        ready, _, _ = select.select([guest.socket for guest in guests], [], [], 30)
        assert ready
        for guest in guests:
            if guest.socket in ready:
                guest.read()
            if guest.prompt and guest.prompt["id"] not in answered:
                answered.add(guest.prompt["id"])
                guest.send("act", **guest.answer(dice))
    assert all(message["type"] != "error" for guest in guests for message in guest.messages)


def test_whole_games_and_their_logs_hold_no_card_token_or_password(remote):
    room = remote("--seed", "1")
    tables = [
        room.game(4, password="sésame"),
        room.game(1, "greedy", rules={"preset": "pioche", "players": 3}),
    ]
    assert (
        room.guest().refused("join", table=tables[0][0].table, password="guess") == "bad_password"
    )
    for guests in tables:
        guests[0].ok("pause", paused=True)
        guests[0].send("pause", paused=False)
        play_to_the_end(guests, Random(1))
        room.settle()
        view = guests[0].view
        assert view["winners"]
        for seat, pawns in zip("abcd", view["position"].split("/"), strict=True):
            if seat in view["winners"]:
                assert pawns == f"{seat}h1,{seat}h2,{seat}h3,{seat}h4"
        assert f"> {view['position']}\n" in guests[-1].ok("record")["text"]
    log = room.server.log.read_text(encoding="utf-8")
    assert re.search(f"Table {tables[0][0].table}: game \\w+ won by ", log)
    assert not re.search(r"\b([2-9AJQK]|10)[SHDC]\b|sésame|guess|scrypt|[0-9a-f]{32}", log)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_signal_stops_it_cleanly(remote, name):
    room = remote()
    guests = [*room.game(), room.stranger()]
    guests[-1].ask("ping")
    room.server.process.send_signal(getattr(signal, name))
    assert room.server.process.wait() == 0
    assert {guest.read_to_the_end() for guest in guests} == {"shutdown"}
    assert "Traceback" not in room.server.log.read_text()
    assert not (room.server.data / "tock.sqlite3-wal").exists()


def children(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return [int(child) for task in tasks for child in (task / "children").read_text().split()]


@on_linux
def test_bots_think_in_processes_that_do_not_outlive_a_killed_server(remote):
    room = remote()
    [alice] = room.game(1, "normal")
    assert alice.ok("hint")["move"].startswith("give")
    alice.read_until(lambda: alice.view["givers"] == ["a"])
    workers = children(room.server.process.pid)
    assert workers
    assert "A bot" not in room.server.log.read_text()
    # The workers share the server's output, a pipe that ends only when the last of them has.
    with Path(f"/proc/{workers[-1]}/fd/1").open("rb") as output:
        room.server.kill()
        assert select.select([output], [], [], 30)[0]
        assert output.read() == b""


def test_only_a_seed_deals_the_same_cards_twice_and_clients_are_told(remote):
    for flags, same in (((), False), (("--seed", "7"), True)):
        room = remote(*flags)
        one, other = room.game(), room.game()
        assert ([g.view["hand"] for g in one] == [g.view["hand"] for g in other]) == same
        assert one[0].view["seeded"] == ("seeded" in one[0].welcome["features"]) == same


def test_a_trace_has_every_message_but_no_token_or_password(remote, tmp_path):
    trace = tmp_path / "trace.jsonl"
    room = remote("--trace", trace)
    guests = room.game(password="sésame")
    play(guests, 5)
    alice = guests[0]
    alice.come_back()
    alice.ok("tables")
    asked(guests).ok("ping", odd={b"key": float("nan")})
    assert "traced" in alice.welcome["features"]
    room.server.stop()
    text = trace.read_text()
    lines = [json.loads(line) for line in text.splitlines()]
    sent = [line["message"] for line in lines if line["direction"] == "out"]
    assert all(update in sent for update in alice.updates)
    assert {"hello", "act"} < {line["message"]["type"] for line in lines}
    # The end of "sésame", however its accent is escaped.
    assert (alice.token in text, "same" in text) == (False, False)


def test_a_web_browser_is_told_what_this_port_speaks(remote):
    guest = remote().stranger()
    guest.send_bytes(b"POST / HTTP/1.1\r\n\r\n" + bytes(200_000))
    assert guest.read_to_the_end() == "bad_frame"
    assert "no HTTP" in guest.messages[-1]["message"]


def test_a_mistake_is_one_line(serve, tmp_path):
    running = serve()
    mistakes = {
        "Another server is using": command(running.data),
        "is in use": command(tmp_path / "other", "--port", str(running.port)),
        "No such file": command(tmp_path / "third", "--trace", tmp_path / "no" / "trace"),
    }
    started = {
        complaint: subprocess.Popen(words, stderr=subprocess.PIPE, text=True)
        for complaint, words in mistakes.items()
    }
    for complaint, process in started.items():
        [line] = process.communicate(timeout=60)[1].splitlines()
        assert (process.returncode, complaint in line) == (1, True)


@pytest.mark.parametrize("folder", ["Léa", *["L\udce9a"] * (sys.platform == "linux")], ids=ascii)
def test_a_child_finds_a_free_port_and_stops_with_its_parent(tmp_path, folder):
    log = tmp_path / f"{folder}.log"
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]

        def child(**others):
            orders = Orders(str(tmp_path / folder), str(log), "127.0.0.1", port, **others)
            return subprocess.run(CHILD, capture_output=True, input=orders.as_line())

        assert json.loads(child().stdout)["values"] == {"port": str(port)}
        ran = child(or_any_port=True)
    assert ran.returncode == 0
    assert json.loads(ran.stdout)["port"] not in (0, port)
    assert (ran.stderr, "Every game is saved" in log.read_text("utf-8")) == (b"", True)


def test_a_child_that_gets_no_orders_ends_quietly(tmp_path):
    ran = subprocess.run(CHILD, capture_output=True, input=b"", cwd=tmp_path)
    assert (ran.returncode, ran.stdout + ran.stderr, list(tmp_path.iterdir())) == (0, b"", [])
