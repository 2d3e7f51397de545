"""Hosting, finding and joining between separate machines: network namespaces."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.support.needs import require
from tests.support.programs import QUICK, run


@pytest.fixture
def host(lan, piped):
    def start(*flags, machine=1, who="Léa"):
        hosting = piped("host", "--name", who, *QUICK, *flags, who=who, prefix=lan.on(machine))
        hosting.expect("1. Start the game")
        return hosting

    return start


@pytest.fixture
def join(lan, piped):
    return lambda *words: piped("join", *words, "--name", "Papi", who="Papi", prefix=lan.on(2))


def listed(lan, count=1):
    """A host announces itself beside serving, so its first moments may take another look."""
    for _ in range(10):
        if len(tables := json.loads(run("list", "--json", prefix=lan.on(2)).stdout)) >= count:
            return tables
    raise AssertionError(tables)


def block(lan, machine, match):
    require(shutil.which("nft"), "a firewall needs nftables")
    rules = (
        f"table inet wall {{ chain in {{ type filter hook input priority 0; {match} drop; }}; }}"
    )
    subprocess.run([*lan.on(machine), "nft", "-f", "-"], input=rules, text=True, check=True)


def test_a_table_is_found_joined_and_played_to_its_end(lan, host, join, tmp_path):
    lea = host()
    assert "  tock join 10.77.0.1" in lea.said
    [table] = listed(lan)
    assert (table["address"], table["port"], table["name"]) == ("10.77.0.1", 18018, "Léa's table")
    papi = join()
    lea.expect("Papi takes seat B")
    for player in (lea, papi):
        player.answer_everything()
    assert (lea.finish(), papi.finish()) == (0, 0)
    assert lea.said[-1] == papi.said[-1]
    assert lea.said[-1].endswith("win!")
    assert len(list(tmp_path.glob("*/records/*.tock"))) == 2

    # The next evening's table takes the place of the finished one.
    lea = host()
    assert [table["state"] for table in listed(lan)] == ["lobby"]
    join()
    lea.expect("Papi takes seat B")


def test_a_game_survives_a_pulled_cable_a_killed_host_and_its_new_address(lan, host, join, piped):
    lea = host()
    listed(lan)
    papi = join()
    lea.expect("Papi takes seat")
    lea.type("1")
    papi.expect("Give a card")
    lan.cut(2)
    papi.expect("Looking for")
    lea.expect("Papi is away")
    lan.mend(2)
    papi.expect("You are back")

    lea.kill()
    papi.expect("Looking for")
    lan.ip(1, "addr del 10.77.0.1/24 dev eth0")
    lan.ip(1, "addr add 10.77.0.77/24 dev eth0")
    lea = piped("resume", prefix=lan.on(1))
    papi.expect("You are back")
    for player in (lea, papi):
        player.answer_everything()
    assert (lea.finish(), papi.finish()) == (0, 0)
    assert not any("played by a bot" in line for line in lea.said)


def test_two_hosts_with_one_name_and_two_servers_on_one_machine(lan, host, join):
    host("--table-name", "Salon")
    second = host("--table-name", "Cuisine")
    host("--table-name", "Salon", machine=3, who="Zoé")
    tables = listed(lan, 3)
    assert sorted((t["name"], t["address"], t["port"] == 18018) for t in tables) == [
        ("Cuisine", "10.77.0.1", False),
        ("Salon", "10.77.0.1", True),
        ("Salon", "10.77.0.3", True),
    ]
    # One search right after another, as when two guests type at once, must miss nobody.
    twice = "import trio, tock_client as t; print(*(len(trio.run(t.find_hosts)) for _ in 'abc'))"
    assert subprocess.check_output([*lan.on(2), sys.executable, "-c", twice]).split() == [b"3"] * 3
    papi = join()
    papi.type(papi.expect(r"(\d)\. Join Cuisine")[1])
    second.expect("Papi takes seat")


def test_a_second_interface_that_guests_cannot_reach_and_one_that_is_down(lan, host, join):
    for name, address in (("vpn", "10.8.0.1/24"), ("dead", "10.9.0.1/24")):
        lan.ip(1, f"link add {name} type veth peer name {name}-end")
        lan.ip(1, f"addr add {address} dev {name}")
    lan.ip(1, "link set vpn up")
    lan.ip(1, "link set vpn-end up")
    lan.ip(2, "route add default via 10.77.0.250")  # where packets for the VPN vanish
    lea = host()
    assert [table["address"] for table in listed(lan)] == ["10.77.0.1"]
    join()
    lea.expect("Papi takes seat")


def test_a_network_that_comes_up_after_the_table(lan, host, join):
    lan.ip(1, "addr flush dev eth0")
    lan.ip(1, "link set eth0 down")
    lea = host()
    assert any("on no network" in line for line in lea.said)
    lan.ip(1, "link set eth0 up")
    lan.ip(1, "addr add 10.77.0.1/24 dev eth0")
    lea.expect("tock join 10.77.0.1")
    listed(lan)
    join()
    lea.expect("Papi takes seat")


def test_a_typed_ipv6_address(lan, host, join):
    for machine in (1, 2):
        lan.ip(machine, f"addr add fd77::{machine}/64 dev eth0 nodad")
    lea = host("--port", "4000")
    assert "  tock join [fd77::1]:4000" in lea.said
    assert listed(lan)[0]["address"] == "10.77.0.1"
    join("[fd77::1]:4000")
    lea.expect("Papi takes seat")


def test_blocked_multicast_points_to_the_typed_address(lan, host, join):
    block(lan, 1, "udp dport 5353")
    block(lan, 2, "udp dport 5353")
    lea, papi = host(), join()
    papi.expect("No table was found.*firewall.*tock join ADDRESS")
    assert papi.finish() == 1
    join("10.77.0.1")
    lea.expect("Papi takes seat")


def test_a_blocked_port_is_named_and_its_host_is_not_listed(lan, host, join):
    host()
    listed(lan)
    block(lan, 1, "tcp dport 18018")
    join().expect("announced at 10.77.0.1 but does not answer.*TCP port 18018")
    assert listed(lan, 0) == []


def test_no_network_and_a_busy_port_say_what_to_do(lan, host):
    lan.ip(2, "addr flush dev eth0")
    assert "on no network" in run("join", prefix=lan.on(2)).stderr
    host()
    busy = run("host", "--port", "18018", "--lang", "fr", prefix=lan.on(1))
    assert busy.returncode == 1
    assert busy.stderr.startswith("tock: Le port 18018 est occupé.")


def test_the_home_screen_shows_tables_come_and_go(lan, host, terminal):
    papi = terminal(who="Papi", prefix=lan.on(2))
    papi.expect("What is your name")
    papi.press("Papi", "enter")
    papi.expect("(?s)Hello, Papi.*► Learn to play")
    lea = host()
    papi.expect("Join Léa's table")
    lea.kill()
    papi.expect("None yet")
    papi.click_on("Host a table")
    papi.click_on("Players")
    papi.click_on("  6")
    papi.click_on("Open the table")
    papi.expect(r"(?s)F +free +team 3.*tock join 10.77.0.2")


def test_avahi_reads_our_announcement(lan, serve):
    tools = ("avahi-daemon", "avahi-browse", "dbus-daemon", "unshare")
    require(all(map(shutil.which, tools)), "this check needs avahi-daemon and avahi-utils")
    server = serve(prefix=lan.on(1))
    # Its own /run and process table, so that it meets no daemon of this machine and leaves none.
    script = """
        mount -t tmpfs none /run && mkdir /run/dbus && dbus-daemon --system --fork &&
        avahi-daemon --daemonize --no-chroot --no-drop-root --no-rlimits &&
        for try in 1 2 3 4 5 6 7 8 9; do avahi-browse -prt _tock._tcp | grep ^= && break; done
    """
    private = ["unshare", "--mount", "--pid", "--fork", "sh", "-c", script]
    seen = subprocess.run([*lan.on(2), *private], capture_output=True, text=True, timeout=120)
    name, _type, _domain, _host, address, port, text = seen.stdout.splitlines()[0].split(";")[3:]
    assert (address, int(port)) == ("10.77.0.1", server.port)
    assert sorted(text.split()) == [f'"id={name}"', '"protocol=1"']
