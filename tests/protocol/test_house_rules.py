"""House-rules files: as people save them, and each way of being refused."""

from contextlib import suppress
from pathlib import Path
from random import Random

import msgspec
import pytest

from tests.support.mangling import mangled
from tock_protocol.cards import RANKS
from tock_protocol.errors import RulesError
from tock_protocol.rules.reading import MAX_FILE_BYTES, read_house_rules, read_rule_set
from tock_protocol.rules.resolve import resolve

EXAMPLE = Path(__file__).parents[2] / "docs" / "chez-meme.toml"

CLEAN = """\
name = "Chez Mémé"
preset = "confrerie"
options = ["ace-11", "no-second-lap"]
players = 6
team_size = 3
deal = [5, 4]

[cards]
5 = ["5", "push 5"]
8 = ["-8"]
J = ["swap any"]
"""


def read(text):
    return read_house_rules(text.encode())


def every_card(effects):
    return "[cards]\n" + "".join(f"{rank} = {effects}\n" for rank in RANKS)


def test_the_shipped_example_is_playable():
    rules = resolve(read_house_rules(EXAMPLE.read_bytes()))
    assert rules.teams == (("a", "c", "e"), ("b", "d", "f"))
    assert (rules.cards["A"], rules.cards["J"]) == (("start", "1", "11"), ("swap any",))


def test_an_empty_file_is_the_rule_of_la_confrerie():
    assert read("") == read_rule_set({"preset": "confrerie", "players": 4, "team_size": 2})


def test_a_cards_line_replaces_what_the_options_gave():
    rules = resolve(read('options = ["ace-11", "push-5"]\n[cards]\nA = ["start"]'))
    assert (rules.cards["A"], rules.cards["5"]) == (("start",), ("5", "push 5"))


