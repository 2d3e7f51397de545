"""Past a limit comes a quick, clear refusal, and nobody else notices."""

from random import Random

import pytest

from tests.support.club import BOT_DELAY, Gate
from tests.support.frames import framed
from tests.support.guests import asked, play
from tock_server import limits
from tock_server.game import referee
from tock_server.tables import open_tables
from tock_server.transport.listening import remote_address

NEIGHBOUR, ANOTHER = "10.0.0.2", "10.0.0.3"


@pytest.fixture
def lower(monkeypatch):
    return lambda limit, value: monkeypatch.setattr(limits, limit, value)


def test_connections(club, lower):
    lower("CONNECTIONS", 2)
    first, _ = club.guest(), club.guest(address=NEIGHBOUR)
    assert club.stranger().read_to_the_end() == "limit"
    first.drop()
    club.guest()


def test_connections_from_one_address(club, lower):
    lower("CONNECTIONS_AN_ADDRESS", 2)
    first, *_ = [club.guest(address=one) for one in (NEIGHBOUR, NEIGHBOUR, ANOTHER, *[None] * 3)]
    assert club.stranger(address=NEIGHBOUR).read_to_the_end() == "limit"
    first.drop()
    club.guest(address=NEIGHBOUR)


@pytest.mark.parametrize(
    ("peer", "counted_as"),
    [
        ("127.0.0.1", None),
        ("::1", None),
        ("::ffff:127.0.0.1", None),
        ("::ffff:10.0.0.2", "10.0.0.2"),
        ("fd00::2", "fd00::2"),
    ],
)
def test_loopback_is_no_address(peer, counted_as):
    assert remote_address(peer) == counted_as


def test_tables(club, lower):
    lower("TABLES", 2)
    [alice], _, late = club.lobby(1), club.lobby(1), club.guest()
    assert late.refused("create") == "limit"
    alice.ok("leave")
    late.ok("create")


def test_tables_with_nobody_there_make_room_and_are_not_lost(club, lower):
    away = [club.game(1)[0] for _ in range(3)]
    lower("TABLES", 2)
    club.restart()
    assert list(club.open_tables.tables) == [guest.table for guest in away[1:]]
    newcomers = [club.lobby(1)[0] for _ in range(2)]
    assert list(club.open_tables.tables) == [guest.table for guest in newcomers]
    assert [guest.come_back()["seat"] for guest in away] == ["a"] * 3


def test_tables_from_one_address(club, lower):
    lower("TABLES_AN_ADDRESS", 1)
    first, *others = [club.guest(address=one) for one in (NEIGHBOUR, ANOTHER, None, None)]
    for guest in (first, *others):
        guest.ok("create")
    second = club.guest(address=NEIGHBOUR)
    assert second.refused("create") == "limit"
    first.ok("leave")
    second.ok("create")


@pytest.mark.parametrize("limit", ["TABLES", "TABLES_AN_ADDRESS"])
def test_tables_created_at_the_same_instant(club, lower, limit):
    lower(limit, 2)
    guests = [club.guest(address=NEIGHBOUR) for _ in range(5)]
    with club.writes.shut():
        for guest in guests:
            guest.send("create")
    assert len(club.open_tables.tables) == 2


def test_a_listing_holds_what_fits_a_frame(club, monkeypatch):
    monkeypatch.setattr(open_tables, "_ROOM_FOR_LISTINGS", 2000)
    for _ in range(5):
        club.lobby(1)
    reply = club.guest().ok("tables")
    assert len(framed(reply["tables"])) < 2010
    assert 0 < reply["more"] == 5 - len(reply["tables"]) < 5


def test_spectators(club, lower):
    lower("SPECTATORS", 2)
    [alice] = club.game(1)
    first, second, late = club.spectator(alice), club.spectator(alice), club.guest()
    assert late.refused("watch", table=alice.table) == "limit"
    first.ok("watch")
    second.drop()
    late.ok("watch", table=alice.table)
    assert second.come_back()["table"] is None


