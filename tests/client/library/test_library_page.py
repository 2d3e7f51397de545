"""docs/library.md is true."""

import inspect
import re
import subprocess
import sys
from pathlib import Path

import tock_client
from tests.compatibility.library_surface import members, signature

PAGE = (Path(__file__).parents[3] / "docs" / "library.md").read_text(encoding="utf-8")


def python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_its_bot_finishes_a_game(server):
    bot = re.search(r"```python\n(.+?)```", PAGE, re.DOTALL)[1]
    assert len([line for line in bot.splitlines() if line]) <= 12
    assert re.fullmatch(r"Winners: [ac]\n", python(bot.replace("18018", str(server.port))))


def test_it_lists_the_public_names():
    table = PAGE.partition("## What is public")[2].partition("\n## ")[0]
    first_cells = "".join(re.findall(r"^\|(.+?)\|", table, re.MULTILINE))
    assert set(re.findall(r"`(\w+)`", first_cells)) == set(tock_client.__all__)


def test_it_gives_every_signature():
    assert f"`connect{signature(tock_client.connect)}`" in PAGE
    for name, member in members(tock_client.Client).items():
        assert f"| `{name}{signature(member) if inspect.isfunction(member) else ''}`" in PAGE


def test_importing_the_library_loads_no_screen_or_server_code():
    loaded = python("import sys; from tock_client import *; print(*sys.modules)").split()
    unwanted = ("prompt_toolkit", "tock_client.consoles", "tock_server", "click", "zeroconf")
    assert not [module for module in loaded if module.startswith(unwanted)]


def test_every_public_name_can_be_completed():
    assert set(tock_client.__all__) <= set(dir(tock_client))
