"""A wrong request gets its error, and one bad connection never touches another."""

import socket
from random import Random

import msgpack
import pytest

from tests.support.club import BOT_DELAY
from tests.support.frames import framed, with_length
from tock_protocol.framing import MAX_CLIENT_FRAME, MAX_DEPTH
from tock_protocol.messages.requests import REQUESTS
from tock_server.game import referee

PING = {"type": "ping", "id": 99}


def nested(depth):
    return [nested(depth - 1)] if depth else 0


NO_FRAMES = {
    "HTTP": b"GET / HTTP/1.1\r\nHost: tock\r\n\r\n",
    "TLS": b"\x16\x03\x01\x02\x00\x01",
    "a line": b"\n",
    "JSON": b'{"type": "hello"}\n',
    "framed JSON": with_length(b'{"type": "hello"}'),
    "unframed msgpack": msgpack.packb(PING),
    "too long": (MAX_CLIENT_FRAME + 1).to_bytes(4, "big"),
    "empty": with_length(b""),
    "a list": framed([1]),
    "two maps": with_length(msgpack.packb(PING) * 2),
    "integer keys": framed({1: 2}),
    "bytes keys": framed({b"type": "ping"}),
    "an extension": framed(PING | {"x": msgpack.ExtType(1, b"")}),
    "a timestamp": framed(PING | {"x": msgpack.Timestamp(1)}),
    "not UTF-8": with_length(b"\x81\xa1x\xa2\xff\xfe"),
    "lengths that lie": with_length(b"\x81\xa1x" + b"\xdc\x0f\xff" * 1400),
    "too deep": framed(PING | {"x": nested(MAX_DEPTH)}),
    "too many lists": framed(PING | {"x": [[[], {}] * 20] * 25}),
    "far too deep": with_length(b"\x81\xa1x" + b"\x91" * 5000 + b"\x00"),
}


@pytest.mark.parametrize("kind", NO_FRAMES)
def test_what_is_no_frame_ends_only_its_own_connection(club, kind):
    alice, bruno = club.game(2)
    for guest in (club.stranger(), bruno):
        guest.send_bytes(NO_FRAMES[kind])
        assert guest.read_to_the_end() == "bad_frame"
    alice.play()
    assert bruno.come_back()["seat"] == "b"


def test_a_frame_may_be_as_long_and_as_deep_as_its_limits(club):
    guest, deep = club.guest(), PING | {"x": nested(MAX_DEPTH - 1)}
    padding = MAX_CLIENT_FRAME - len(msgpack.packb(deep | {"y": bytes(1000)})) + 1000
    guest.send_bytes(framed(deep | {"y": bytes(padding)}))
    assert guest.reply_to(99)["type"] == "ok"


def test_frames_may_come_in_any_pieces_and_are_answered_in_order(club):
    guest = club.guest()
    for byte in framed(PING):
        guest.send_bytes(bytes([byte]))
        club.settle()
    kinds = ["create", "ping", "nonsense", "log", "leave", "tables"]
    guest.send_bytes(b"".join(framed({"type": kind, "id": -n}) for n, kind in enumerate(kinds)))
    guest.socket.shutdown(socket.SHUT_WR)
    guest.read_to_the_end()
    assert [reply["id"] for reply in guest.messages[1:]] == [99, 0, -1, -2, -3, -4, -5]


@pytest.mark.parametrize(
    ("request_", "identity", "code"),
    [
        ({"id": 7}, 7, "bad_request"),
        ({"id": 7, "type": ["ping"]}, 7, "bad_request"),
        ({"id": 7, "type": "dance\x1b[2J"}, 7, "unknown_type"),
        ({"type": "ping"}, None, "bad_request"),
        ({"id": True, "type": "ping"}, None, "bad_request"),
        ({"id": "7", "type": "ping"}, None, "bad_request"),
        ({"id": 7, "type": "pause", "paused": 1}, 7, "bad_request"),
        ({"id": 7, "type": "act", "prompt": True, "move": "fold"}, 7, "bad_request"),
        ({"id": 7, "type": "act", "prompt": 1, "move": "x" * 2000}, 7, "bad_request"),
        ({"id": 7, "type": "join"}, 7, "bad_request"),
        ({"id": 2**64 - 1, "type": "join", "table": "x", "seat": "a\n"}, 2**64 - 1, "bad_request"),
    ],
)
def test_a_malformed_request_leaves_the_connection_open(club, request_, identity, code):
    [alice] = club.game(1)
    before = club.everything()
    alice.send_bytes(framed(request_))
    club.settle()
    reply = alice.messages.pop()
    assert (reply["id"], reply["code"], club.everything()) == (identity, code, before)
    assert reply["message"].isprintable()
    alice.play()


def test_seeded_nonsense_never_meets_a_fault(club, caplog):
    dice, [alice] = Random(1), club.game(1)
    values = [None, True, -1, 0, 2**64 - 1, float("nan"), b"a", "", "a", "{x}", "7", "fold"]
    values += ["7 a1-a8", "a18/-/-/-", "easy", [], [[]], {}, {"players": 2}, {"cards": {"7": [1]}}]
    values += [{"deal": [0, 2**64 - 1]}, {"position": "a18/-/-/-", "seat": "a"}, {b"x": 1}]
    guest = club.guest()
    for _ in range(700):
        kind = dice.choice(sorted(REQUESTS))
        fields = {
            field: dice.choice(values)
            for field in REQUESTS[kind].__struct_fields__
            if field not in ("id", "table") and dice.random() < 0.5
        }
        reply = guest.ask(kind, **fields)
        assert reply.get("code") != "internal", (kind, fields)
        guest.table = reply.get("table", guest.table)
        club.wait(0.2)
    assert "Traceback" not in caplog.text
    alice.play()


def break_down(*_):
    raise KeyError("".join(["K", "H"]))


def test_a_fault_in_a_request_is_logged_without_its_text(club, caplog, monkeypatch):
    [alice] = club.game(1)
    monkeypatch.setattr(referee, "preview", break_down)
    assert alice.refused("preview", move="KS") == "internal"
    assert ("KeyError" in caplog.text, "KH" in caplog.text) == (True, False)
    alice.play()


def test_a_fault_in_a_connection_ends_it_as_any_other_drop(club, monkeypatch):
    alice, bruno = club.game(2)
    [session] = [
        session
        for session in club.sessions.live
        if session._caller.player == club.state(bruno).seats["b"].player
    ]
    monkeypatch.setattr(session.connection, "reply", break_down)
    bruno.ask("ping")
    assert (bruno.farewell, alice.events) == ("internal", ["away"])


def test_a_fault_at_a_table_costs_no_other_table_and_no_move(club, monkeypatch):
    [alice], (elsewhere, *_) = club.game(1), club.game()
    with monkeypatch.context() as patch:
        patch.setattr(club.thinker, "choose", break_down)
        club.wait(BOT_DELAY)
    assert alice.farewell == "internal"
    elsewhere.play()
    alice.come_back()
    alice.play()