def test_the_wait_for_hello(club):
    mute, chatty, polite = club.stranger(), club.stranger(), club.stranger()
    club.wait(limits.HELLO_SECONDS - 1)
    chatty.ask("ping")
    chatty.send_bytes(b"\0\0")
    polite.hello()
    assert mute.connected
    club.wait(1)
    assert (mute.farewell, chatty.farewell, polite.connected) == ("limit", "limit", True)


def test_a_client_is_never_dropped_for_its_silence(club):
    alice, *_ = club.game()
    club.wait(7 * 24 * 3600)
    alice.play()


def test_the_rate_of_requests(club):
    guest, other = club.guest(), club.guest()
    guest.send_bytes(framed({"type": "ping", "id": 1}) * (limits.REQUEST_BURST - 1))
    club.settle()
    assert {message["type"] for message in guest.messages} == {"ok"}
    assert guest.refused("ping") == "limit"
    other.ok("ping")
    club.wait(1.5 / limits.REQUESTS_A_SECOND)
    assert guest.refused("tables") == "limit"
    guest.ok("ping")


def test_a_client_that_will_not_slow_down_is_dropped(club, lower):
    lower("REQUEST_BURST", 10)
    guest = club.guest()
    guest.send_bytes(framed({"type": "ping", "id": 1}) * 30)
    assert guest.read_to_the_end() == "limit"
    assert len(guest.messages) == 21


def test_a_client_that_answers_at_once_is_never_throttled(club, lower):
    lower("REQUEST_BURST", 30)
    guests = club.game()
    while guests[0].ask("ping")["type"] == "ok":
        pass
    for _ in range(60):
        (guest := asked(guests)).play()
        guest.ok("preview", move="7")


def test_only_a_move_that_is_made_earns_requests(club, lower):
    lower("REQUEST_BURST", 29)
    alice, *_ = club.game()  # which takes 23
    codes = [alice.ask("act", prompt=alice.prompt["id"], move="fold")["code"] for _ in range(8)]
    assert codes == ["illegal_move"] * 7 + ["limit"]


def test_a_slow_reader_gets_everything_in_order(club):
    guests = club.game()
    zoe = club.spectator(guests[0])
    zoe.reads, heard = False, len(guests[0].updates)
    zoe.messages.clear()
    for move in range(150):
        if move % 2:
            zoe.send("log")
        play(guests, 1)
    zoe.reads = True
    club.settle()
    assert [one["seq"] for one in zoe.updates] == [one["seq"] for one in guests[0].updates[heard:]]
    assert len(zoe.messages) == 225


@pytest.mark.parametrize("reads_at_last", [True, False])
def test_a_client_that_stops_reading_is_dropped(club, lower, reads_at_last):
    lower("BACKLOG_BYTES", 10_000)
    guests, dice = club.game(), Random(1)
    zoe = club.spectator(guests[0])
    zoe.reads = False
    for _ in range(400):
        if guests[0].view["spectators"]:
            play(guests, 1, dice)
    assert guests[0].view["spectators"] == []
    if reads_at_last:
        assert zoe.read_to_the_end() == "limit"
    else:
        club.wait(60)
        assert zoe.read_to_the_end() is None
    assert zoe.come_back()["table"] == guests[0].table


def test_a_client_that_hangs_up_on_unread_messages(club):
    alice, bruno = club.game(2)
    bruno.reads = False
    with club.writes.shut():
        bruno.send("ping")
        bruno.send("act", **bruno.answer())
        club.settle()
        bruno.hang_up()
    assert (alice.events, alice.view["givers"]) == (["away"], ["a", "c", "d"])


def test_a_limit_says_when_to_try_again(club, lower):
    guest = club.guest()
    guest.send_bytes(framed({"type": "ping", "id": 1}) * (limits.REQUEST_BURST - 1))
    club.settle()
    wait = guest.ask("create")["retry_after"]
    assert wait == 20 / limits.REQUESTS_A_SECOND
    club.wait(wait + 1e-6)
    guest.ok("create")
    lower("CONNECTIONS", 1)
    (late := club.stranger()).read_to_the_end()
    assert late.messages[-1]["retry_after"] > 0


