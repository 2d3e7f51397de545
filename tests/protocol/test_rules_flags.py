"""`--rules`, and the flags that change what it names."""

import click
import pytest

from tock_protocol.errors import RulesError
from tock_protocol.programs.flags import load_rules, rules_flags, saved_rules
from tock_protocol.rules.files import file_name_for, write_house_rules
from tock_protocol.rules.reading import read_rule_set

MEME = read_rule_set({"name": "Chez Mémé", "squares": 16})


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TOCK_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "rules").mkdir()
    (folder / file_name_for(MEME.name)).write_text(write_house_rules(MEME), "utf-8")
    (folder / "by-hand.toml").write_text('name = "St. Jean"')
    (folder / "broken.toml").write_text("players = 9")
    return folder


def test_saved_rules_are_found_by_their_name_or_their_files(folder):
    assert load_rules("Chez Mémé") == load_rules("chez-meme") == MEME
    assert load_rules("st. jean") == load_rules("by hand")
    assert [rules.name for rules in saved_rules(folder).values()] == ["St. Jean", "Chez Mémé"]


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("broken", "broken.toml: Tock is for 2 to 8 players"),
        ("Chez Mémée", "Did you mean 'Chez Mémé'"),
        ("tac", "The names are: confrerie, .*Chez Mémé"),
        ("tac.toml", "tac.toml: There is no such file"),
        ("rules", "rules: It cannot be read"),
    ],
)
def test_a_name_that_gives_no_rules_says_why(folder, source, complaint):
    with pytest.raises(RulesError, match=complaint):
        load_rules(source)


def test_a_files_packs_hold_for_another_number_of_players(folder):
    (folder / "one.toml").write_text("paquets = 1")
    seen = []
    command = click.command()(rules_flags(lambda rules: seen.append(rules)))
    command.main(["--rules", "one", "--players", "6"], standalone_mode=False)
    assert (seen[0].players, seen[0].packs) == (6, 1)
