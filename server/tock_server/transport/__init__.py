"""Frames over a stream, the listening socket, and the announcement on the LAN."""
