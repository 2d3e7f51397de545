"""What a test needs of the machine."""

import os

import pytest


def require(available, reason):
    """Skip where something is missing; but CI installs everything, so there it is a failure."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
