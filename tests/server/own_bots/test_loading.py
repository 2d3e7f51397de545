"""A bot's file as people write it, and each mistake in it told in one line."""

import sys
from random import Random

import click
import pytest

from tests.support.positions import sight_of
from tock_protocol.programs.bot_file import BotFile
from tock_protocol.programs.bot_flags import named_bots, parse_bot_file
from tock_server.game.narration import spell
from tock_server.own_bots.asking import OwnBot
from tock_server.own_bots.faults import BotError


@pytest.fixture
def move_of(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    modules = set(sys.modules)

    def ask(source, file="bot.py"):
        (path := tmp_path / file).parent.mkdir(exist_ok=True)
        path.write_bytes(source if isinstance(source, bytes) else source.encode())
        sight = sight_of("a1,a9/-/-/-", "5S 7H")
        return spell(sight, OwnBot(BotFile(str(path), "choose"), 0)(sight, Random(0)))

    yield ask
    for name in {"helpers"} - modules:
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    ("answer", "played"),
    [
        ("min(sight.moves, key=str)", "5S a1-a6"),
        ("min(sight.moves, key=str).move", "5S a1-a6"),
        ("'5 A9 - a14'", "5S a9-a14"),
        ("'7H a9-a10 a1-a7'", "7H a9-a10 a1-a7"),
        ("sight.moves.clear() or '5S a1-a6'", "5S a1-a6"),
    ],
)
def test_a_move_or_its_text(move_of, answer, played):
    assert move_of(f"choose = lambda sight: {answer}") == played


@pytest.mark.parametrize(
    "answer", ["None", "0", "'KH a1-a14'", "'fold'", "'five'", "sight.moves", "sight.position"]
)
def test_a_wrong_answer_is_shown_beside_the_right_ones(move_of, answer):
    with pytest.raises(BotError, match=r"bot:choose returned .*not one of sight.moves: 5S a"):
        move_of(f"choose = lambda sight: {answer}")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def chose(sight): pass", "has no function 'choose'. It has: chose."),
        ("choose = 3", "has no function 'choose'. It has none."),
        ("async def choose(sight): pass", "must be a plain function"),
        ("\ndef choose(sight)", "SyntaxError: expected ':' (bot.py, line 2)"),
        ("\n\nimport nompy", "No module named 'nompy' (bot.py, line 3)"),
        ("raise SystemExit", "bot.py raised SystemExit"),
        ("def choose(): pass", "takes 0 positional arguments"),
    ],
)
def test_a_mistake_in_the_file(move_of, source, cause):
    with pytest.raises(BotError) as fault:
        move_of(source)
    assert cause in fault.value.cause
    assert "tock_server" not in fault.value.trace


def test_a_file_as_an_editor_saves_it_under_any_name(move_of):
    source = """\ufefffrom __future__ import annotations
import dataclasses, random
@dataclasses.dataclass
class Mémé:
    move: str
choose = lambda sight: Mémé(random.choice(["5S a1-a6"])).move
if __name__ == "__main__":
    raise SystemExit
"""
    assert move_of(source.replace("\n", "\r\n"), "mes robots/random.py") == "5S a1-a6"


def test_two_bots_each_import_their_own_neighbour(move_of, tmp_path):
    for folder, move in {"old": "5S a1-a6", "new": "5S a9-a14"}.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "helpers.py").write_text(f"MOVE = '{move}'")
        assert move_of("import helpers\nchoose = lambda _: helpers.MOVE", f"{folder}/b.py") == move


def test_what_it_prints_goes_to_standard_error(move_of, capsys):
    move_of("print('loaded')\nchoose = lambda sight: print('asked') or sight.moves[0]")
    assert capsys.readouterr() == ("", "loaded\nasked\n")


def test_names():
    assert parse_bot_file(r"C:\bots\mine.py:choose").function == "choose"
    assert list(named_bots(["Mémé=a=b.py:f", "some/a=b/my bot.py:f"])) == ["Mémé", "my_bot:f"]


@pytest.mark.parametrize(
    "texts",
    [
        ["a.py"],
        ["a.txt:f"],
        ["a.py:f()"],
        ["Hard=a.py:f"],
        ["a b=a.py:f"],
        ["=a.py:f"],
        ["a.py:f"] * 2,
    ],
)
def test_wrong_names(texts):
    with pytest.raises(click.BadParameter):
        named_bots(texts)
