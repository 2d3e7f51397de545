"""Talking to servers: what `tock_client` exports, and all that stands behind it."""
