"""The model-labelled positions of rules-cases*.jsonl, asked as `tock-server moves --batch` does."""

import json
from pathlib import Path

import pytest

from tock_protocol.rules.reading import read_rule_set
from tock_server.move_lists import answer_line

LINES = [
    line
    for name in ("rules-cases.jsonl", "rules-cases-wider.jsonl")
    for line in (Path(__file__).parents[2] / "data" / name).read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("line", LINES, ids=[json.loads(line)["name"] for line in LINES])
def test_case(line):
    answer = json.loads(answer_line(line, read_rule_set({})))
    assert sorted(move["after"] for move in answer["moves"]) == sorted(json.loads(line)["after"])
