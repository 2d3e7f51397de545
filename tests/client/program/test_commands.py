"""The commands that print and end, and users' mistakes."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import tock_client
from tests.client.ui.tables import use_language
from tests.support.programs import run
from tock_client.launch.cli import commands
from tock_client.profile.folder import FolderProfile
from tock_client.profile.settings import Settings

RECORD = Path(__file__).parents[2] / "data" / "format-1.tock"


def said(*words):
    try:
        return CliRunner().invoke(commands, words, catch_exceptions=False).stdout
    finally:
        use_language("en")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("play --option sweep7", "Unknown option 'sweep7'. Did you mean 'sweep-7'?"),
        ("play --lang fr --option sweep7", "Option inconnue"),
        ("play --players 9", "2 to 8 players"),
        ("play --rules confrery", "Did you mean 'confrerie'"),
        ("play --rules ~house.toml", "~house.toml: There is no such file."),
        ("play --rules .", "It cannot be read"),
        ("play --bots best", "'best' is not one of"),
        ("play --bot-delay nan", "not a number of seconds"),
        ("play --name \x1b[2J", "no control characters"),
        ("join 127.0.0.1:99999", "is not an address"),
        ("join 127.0.0.1:1", "No Tock server answers at 127.0.0.1:1."),
        ("replay", "No finished game is recorded yet."),
        ("replay nothing.tock", "nothing.tock: It cannot be read"),
        ("plya", "No such command"),
        ("--lang fr plya", "La commande 'plya' n'existe pas."),
        ("rules --players x --lang fr", "'x' n'est pas un nombre valide."),
    ],
)
def test_a_mistake_gets_one_line(words, complaint):
    result = run(*words.split())
    assert result.returncode != 0
    [line] = result.stderr.splitlines()
    assert complaint in line
    assert "\x1b" not in line


@pytest.mark.parametrize(
    ("file", "content", "complaint"),
    [
        ("settings.json", '{"bell": "no"}', "This file cannot be read"),
        ("settings.json", '{"format": 2, "bell": "loud"}', "This file has format 2"),
        ("seats/0.json", '{"format": 1, "name": "L', "This file cannot be read"),
        ("seats/0.json", '{"format": 2}', "This file has format 2"),
    ],
)
def test_a_damaged_or_later_file_is_named_and_kept(tock_home, file, content, complaint):
    (tock_home / "seats").mkdir(parents=True)
    (tock_home / file).write_text(content)
    assert f"{Path(file).name}: {complaint}" in run("resume", "--name", "Léa").stderr
    assert (tock_home / file).read_text() == content


def test_damaged_settings_stop_neither_the_language_nor_the_help(tock_home):
    tock_home.mkdir()
    (tock_home / "settings.json").write_text("{")
    assert "Ce fichier est illisible" in run("--lang", "fr", "rules").stderr
    assert "--bots" in run("play", "--help").stdout


def test_ascii_holds_for_complaints_too():
    assert "terminee" in run("replay", "--ascii", "--lang", "fr").stderr


def test_the_name_and_language_are_remembered():
    run("play", "--name", "Mémé", "--lang", "fr", "--bots", "random")
    assert "Mémé, côté a (vous)" in run("play", "--bots", "random", typed="plateau\n").stdout


def test_rules_are_explained_from_the_data_that_is_played(tmp_path):
    (file := tmp_path / "rules.toml").write_text('players = 6\nteam_size = 3\n[cards]\n9 = ["-9"]')
    text = said("rules", "--rules", str(file), "--option", "pieu", "--plain")
    assert "6 players, teams of 3" in text
    assert "9        Move a pawn back by 9." in text
    assert "A pawn that has just started" in text
    assert all(name in text for name in ("faucheuse", "no-second-lap"))
    assert "V valet  Échangez un de vos pions" in said("--lang", "fr", "rules")


def test_fewer_players_than_a_files_teams_fall_back_on_the_usual_teams(tmp_path):
    (file := tmp_path / "rules.toml").write_text("players = 6\nteam_size = 3")
    assert "4 players, teams of 2" in said("rules", "--rules", str(file), "--players", "4")


def test_the_version_and_the_examples():
    assert said("--version").split()[-1] == "1.1.0"
    assert "Examples:" in said("--help")


def test_help_is_in_the_language_of_the_flag_or_the_last_game_or_the_system(tmp_path):
    assert "Se joindre à une table." in run("--help", LANG="fr_CA.UTF-8").stdout
    asked = run("replay", "--help", "--lang", "fr").stdout
    assert asked.startswith("Utilisation\xa0: tock replay [OPTIONS] [FICHIER]")
    assert "Afficher cette aide" in asked
    FolderProfile(tmp_path, Settings()).remember(language="fr")
    assert "Votre nom." in run("play", "--help", home=tmp_path).stdout


async def test_one_hosts_tables_are_listed(serve):
    server = serve()
    assert json.loads(run("list", server.address, "--json").stdout) == []
    async with tock_client.connect("127.0.0.1", server.port, name="Léa") as client:
        await client.join(table := await client.create(name="Chez Mémé", password="x"))
        [entry] = json.loads(run("list", server.address, "--json").stdout)
        assert (entry["table"], entry["address"], entry["port"]) == (
            table,
            "127.0.0.1",
            server.port,
        )
        assert "Chez Mémé: Léa; 3 free seats; password" in run("list", server.address).stdout


def test_a_damaged_record_is_named_and_passed_over(tock_home):
    (records := tock_home / "records").mkdir(parents=True)
    shutil.copy(RECORD, records / "sound.tock")
    shutil.copy(RECORD, records / "its copy.tock")
    lines = RECORD.read_bytes().splitlines()
    (records / "torn.tock").write_bytes(b"\n".join([*lines[:99], b"a plays well", *lines[100:]]))
    stats = run("stats", "--json")
    assert "torn.tock, line 100" in stats.stderr
    assert json.loads(stats.stdout)["games"] == 1
    assert "By partner\n    Léa" in run("stats").stdout
    assert json.loads(run("stats", "--json", "--name", "Zoé").stdout)["games"] == 0
    assert run("replay").stdout.endswith("Bot 1 and Bot 2 win!\n")


def test_the_keys_of_the_statistics():
    score = {"games", "wins", "draws", "helped_games", "helped_wins"}
    results = json.loads(said("stats", "--json"))
    assert results.keys() == score | {"against_people", "against_bots", "by_name", "play"}
    assert results["against_bots"].keys() == score | {
        "by_partner",
        "by_bot_partner",
        "by_level",
        "by_rules",
    }
