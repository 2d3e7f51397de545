"""The addresses at which other machines can reach this one."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address

_BEYOND_THE_ROUTER = ("192.0.2.1", 9)  # reserved for examples, so never on the LAN itself
_IP_FAMILIES = (socket.AF_INET, socket.AF_INET6)


def reachable_addresses(bound: str = "::") -> tuple[str, ...]:
    """Those of a socket bound to this address, the likeliest to work first."""
    listening = ip_address(bound)
    if not listening.is_unspecified:
        return () if listening.is_loopback else (bound,)
    import psutil  # 13 ms, which a game against bots would pay at both its ends

    interfaces, routed = psutil.net_if_stats(), _routed_address()
    in_a_tunnel = {
        ip_address(each.address): "pointopoint" in interfaces[name].flags
        for name, addresses in psutil.net_if_addrs().items()
        if name in interfaces and interfaces[name].isup
        for each in addresses
        if each.family in _IP_FAMILIES
    }

    def unlikeliness(address: IPv4Address | IPv6Address) -> tuple[int, ...]:
        # A VPN takes the route without leading to the room. Docker and Hyper-V favour 172.x.
        return address.version, in_a_tunnel[address], address != routed, address.packed[0] == 172

    outward = [a for a in in_a_tunnel if a.version <= listening.version and not a.is_loopback]
    usable = [address for address in outward if not address.is_link_local]
    # Machines joined by a cable alone have nothing but link-local addresses.
    usable = usable or [address for address in outward if address.version == 4]
    return tuple(map(str, sorted(usable, key=unlikeliness)))


def _routed_address() -> IPv4Address | None:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_BEYOND_THE_ROUTER)  # only looks up the route: nothing is sent
        return IPv4Address(probe.getsockname()[0])
    return None
