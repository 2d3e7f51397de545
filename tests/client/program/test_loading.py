"""What each start waits for. docs/figures.md has the times that this keeps."""

import subprocess
import sys

import pytest

HOME_SCREEN = (
    "tock_client.launch.cli, tock_client.flows.home_menu, tock_client.consoles.screen.terminal, "
    "tock_client.consoles.screen.drawing.menu"
)


@pytest.mark.parametrize(
    ("needed", "later"),
    [
        ("tock_client.__main__", {"click", "msgspec"}),
        ("tock_client.launch.cli", {"trio", "prompt_toolkit", "wcwidth"}),
        (HOME_SCREEN, {"trio", "tock_client.play.scene", "segno", "statistics"}),
        ("tock_client.launch.reports", {"trio", "prompt_toolkit"}),
        ("tock_client.launch.listing", {"tock_client.flows", "prompt_toolkit"}),
        ("tock_server.child, tock_server.serving", {"click", "psutil", "cryptography", "zeroconf"}),
    ],
    ids=[
        "the server of play",
        "the server of host",
        "the home screen",
        "stats",
        "list",
        "the server",
    ],
)
def test_a_start_does_not_load_what_only_comes_later(needed, later):
    code = f"import sys, {needed}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not later.intersection(loaded)