@pytest.mark.parametrize(
    ("clean", "saved"),
    [
        ("name", "\ufeffname"),
        ("\n", "\r\n"),
        (" = ", "\t=   "),
        ("preset", "PRESET"),
        ("[cards]", "[ Cards ]"),
        ("team_size", "Team-Size"),
        ("team_size", '"team size"'),
        ("Chez Mémé", " Chez Mémé "),
        ("confrerie", "Confrérie"),
        ("confrerie", " Confre\u0301rie"),
        ("ace-11", "ACE_11"),
        ("ace-11", "ace - 11"),
        ("no-second-lap", "no second\u00a0lap "),
        ('"ace-11", "no-second-lap"', '"no-second-lap", "ace-11", "ace-11",'),
        ("= 6", '= " 6"'),
        ("[5, 4]", '["5", "4"]'),
        ('["5",', "[5,"),
        ('["5",', '["+5", "5",'),
        ('["-8"]', "-8"),
        ('"-8"', '"- 8"'),
        ('"-8"', '"_8"'),
        ("push 5", " Push   5"),
        ("push 5", "push-5"),
        ('["swap any"]', '"swap_any"'),
        ("J =", "j ="),
        ("J =", "jack ="),
        ("J =", "Valet ="),
        ("5 =", '"5" ='),
        ("5 =", "cinq ="),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(clean, saved):
    assert clean in CLEAN
    assert read(CLEAN.replace(clean, saved)) == read(CLEAN)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_that_is_not_utf_8_says_to_save_it_so(encoding):
    with pytest.raises(RulesError, match="Save it as UTF-8"):
        read_house_rules(CLEAN.encode(encoding))


REFUSALS = [
    ("#" * (MAX_FILE_BYTES + 1), "at most 64 KiB"),
    ("preset = simple", "not valid TOML"),
    ("deal = " + "[" * 5000, "not valid TOML"),
    ("player = 4", "Unknown key 'player'. Did you mean 'players'?"),
    ("preset = 'confrere'", "Unknown preset 'confrere'. Did you mean 'confrerie'?"),
    ("options = ['joker']", "Unknown option 'joker'. Did you mean 'jokers'?"),
    ("[cards]\nquen = 12", "Unknown key 'quen'. Did you mean 'queen'?"),
    ("[cards]\nQ = 'swep 12'", "Unknown effect 'swep 12'. Did you mean 'sweep 12'?"),
    ("[cards]\nQ = 'push -5'", "Unknown effect 'push -5'"),
    ("[cards]\nQ = 'push _5'", "Unknown effect 'push _5'"),
    ("[cards]\nQ = 'push {}'", "Unknown effect"),
    ("[cards]\nplayers = 4", "Move it above the line [cards]"),
    ("J = 11", "Move it below a line [cards]"),
    ("[cards]\nJ = 11\nvalet = 12", "'valet' is given twice"),
    ("cards = 5", "'cards' must be a table"),
    ("preset = true", "'preset' takes text"),
    ("players = 4.5", "'players' takes a whole number"),
    ("players = true", "'players' takes a whole number"),
    ('name = "a\\u001b"', "no control characters"),
    ("players = 1", "2 to 8 players, not 1"),
    ("players = 9", "2 to 8 players, not 9"),
    ("players = 6\nteam_size = 4", "into opposing teams of 4. The team size can be: 1, 2, 3."),
    ("players = 2\nteam_size = 2", "2 players do not divide into opposing teams of 2."),
    ("team_size = 0", "The team size can be: 1, 2."),
    ("deal = []", "'deal' takes 1 to 8 numbers"),
    ("deal = [5, 0]", "1 to 13 cards"),
    ("players = 2\ndeal = 14", "1 to 13 cards"),
    ("players = 2\ndeal = [5, 14]", "1 to 13 cards"),
    ("players = 5\ndeal = [5, 11]", "it takes 55 cards, and there are 52"),
    ("[cards]\nA = 1\nK = 13", "No card starts a pawn"),
    ("[cards]\njoker = 18", "Add the option 'jokers'"),
    ("[cards]\n2 = 0", "from 1 to 35"),
    ("[cards]\n2 = -36", "from 1 to 35"),
    ("[cards]\n7 = 'split 14'", "from 1 to 13"),
    ("[cards]\n2 = [1, 2, 3, 4, 5, 6, 7, 8, 9]", "more than 8 effects"),
    ("[cards]\nQ = ['12', 'sweep 12']", "two results"),
    ("[cards]\n7 = ['split 7', 'sweep 7']", "two results"),
    ("[cards]\n7 = ['split sweep 7', '7']", "two results"),
    ("[cards]\n7 = ['split sweep 7', 'split 7']", "two results"),
    ("[cards]\n7 = ['split 7', 'split 3']", "more than one split"),
    ("players = 8\nteam_size = 4\n[cards]\n6 = 'split 13'\n7 = 'split 13'", "8400 ways to split"),
    ("players = 8\nteam_size = 4\ndeal = 13\n" + every_card(["start", "split 7"]), "4680 ways"),
]


@pytest.mark.parametrize(("text", "complaint"), REFUSALS, ids=[said for _, said in REFUSALS])
def test_a_refusal_gives_its_reason(text, complaint):
    with pytest.raises(RulesError) as refusal:
        resolve(read(text))
    assert complaint in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        "deal = 13",
        "[cards]\n2 = [35, -35]\n3 = []",
        "[cards]\n2 = [1, 'sweep 1']\n7 = ['split 7', 'sweep 3', 7]",
        "options = 'jokers'\n[cards]\njoker = 18",
        "players = 8\nteam_size = 4\n[cards]\n7 = 'split 13'",
        every_card(["start", "split 13"]),
    ],
)
def test_rules_at_the_limits_are_accepted(text):
    resolve(read(text))


def test_a_rule_set_that_was_sent_is_valid_input_again():
    for asked in (read(CLEAN), read("")):
        assert read_rule_set(msgspec.msgpack.decode(msgspec.msgpack.encode(asked))) == asked


def test_a_mangled_file_is_read_or_refused_in_one_line():
    dice = Random(0)
    for _ in range(1500):
        for content in (mangled(dice, CLEAN).encode(), mangled(dice, CLEAN.encode())):
            try:
                resolve(read_house_rules(content))
            except RulesError as refusal:
                complaint = str(refusal)
            else:
                continue
            assert len(complaint.splitlines()) == 1


def test_a_value_of_any_type_is_read_or_refused():
    values = [None, True, -1, 2**70, 1.5, float("nan"), "", b"5", [], [[5]], {}, {5: 5}, {"5": {}}]
    for value in values:
        for key in ("name", "preset", "options", "players", "team_size", "deal", "cards"):
            with suppress(RulesError):
                resolve(read_rule_set({key: value}))
        for rules in (value, {"cards": {"5": value}}):
            with suppress(RulesError):
                resolve(read_rule_set(rules))
