"""House-rules files: as people save them, and each way of being refused."""

import re
from contextlib import suppress
from pathlib import Path
from random import Random

import msgspec
import pytest

from tests.support.mangling import mangled
from tests.support.samples import SHEETS
from tock_protocol.cards import RANKS
from tock_protocol.errors import RulesError
from tock_protocol.rules import vocabulary
from tock_protocol.rules.catalogue import OPTIONS
from tock_protocol.rules.files import (
    MAX_FILE_BYTES,
    file_name_for,
    read_house_rules,
    write_house_rules,
)
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.phrases import read_effects
from tock_protocol.rules.reading import read_rule_set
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
        ("\n", "\r"),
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
        ('"-8"', '"back 8"'),
        ('"-8"', '"−8"'),
        ('"-8"', '"–8"'),
        ('"-8"', '"Recule de 8"'),
        ('"5", "push 5"', '"5, push 5"'),
        ('["5", "push 5"]', '"5 or push 5"'),
        ('["5", "push 5"]', '"avance 5 ou pousse de 5"'),
        ('"ace-11", "no-second-lap"', '"ace-11, no-second-lap"'),
        ('"ace-11", "no-second-lap"', '"as 11", "pas de second tour"'),
        ("[5, 4]", '"5-4"'),
        ("players", "joueurs"),
        ("team_size", "taille des équipes"),
        ("deal", "donne"),
        ("[cards]", "[cartes]"),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(clean, saved):
    assert clean in CLEAN
    assert read(CLEAN.replace(clean, saved)) == read(CLEAN)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ('[cards]\nvalet = "échange"', {"cards": {"J": ["swap"]}}),
        ('[cards]\n6 = ["sortir", "6"]', {"cards": {"6": ["start", "6"]}}),
        ('[cards]\n1 = "start, 1, 11"', {"cards": {"A": ["start", "1", "11"]}}),
        ('[cards]\nJ = "swap, any"', {"cards": {"J": ["swap", "any"]}}),
        ("deal = [5, 4, 4]", {"deals": [5, 4, 4]}),
        ('deal = "5-4-4"', {"deals": [5, 4, 4]}),
        ("deal = [6, 5]\ndeals = [6, 5, 4]", {"deals": [6, 5, 4]}),
        ("entrée = 1\ncases = 16", {"entrance": 1, "squares": 16}),
        ("jokers = true", {"options": ["jokers"]}),
        ("jokers = 0\noptions = 'jokers'", {}),
        ("squares = 18\nentrance = 2\npacks = 1\njokers = false", {}),
        ("preset = 'dog'\nsquares = 16\njokers = 3\ndeals = '6 5 4 3 2'", {"preset": "dog"}),
    ],
)
def test_a_file_means_what_its_writer_did(text, meant):
    assert msgspec.to_builtins(read(text)) == msgspec.to_builtins(read_rule_set(meant))
    for key, value in meant.items():
        assert msgspec.json.decode(msgspec.json.encode(read(text)))[key] == value


def test_every_word_of_a_rule_set_has_its_other_spellings_and_each_means_one_thing():
    assert {*vocabulary.KEYS, *vocabulary.OPTIONS} == {*RuleSet.__struct_fields__, *OPTIONS}
    for way, spelling in vocabulary.meanings(vocabulary.EFFECTS).items():
        assert [*map(str, read_effects(way.format(3)))] == [spelling.format(3)]
    for way, option in vocabulary.meanings(vocabulary.OPTIONS).items():
        assert read_rule_set({"options": way}).options == (option,)


@pytest.mark.parametrize(
    ("fields", "wider"),
    [
        ({"preset": "pioche", "options": ["pieu"], "deal": 6, "cards": {"5": "push 5"}}, False),
        ({"squares": 18, "entrance": 2, "packs": 1, "jokers": 2}, False),
        ({"preset": "pioche", "jokers": 0}, True),
        ({"preset": "jackaroo"}, True),
        ({"entrance": 0}, True),
        ({"deals": [5, 4]}, True),
        ({"options": ["no-passing"]}, True),
        *(({"cards": {"2": effect}}, True) for effect in ("stop", "any", "split 2 in 2")),
    ],
)
def test_which_rule_sets_are_wider_than_the_first_releases(fields, wider):
    assert read_rule_set(fields).is_wider == wider


def test_the_wire_has_no_wider_key_at_its_default_and_always_a_deal_of_two_numbers():
    released = {"sides", "seats", "teams", "packs", "deal", "cards", "settings"}
    assert msgspec.to_builtins(resolve(read("jokers = 2"))).keys() == released
    assert resolve(read("deals = [6, 5, 4]")).deal == (6, 5)
    assert resolve(read("deals = [3]")).deal == (3, 3)