@pytest.mark.parametrize("kind", ["preview", "create", "configure"])
def test_a_huge_rule_set_is_refused_unread(club, kind):
    guest = club.lobby(1)[0] if kind == "configure" else club.guest()
    rules = {"options": ["\ufdfa" * 21_000]}
    supposed = {"position": "-/-/-/-", "seat": "a", "rules": rules}
    fields = {"move": "5", "suppose": supposed} if kind == "preview" else {"rules": rules}
    assert guest.refused(kind, **fields) == "bad_request"


def test_a_preview_costs_the_time_that_it_takes(club, monkeypatch):
    def slow_preview(*_):
        club._clock.jump(seconds)
        return (), None

    seconds = limits.REQUEST_BURST / limits.POINTS_A_SECOND_OF_WORK
    monkeypatch.setattr(referee, "preview", slow_preview)
    guest = club.guest()
    guest.ok("preview", move="5", suppose={"position": "-/-/-/-", "seat": "a"})
    assert guest.refused("ping") == "limit"


@pytest.fixture
def hashes(club, monkeypatch):
    """The passwords that reach the hash, in order, and a gate before it."""
    order, gate = [], Gate(club)

    async def slow_hash(password, salt=None):
        async with club.sessions.passwords._hashing:
            order.append(password)
            await gate.passed()
        return f"scrypt:salt:{password}"

    monkeypatch.setattr(club.sessions.passwords, "hash", slow_hash)
    return order, gate


def test_no_password_is_hashed_for_a_table_that_cannot_be_opened(club, lower, hashes):
    lower("TABLES_AN_ADDRESS", 0)
    guest = club.guest(address=NEIGHBOUR)
    assert (
        guest.refused("create", password="x", rules={"deal": [13, 13], "players": 5}) == "bad_rules"
    )
    assert guest.refused("create", password="x", name="\n") == "bad_request"
    assert guest.refused("create", password="x") == "limit"
    assert hashes[0] == []


@pytest.mark.parametrize("address", [NEIGHBOUR, None])
def test_a_crowd_at_the_hash_takes_one_place_in_its_queue(club, hashes, address):
    (order, gate), [alice] = hashes, club.lobby(1, password="sesame")
    crowd, honest = [club.guest(address=address) for _ in range(6)], club.guest()
    order.clear()
    with gate.shut():
        for guest in crowd:
            guest.send("create", password="x")
        club.settle()
        honest.send("join", table=alice.table, password="sesame")
    assert order == ["x", "sesame", *"xxxxx"]


def test_the_connections_of_one_address_take_turns_with_everyone_else(club, monkeypatch):
    served, listing, find = [], club.open_tables.listing, club.open_tables.find
    crowd, honest = [club.guest(address=NEIGHBOUR) for _ in range(30)], club.guest(address=ANOTHER)
    monkeypatch.setattr(club.open_tables, "listing", lambda: served.append("crowd") or listing())
    monkeypatch.setattr(
        club.open_tables, "find", lambda table: served.append("honest") or find(table)
    )
    club.do(lambda: [*(guest.send("tables") for guest in crowd), honest.send("close", table="-")])
    assert served.index("honest") < 3
    assert len(served) == 31


def test_the_bots_and_hints_of_one_address_take_one_worker(club):
    thinking, gate = [], Gate(club)

    async def run(think, sight, dice):
        thinking.append(sight.seat)
        await gate.passed()
        return think(sight, dice)

    club.thinker.run = run
    crowd = [club.guest(address=NEIGHBOUR) for _ in range(3)]
    for guest in crowd:
        guest.ok("create")
        guest.ok("join")
        guest.ok("start", level="easy")
    [honest] = club.game(1, "greedy")
    with gate.shut():
        club.wait(BOT_DELAY)
        for guest in (*crowd, honest):
            guest.send("hint")
        club.settle()
        assert thinking == ["b", "a"]
