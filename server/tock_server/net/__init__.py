"""Sockets, sessions and the announcement on the LAN."""
