"""`--plain`, through pipes."""

import json
import re
import sys

import pytest

from tests.support.needs import require
from tests.support.programs import QUICK, run
from tock_client.play.lessons import LESSONS

ONES = "1\n" * 5000


def test_a_piped_game_then_its_replay_and_its_statistics():
    game = run("play", "--plain", "--name", "Léa", *QUICK, typed=ONES)
    assert (game.returncode, game.stderr) == (0, "")
    assert "\x1b" not in game.stdout
    result = game.stdout.splitlines()[-1]
    assert result in ("Léa and Bot 2 win!", "Bot 1 and Bot 3 win!")

    replay = run("replay").stdout.splitlines()
    assert replay[-1] == result
    plays = [line for line in game.stdout.splitlines() if re.match(r"(Léa|Bot \d) plays", line)]
    yours = [line.replace("Léa's pawn", "your pawn") for line in replay if " plays " in line]
    assert [line for line in yours if "swaps" not in line] == [p for p in plays if "swaps" not in p]
    assert len(yours) == len(plays)
    stats = json.loads(run("stats", "--json").stdout)
    assert (stats["games"], stats["wins"]) == (1, int("Léa" in result))
    assert stats["against_bots"]["by_bot_partner"]["greedy"]["games"] == 1
    assert run("resume").stderr == "tock: You have no unfinished game. Start one with: tock\n"


def test_a_game_in_french_and_ascii_from_a_house_rules_file(tmp_path):
    rules = tmp_path / "mémé.toml"
    rules.write_text('players = 3\noptions = ["fast-start"]\n[cards]\nvalet = ["swap any"]\n')
    game = run("play", "--rules", rules, "--ascii", *QUICK, typed=ONES, LANG="fr_CA.UTF-8")
    assert game.returncode == 0
    assert game.stdout.isascii()
    assert game.stdout.endswith(" gagne!\n")


def test_the_end_of_input_leaves_cleanly_and_keeps_the_game():
    first = run("play", *QUICK, typed="board\nhand\nnonsense\n99\n00000000199\n")
    assert (first.returncode, first.stderr) == (0, "")
    assert "4 in camp" in first.stdout
    [hand] = re.findall("Your hand: .*", first.stdout)
    assert hand in run("resume", typed="hand\n").stdout


def test_a_hint_is_told_in_words_unless_hints_are_off(serve):
    assert re.search(r"Hint 1 of 3: \w+ of \w+\. \w", run("play", *QUICK, typed="hint\n").stdout)
    strict = run(
        "host", "--no-web", "--on", serve().address, "--no-hints", *QUICK, typed="1\nhint\n"
    )
    assert "Hints: no" in strict.stdout
    assert "Hints are off at this table." in strict.stdout


@pytest.mark.parametrize(("language", "praise"), [("en", "Well done!"), ("fr", "Bravo!")])
def test_every_lesson_is_played_to_its_end(language, praise):
    # The first lesson's only move is picked by its number; the others are typed.
    moves = ["1", *(lesson.solutions[-1] for lesson in LESSONS[1:])]
    learnt = run("learn", "--lang", language, typed="1\n" + "".join(f"{m}\n1\n" for m in moves))
    assert learnt.returncode == 0
    assert learnt.stdout.splitlines().count(praise) == len(LESSONS)
    assert learnt.stdout.endswith("tock play\n")


def test_a_seven_is_asked_part_by_part_and_a_part_can_be_taken_back():
    answers = ["5", "1", "1", "6", "back", "2", "5", "1"]
    said = run("learn", typed="".join(f"{answer}\n" for answer in answers)).stdout
    assert re.findall(r"(\d) steps? left\. (Which|How)", said) == [
        ("7", "Which"),
        ("7", "How"),
        ("5", "How"),
        ("7", "Which"),
        ("7", "How"),
        ("4", "How"),
    ]
    assert "1. 4 steps: c3 to c7. Takes Hugo on c7." in said
    assert "Well done!" in said


def test_wrong_and_illegal_moves_in_a_lesson_can_be_tried_again():
    said = run("learn", typed="2\n8 b1-b9\n5 b1-b7\nK camp-a18\n5 b1-b6\n").stdout
    assert said.count("Not quite.") == 1
    assert said.count("is not a legal move here") == 2
    assert said.count("Well done!") == 1


def test_a_closed_input_is_the_end_of_input():
    require(sys.platform != "win32", "closing a stream needs a POSIX shell")
    closed = run("play", *QUICK, prefix=["sh", "-c", '"$@" <&-', "sh"])
    assert (closed.returncode, closed.stderr) == (0, "")


def test_a_server_that_gives_the_cards_away_is_named_as_such(serve, tmp_path):
    server = serve("--seed", "1", "--trace", tmp_path / "trace")
    in_the_lobby = run("host", "--no-web", "--on", server.address, *QUICK, typed="1\n").stdout
    for said in (in_the_lobby, run("resume").stdout):
        assert "its cards can be foreseen" in said
        assert "writes every hand to a file" in said
    assert "--bot-delay does nothing" in in_the_lobby