def test_a_key_replaces_what_the_preset_has():
    rules = resolve(read("preset = 'dog'\nsquares = 18\nentrance = 2\njokers = 0\ndeal = 5"))
    assert (rules.shape, rules.deals, len(rules.all_cards())) == ((4, 18, 2), (), 104)
    assert "pieu" not in rules.settings


@pytest.mark.parametrize(
    "sheet", [*SHEETS.values(), {"jokers": 0, "preset": "dog", "cards": {"2": []}}]
)
def test_a_rule_set_that_is_written_reads_back_the_same(sheet):
    asked = read_rule_set(sheet | {"name": 'Chez "Mémé" \\ 王 🎲 = #'})
    assert read(write_house_rules(asked)) == asked


def test_each_name_has_a_file_of_its_own_inside_the_folder():
    assert file_name_for("Chez Mémé") == file_name_for("chez-meme") == "chez-meme.toml"
    names = ["a b", "a+b", "../a b", "🎲", "🎯", "NUL", "\ufdfa" * 64, "a" * 64, "a" * 63]
    files = {file_name_for(name) for name in names}
    assert len(files) == len(names)
    assert all(re.fullmatch(r"\w[\w-]{0,50}\.toml", file) for file in files)
    assert "nul.toml" not in files


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_that_is_not_utf_8_says_to_save_it_so(encoding):
    with pytest.raises(RulesError, match="Save it as UTF-8"):
        read_house_rules(CLEAN.encode(encoding))


REFUSALS = [
    ("#" * (MAX_FILE_BYTES + 1), "at most 64 KiB"),
    ("preset = simple", "line 1, column 10). Put words in quotes"),
    ("[cards]\nA = start, 1", "line 2, column 5). Put words in quotes"),
    ("preset = “simple”", "Replace the curly quotes"),
    ('name = "l’été"\npreset = "simple”', "Replace the curly quotes"),
    ('preset\u00a0= "simple"', "no-break space"),
    ("Our rules\nplayers = 4", "begin a remark with '#'"),
    ("a" + ".a" * 30_000 + " = 1", "line 1: This line has too many dots"),
    ("options = '" + "\ufdfa" * 21_000 + "'", "The value of 'options' is too long"),
    ("options = 'no-centre'", "Unknown option 'no-centre'. The options are: draw, ace-11,"),
    ("options = 'exchange'", "sweep-foes, free-discard."),
    ("options = 'sweep-8'", "The options are"),
    ("preset = 'tac'", "The presets are: confrerie, simple,"),
    ("colours = 4", "The keys here are: name, preset,"),
    ("[cards]\n14 = 4", "The keys here are: A, 2,"),
    ("pieu = true", 'Write it as: options = ["pieu"]'),
    ("[cards]\n7 = 'split'", "the effects are: start, N, -N, sweep N, split N,"),
    ("[cards]\n7 = 'split 7 in 3'", "Unknown effect 'split 7 in 3'. With a number"),
    ("[cards]\n7 = '1.5'", "Unknown effect '1.5'. With a number"),
    ("[cards]\nA = 'strat or 1'", "Unknown effect 'strat'. Did you mean 'start'?"),
    ("[cards]\n4 = 'reculle de 4'", "Did you mean 'recule de 4'?"),
    (
        "deal = 13\n[cards]\n2 = 'any'\n3 = 'any'\n4 = 'any'\n"
        "5 = '-1, -2, -3, -4, -5, -6, -7, -8'\n6 = '14, 15, 16, 17, 18, 19, 20, 21'",
        "One hand could hold 308 effects",
    ),
    ("squares = 15", "'squares' cannot be 15. It can be: 12, 14, 16, 18."),
    ("entrance = -1", "'entrance' cannot be -1"),
    ("packs = 4", "'packs' cannot be 4"),
    ("jokers = 5", "'jokers' cannot be 5"),
    ("deals = '1-1-1-1-1-1-1-1-1'", "'deals' takes 1 to 8 numbers"),
    ("deal = 6\ndeals = [5, 4, 4]", "Keep one of them"),
    ("deals = [5, 4, 0]", "each player 1 to 13"),
    ("players = 8\npacks = 1\ndeals = [5, 4, 7]", "it takes 56 cards"),
    ("squares = 12\n[cards]\n2 = 24", "from 1 to 23"),
    ("[cards]\nQ = ['sweep 12', 'push any 12']", "two results"),
    ("[cards]\n2 = 'any'\n3 = 12", "Card 2 has both '12' and 'sweep 12'"),
    ("[cards]\n2 = 'any'\n3 = 'split 3'", "Card 2 has more than one split"),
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
        "# " + "." * 200,
        "team_size = 1\n[cards]\nQ = ['sweep 12', 'push any 12']",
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
        for key in RuleSet.__struct_fields__:
            with suppress(RulesError):
                resolve(read_rule_set({key: value}))
        for rules in (value, {"cards": {"5": value}}):
            with suppress(RulesError):
                resolve(read_rule_set(rules))
