import re
import string

import pytest

from tests.client.ui.tables import SetUp, use_language
from tests.support import translations
from tock_client.consoles.screen.drawing.table import draw_table
from tock_client.library.errors import Refused
from tock_client.play.lessons import LESSONS
from tock_client.words.board import board_in_words, steps_to_home
from tock_client.words.language import explain, languages, system_language, translate
from tock_client.words.lines import Line, width, wrap
from tock_client.words.narrator import told_apart
from tock_client.words.rules import LEVEL_HELP, OPTION_HELP, OPTION_LABELS, PRESET_HELP
from tock_protocol.messages import LEVELS
from tock_protocol.messages.replies import Error
from tock_protocol.rules.catalogue import OPTIONS, PRESETS
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve


@pytest.fixture(params=languages())
def language(request):
    use_language(request.param)
    yield request.param
    use_language("en")


def fields(template):
    return {field for _, field, _, _ in string.Formatter().parse(template) if field}


@pytest.mark.parametrize("code", languages()[1:])
def test_no_translation_is_missing_or_left_over(code):
    catalogue, sentences = translations.read(code), translations.sentences()
    assert [(m.id, m.context) for m in catalogue][1:] == [(m.id, m.context) for m in sentences][1:]
    for message in list(catalogue)[1:]:
        originals = message.id if message.pluralizable else [message.id]
        for translated in message.string if message.pluralizable else [message.string]:
            assert translated, message.id
            assert fields(translated) in map(fields, originals), message.id


def test_every_error_class_is_searched_for_sentences():
    source = "".join(
        path.read_text("utf-8")
        for package in translations.PACKAGES
        for path in (translations.ROOT / package).rglob("*.py")
    )
    errors = set(re.findall(r"class (\w+)\((?:TockError|ConnectionLost)\)", source))
    assert errors - set(translations.MARKERS) == {"Refused"}


def test_everything_with_a_name_is_explained():
    assert list(OPTION_HELP) == list(OPTION_LABELS) == list(OPTIONS)
    assert list(PRESET_HELP) == list(PRESETS)
    assert set(LEVEL_HELP) == set(LEVELS)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR", "LC_ALL": "en_GB.UTF-8"}, "en"),
        ({"LANGUAGE": "de:fr"}, "fr"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
    ],
)
def test_the_language_follows_the_system(monkeypatch, variables, expected):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert system_language() == expected


def test_a_refusal_is_translated_only_from_our_own_sentences(language):
    known = Error(1, "seat_taken", "Seat b is taken.", "Seat {seat} is taken.", {"seat": "b"})
    assert explain(Refused(known)) == {"en": known.message, "fr": "La place b est prise."}[language]
    strange = Error(1, "later", "No\x1b.", "{seat.__class__}", {"seat": "b"})
    assert explain(Refused(strange)) == "No\ufffd."


def test_each_lesson_fits_its_panel_and_its_line(language):
    for lesson in LESSONS:
        for text in (lesson.task, lesson.correction):
            assert len(wrap(Line(f"{translate('Not quite.')} {translate(text)}"), 20)) <= 13
        assert width(translate(lesson.praise)) <= 79


@pytest.mark.parametrize("kind", ["play", "give", "discard", "fold"])
@pytest.mark.parametrize("position", ["-/-/-/-", "ah4/-/-/-", "b16/b18/-/-", "a15,b1,c12/c13/-/-"])
async def test_the_last_three_lines_are_never_cut(language, kind, position):
    table = SetUp(position, "AS 4D 7C 10H JH QH KS")
    chooser = await table.ask(kind)
    for place in range(len(chooser.hand)):
        chooser.go_to_card(place)
        for _ in range(2):
            picture = str(draw_table(table.controls.scene(), table.reader.settings, 80, 24))
            assert "…" not in "".join(picture.split("\n")[-3:]), picture
            await chooser.enter()


async def test_steps_to_home_count_the_room_that_is_left():
    rules = SetUp("-/-/-/-").view.resolved
    assert steps_to_home(rules, "a12,b4,ah4/-/-/-", "a") == {"a12": "5 to 7", "b4": "67 to 69"}
    assert steps_to_home(rules, "a16,ah2/-/-/-", "a") == {"a16": "1"}
    assert steps_to_home(rules, "a16,ah1/-/-/-", "a") == {"a16": "home is blocked"}


async def test_the_board_in_words():
    assert [line.text for line in board_in_words(SetUp("-/-/-/-").narrator, "a12,ah4/-/c18/-")] == [
        "Léa, side a (you): home 4; a12 (steps to home: 5 to 7); 2 in camp.",
        "Papi, side b: 4 in camp.",
        "Mémé, side c (your partner): c18 (steps to home: 71 to 74); 3 in camp.",
        "Hugo, side d: 4 in camp.",
    ]


def test_two_people_of_one_name_are_told_apart():
    assert told_apart({"a": "Léa", "b": "Léa", "c": "Zoé"}) == {
        "a": "Léa A",
        "b": "Léa B",
        "c": "Zoé",
    }


def test_a_pawn_that_has_just_started_is_a_lap_from_a_home_that_opens_there():
    rules = resolve(read_rule_set({"preset": "dog"}))
    assert steps_to_home(rules, "a16*/-/-/-", "a") == {"a16": "65 to 68"}
    assert steps_to_home(rules, "a16/-/-/-", "a") == {"a16": "1 to 4"}
