"""The example on its page, and bots that fail, through the real command and its workers."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.positions import rules_of
from tock_protocol.programs.bot_file import BotFile
from tock_server.arena import Contest, add_up, play_game
from tock_server.own_bots.asking import OwnBot

DOCS = Path(__file__).parents[3] / "docs"


@pytest.fixture
def arena(tmp_path):
    def run(source, *flags, typed=""):
        (tmp_path / "bôt.py").write_text(source, "utf-8")
        command = [sys.executable, "-m", "tock_server", "arena", "bôt.py:choose", "random", *flags]
        return subprocess.run(
            command, cwd=tmp_path, input=typed, capture_output=True, encoding="utf-8"
        )

    return run


def wins(function, other, games, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    bot = OwnBot(BotFile(str(DOCS / "mybot.py"), function), 0)
    contest = Contest(rules_of(), (bot, other), 1, paired=True)
    return add_up(play_game(contest, number) for number in range(games)).wins


def test_the_page_shows_the_example_and_its_first_bot_plays(arena):
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / "bots.md").read_text("utf-8"), re.DOTALL)
    example = (DOCS / "mybot.py").read_text("utf-8")
    assert len(blocks) == 3
    assert [block for block in blocks if block not in example] == []
    chatty = f"print('hello')\n{blocks[0]}"
    totals = json.loads(arena(chatty, "--games", "2", "--paired", "--json").stdout)
    assert (sum(totals["wins"]), sum(totals["pairs"])) == (2, 1)


def test_the_examples_later_bots_win(monkeypatch):
    assert wins("best", "random", 4, monkeypatch) == (4, 0)
    ours, theirs = wins("ahead", "greedy", 12, monkeypatch)
    assert ours > theirs


def test_a_fault_stops_the_run_and_can_be_repeated_whatever_dice_the_bot_uses(arena):
    source = """import random
def choose(sight):
    if sight.seat == "b" and len(sight.discards) > 30:
        raise ValueError(random.random(), sight.dice.random(), [*set(sight.discards)])
    return random.choice(sight.moves)
"""
    first = arena(source, "--seed", "5")
    assert (first.returncode, first.stdout) == (1, "")
    assert re.match(r'Traceback.*\n  File ".*bôt.py", line 4, in choose\n', first.stderr)
    flags = first.stderr.rpartition("add: ")[2].split()
    assert flags == ["--seed", "5", "--only", "1"]
    assert arena(source, *flags).stderr == first.stderr


def test_a_bot_that_hangs_is_shown_where(arena):
    stopped = arena("def choose(sight):\n    while True: pass", "--only", "0", "--patience", "0.2")
    assert stopped.returncode == 1
    assert "while True: pass\nA bot was still busy after 0.2 s.\n" in stopped.stderr


def test_a_bot_that_ends_its_process(arena):
    stopped = arena("import os\nchoose = lambda sight: os._exit(0)", "--only", "3")
    assert stopped.returncode == 1
    assert "A bot ended its process.\ntock-server: Stopped in game 3." in stopped.stderr


def test_one_game_can_be_stepped_through_in_the_debugger(arena):
    source = "def choose(sight):\n    breakpoint()\n    return sight.moves[0]"
    stopped = arena(source, "--only", "0", "--patience", "0", typed="p sight.lap * 1000\nq\n")
    assert "72000" in stopped.stderr
