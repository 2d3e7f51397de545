"""Bots that a command line names as `FILE.py:FUNCTION`. They only ever run in worker processes."""
