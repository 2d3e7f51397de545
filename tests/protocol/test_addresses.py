import subprocess
import sys

import pytest

from tock_protocol.errors import TockError
from tock_protocol.network import parse_address


@pytest.mark.parametrize(
    ("typed", "shown", "loopback"),
    [
        (" 192.168.1.20 ", "192.168.1.20:18018", False),
        ("salon.local:4000", "salon.local:4000", False),
        ("Localhost", "Localhost:18018", True),
        ("fd00::1", "[fd00::1]:18018", False),
        ("[::1]", "[::1]:18018", True),
        ("[fe80::1%eth0]:4000", "[fe80::1%eth0]:4000", False),
    ],
)
def test_addresses_as_people_type_them(typed, shown, loopback):
    address = parse_address(typed)
    assert (str(address), address.is_loopback) == (shown, loopback)


@pytest.mark.parametrize("typed", ["", ":4000", "salon:", "salon:0", "salon:65536", "http://salon"])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(TockError, match="is not an address"):
        parse_address(typed)


def reachable_on(lan, machine):
    code = "from tock_protocol.programs.addresses import *; print(*reachable_addresses())"
    return subprocess.check_output(
        [*lan.on(machine), sys.executable, "-c", code], text=True
    ).split()


def test_the_routed_address_comes_first_and_none_is_down_or_link_local(lan):
    others = {"docker0": "172.17.0.1", "off": "10.9.0.1", "bridge1": "172.18.0.1"}
    others |= {"unset": "169.254.3.4", "wifi": "192.168.1.20"}
    for name, address in others.items():
        lan.ip(1, f"link add {name} type veth peer name {name}-end")
        lan.ip(1, f"addr add {address}/24 dev {name}")
    lan.ip(1, "link set docker0 up")  # with no carrier, as when no container runs
    for name in ("bridge1", "unset", "wifi"):
        lan.ip(1, f"link set {name} up")
        lan.ip(1, f"link set {name}-end up")
        lan.wait_until_up(1, name)
    lan.ip(1, "addr add fd77::1/64 dev eth0 nodad")
    assert reachable_on(lan, 1) == ["10.77.0.1", "192.168.1.20", "172.18.0.1", "fd77::1"]
    lan.ip(1, "route add default via 192.168.1.1")
    assert reachable_on(lan, 1) == ["192.168.1.20", "10.77.0.1", "172.18.0.1", "fd77::1"]


def test_a_link_local_address_serves_where_there_is_no_other(lan):
    lan.ip(1, "addr flush dev eth0")
    lan.ip(1, "addr add 169.254.3.4/16 dev eth0")
    assert reachable_on(lan, 1) == ["169.254.3.4"]
