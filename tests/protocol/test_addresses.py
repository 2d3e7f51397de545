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
