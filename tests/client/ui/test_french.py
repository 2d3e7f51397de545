"""Sentences that are put together from pieces must come out as French."""

from dataclasses import replace

import pytest

from tests.client.ui.tables import SetUp, use_language
from tock_client.words.board import board_in_words
from tock_client.words.language import _
from tock_client.words.narrator import told_apart
from tock_client.words.rules import OPTION_LABELS, label_in_words
from tock_protocol.messages.fields import Reason
from tock_protocol.rules.reading import read_rule_set


@pytest.fixture(autouse=True)
def french():
    use_language("fr")
    yield
    use_language("en")


@pytest.mark.parametrize(
    ("name", "whose"),
    [
        ("Mémé", "de Mémé"),
        ("Éric", "d'Éric"),
        ("Yves", "d'Yves"),
        ("Yannick", "de Yannick"),
        ("Jean de Ottawa", "de Jean de Ottawa"),
        ("{player}", "de {player}"),
    ],
)
async def test_de_is_elided_before_a_name_and_the_name_is_left_alone(name, whose):
    narrator = replace(SetUp("-/-/-/-").narrator, names={"b": name})
    assert narrator.pawns_of("b") == f"un pion {whose}"
    assert narrator.pawns_of("b", 2) == f"2 pions {whose}"
    reason = Reason(code="takes", message="", template="It takes {player}.", seat="b")
    assert narrator.reason(reason) == f"Ce coup mange un pion {whose}."


def test_que_is_elided_and_a_square_is_no_name():
    assert _("Waiting for {player} to start.", player="Anne").startswith("On attend qu'Anne ")
    assert _("{source} to {target}", source="a3", target="a8") == "de a3 à a8"


def test_bots_are_robots():
    names = {"a": "Bot 1", "b": "Bot 2", "c": "Robot 2", "d": "Bot 3 de Léa"}
    assert list(told_apart(names).values()) == ["Robot 1", "Robot 2 B", "Robot 2 C", "Bot 3 de Léa"]


async def test_a_listener_hears_the_home_by_name():
    first, *_others = board_in_words(SetUp("-/-/-/-").narrator, "ah3/-/-/-")
    assert first.text.endswith(" maison 3; 3 au camp.")


def test_a_preset_and_its_options_are_in_words_and_a_familys_name_is_kept():
    assert label_in_words("confrerie + draw + swap-any") == "Confrérie + pioche + valet libre"
    assert label_in_words("dog*") == "Dog*"
    assert label_in_words("chalet + draw") == "chalet + draw"


@pytest.mark.parametrize("option", OPTION_LABELS)
def test_an_options_label_can_be_written_in_a_file(option):
    assert read_rule_set({"options": [_(OPTION_LABELS[option])]}).options == (option,)
