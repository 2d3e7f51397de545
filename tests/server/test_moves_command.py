"""`tock-server moves`, for people and with `--batch`."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from tests.support.mangling import mangled
from tock_protocol.rules.reading import read_rule_set
from tock_server.cli import commands
from tock_server.move_lists import answer_line

EXAMPLE = Path(__file__).parents[2] / "docs" / "chez-meme.toml"
QUESTION = {"position": "a18/-/-/-", "seat": "a", "card": "5"}
ANSWER = {"moves": [{"move": "5 a18-b5", "after": "b5/-/-/-"}]}


def moves(*arguments, lines=None):
    result = CliRunner().invoke(commands, ["moves", *arguments], lines, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout.splitlines()


def batch(*questions, flags=()):
    lines = "".join(json.dumps(question) + "\n" for question in questions)
    return [json.loads(line) for line in moves("--batch", *flags, lines=lines)]


def test_the_moves_of_a_card_a_line_each():
    listed = moves("--position", "b1/-/-/-", "--seat", "A", "--card", "kh")
    assert sorted(listed) == ["KH b1-b14", "KH camp-a18"]


def test_a_position_may_begin_with_a_dash_and_a_card_may_have_no_move():
    assert moves("--position", "-/-/-/-", "--seat", "b", "--card", "9") == []


def test_the_rules_flags_apply():
    flags = ["--rules", "simple", "--option", "sweep-7", "--players", "2"]
    assert moves(*flags, "--position", "a1/x/a2/x", "--seat", "a", "--card", "4") == ["4 a1-a5"]


def test_a_house_rules_file_applies():
    flags = ["--rules", str(EXAMPLE), "--position", "b9/-/-/-/-/-", "--seat", "a", "--card", "8"]
    assert sorted(moves(*flags)) == ["8 b9-b1", "8 b9-b17"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--seat a --card 5", "Give --position"),
        ("--position a19/-/-/- --seat a --card 5", "'a19' is not a square"),
        ("--batch --rules confrere", "Did you mean 'confrerie'"),
    ],
)
def test_a_mistake_is_one_line_on_standard_error(arguments, complaint):
    command = [sys.executable, "-m", "tock_server", "moves", *arguments.split()]
    done = subprocess.run(command, input="", capture_output=True, text=True)
    [line] = done.stderr.splitlines()
    assert complaint in line
    assert (done.returncode != 0, done.stdout) == (True, "")


def test_a_batch_ignores_other_keys_and_takes_a_number_as_a_card():
    assert batch(QUESTION, QUESTION | {"name": "x", "card": 5}) == [ANSWER, ANSWER]


def test_the_command_lines_rules_apply_only_to_a_line_without_its_own():
    four = QUESTION | {"card": "4"}
    answers = batch(four, four | {"rules": {}}, flags=["--rules", "simple"])
    assert [answer["moves"][0]["move"] for answer in answers] == ["4 a18-b4", "4 a18-a14"]


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [
        ([], "Expected `object`"),
        ({"seat": "a", "card": "5"}, "position"),
        (QUESTION | {"seat": "e"}, "There is no seat 'e'"),
        (QUESTION | {"seat": ""}, "There is no seat ''"),
        (QUESTION | {"card": "X"}, "no jokers"),
        (QUESTION | {"card": "11"}, "not a card"),
        (QUESTION | {"rules": {"player": 4}}, "Unknown key"),
        (QUESTION | {"rules": {"players": 6}}, "6 fields"),
    ],
)
def test_a_wrong_line_gets_an_error_and_the_next_is_still_answered(wrong, complaint):
    error, answer = batch(wrong, QUESTION)
    assert complaint in error["error"]
    assert answer == ANSWER


def test_a_batch_saved_on_windows_with_blank_and_broken_lines():
    line = json.dumps(QUESTION).encode()
    first, error, last = moves("--batch", lines=b"\xef\xbb\xbf%s\r\n\r\n\xff\r\n%s" % (line, line))
    assert json.loads(first) == json.loads(last) == ANSWER
    assert "error" in json.loads(error)


def test_a_mangled_line_always_gets_one_line():
    dice, default = Random(0), read_rule_set({})
    line = json.dumps(QUESTION | {"card": 5, "rules": {"cards": {"5": [5, "push 5"]}}})
    for _ in range(1500):
        [answer] = answer_line(mangled(dice, line), default).splitlines()
        assert list(json.loads(answer)) in (["moves"], ["error"])
