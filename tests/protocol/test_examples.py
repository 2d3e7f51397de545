"""The example players finish real games, every message of which fits the schema."""

import ast
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import trio

import tock_client
from tests.support.needs import require
from tests.support.samples import SHORT_GAME
from tests.support.schema import checked_trace
from tock_protocol.rules.catalogue import OPTIONS

EXAMPLES = Path(__file__).parents[2] / "protocol" / "examples"
PATIENCE = 120


def python_player():
    return [sys.executable, EXAMPLES / "python" / "player.py"]


def node_player():
    require(shutil.which("node"), "the Node example needs node")
    installed = (EXAMPLES / "node" / "node_modules").is_dir()
    require(installed, "the Node example needs: npm ci --prefix protocol/examples/node")
    return ["node", EXAMPLES / "node" / "player.mjs"]


def at(server):
    return ["--host", "127.0.0.1", "--port", str(server.port)]


def run(command):
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)


def announcement(winners):
    return f"Winners: {' '.join(winners) or 'nobody'}\n"


# Games for two are much shorter, so each player and each rule set has only one in teams.
@pytest.mark.parametrize(
    ("player", "players", "options"),
    [
        pytest.param(python_player, 4, [], id="python-confrerie"),
        pytest.param(python_player, 2, list(OPTIONS), id="python-every-option"),
        pytest.param(node_player, 2, [], id="node-confrerie"),
        pytest.param(node_player, 4, list(OPTIONS), id="node-every-option"),
    ],
)
def test_a_player_finishes_a_game(player, players, options, serve, tmp_path):
    command, rules = player(), {"preset": "confrerie", "players": players, "options": options}
    server = serve("--trace", trace := tmp_path / "trace")
    played = run([*command, *at(server), "--rules", json.dumps(rules)])
    assert (played.returncode, played.stderr) == (0, "")
    server.stop()
    messages = checked_trace(trace)
    *_, view = (message["view"] for message in messages if message["type"] == "update")
    assert (view["state"], view["rules"]["options"]) == ("over", options)
    assert played.stdout == announcement(view["winners"])
    assert not [message for message in messages if message["type"] == "error" and message["id"]]


async def test_the_players_join_an_open_table_and_play_each_other(serve):
    commands, said = [python_player(), node_player()], []
    server = serve()

    async def play(command):
        played = await trio.run_process([*command, *at(server)], capture_stdout=True)
        said.append(played.stdout.decode())

    with trio.fail_after(PATIENCE):
        async with (
            tock_client.connect("127.0.0.1", server.port, name="Host") as host,
            trio.open_nursery() as players,
        ):
            await host.create(SHORT_GAME)
            for command in commands:
                players.start_soon(play, command)
            async for update in host.updates():
                if all(seat.name for seat in update.view.seats):
                    break
            await host.start()
            async for _ in host.prompts():
                pytest.fail("a spectator was prompted")
    assert said == [announcement(host.view.winners)] * 2


def test_the_node_player_finds_its_host_by_dns_sd(lan, serve):
    command = node_player()
    # Its library sends by the routing table, and a real LAN has a default route.
    lan.ip(2, "route add default dev eth0")
    serve(prefix=lan.on(1))
    played = run([*lan.on(2), *command, "--rules", json.dumps(SHORT_GAME)])
    assert (played.returncode, played.stderr) == (0, "")
    assert played.stdout.startswith("Winners: ")


def test_the_examples_import_nothing_of_ours():
    imported = set()
    for node in ast.walk(ast.parse((EXAMPLES / "python" / "player.py").read_text())):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported.add(node.module)
    assert imported - sys.stdlib_module_names == {"msgpack"}

    script = (EXAMPLES / "node" / "player.mjs").read_text()
    modules = re.findall(r"""\b(?:from|import|require)[ (]+["'](.+?)["']""", script)
    packages = {module for module in modules if not module.startswith(("node:", "./tock"))}
    assert packages == {"@msgpack/msgpack", "bonjour-service"}


def test_the_lock_file_names_no_registry():
    locked = json.loads((EXAMPLES / "node" / "package-lock.json").read_text())["packages"]
    assert not [name for name, package in locked.items() if "resolved" in package]
