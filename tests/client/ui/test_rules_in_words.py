"""`tock rules`: its sentences follow the rules, and its words can go into a house-rules file."""

import re

import pytest

from tests.client.ui.tables import use_language
from tests.support.samples import SHEETS
from tock_client.words.cards import card_briefly, card_in_full
from tock_client.words.language import languages
from tock_client.words.rules import rules_in_full
from tock_client.words.surprises import notes_on
from tock_protocol.rules import vocabulary
from tock_protocol.rules.catalogue import PRESETS
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve


@pytest.fixture(params=languages())
def language(request):
    use_language(request.param)
    yield
    use_language("en")


def explained(**fields):
    asked = read_rule_set(fields)
    return "\n".join(line.text for line in rules_in_full(asked, resolve(asked)))


def notes(**fields):
    return notes_on(asked := read_rule_set(fields), resolve(asked))


@pytest.mark.parametrize("effect", [spelling.format(7) for spelling in vocabulary.EFFECTS])
def test_the_words_for_an_effect_can_be_written_in_a_file(language, effect):
    """If a translation fails this, add its words to tock_protocol/rules/vocabulary.py."""
    for effects in ([effect], ["-1", effect]):
        rules = resolve(read_rule_set({"cards": {"7": effects}}))
        for words in (card_briefly(rules, "7"), card_in_full(rules, "7")):
            assert read_rule_set({"cards": {"7": words}}).cards == {"7": tuple(effects)}


def test_no_square_is_called_by_the_usual_boards_number(language):
    options = ["centre", "fast-start", "swap-from-start", "no-second-lap"]
    text = explained(squares=14, entrance=1, options=options, cards={"7": "6"})
    assert not re.search(r"\b(18|16|7)\b", re.sub(r"(?m)^7 ", "", text))


@pytest.mark.parametrize(
    ("fields", "said", "unsaid"),
    [
        ({}, "your own too", "corner"),
        ({"options": "no-self-capture"}, "cannot pass one of its own colour", "your own too"),
        ({"options": "sweep-foes"}, "spares your team's", "your own too"),
        ({"preset": "simple"}, "from its 16", "sweep"),
        ({"squares": 12, "entrance": 3}, "from its 9", "cannot turn in"),
        ({"squares": 14, "options": "centre"}, "The corners are the squares 5.", "pushed"),
        ({"options": "free-discard"}, "play a card or discard one", "you must"),
        ({"deals": [5, 5, 3]}, "dealt 5, 5 and 3", "each later deal"),
        ({"preset": "dog"}, "It has 6 jokers.", "then becomes the dealer"),
    ],
)
def test_the_sentences_follow_the_settings(fields, said, unsaid):
    assert said in explained(**fields)
    assert unsaid not in explained(**fields)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"cards": {"10": "skip"}}, "write 'stop'"),
        ({"cards": {"2": "again"}}, "Card 2 can never be played"),
        ({"options": "ace-11, jack-11"}, "'jack-11' changes nothing"),
        ({"options": "push-5", "cards": {"5": "5"}}, "card 5 undoes what 'push-5' does"),
        ({"options": "sweep-7", "cards": {"Q": "sweep 12"}}, "card Q undoes what 'sweep-7' does"),
        ({"cards": {"K": "start, sweep 13"}}, "The queen still sweeps"),
        ({"preset": "keezen", "options": "sweep-king"}, "does nothing to card K"),
        ({"preset": "simple", "options": "sweep-foes"}, "no card has that effect"),
        ({"players": 3, "options": "no-exchange"}, "there are no teams"),
        ({"preset": "pioche", "deals": [5, 4, 4]}, "only one deal"),
    ],
)
def test_a_rule_set_that_will_surprise_has_a_note(fields, said):
    [note] = notes(**fields)
    assert said in note
    assert note in explained(**fields)


@pytest.mark.parametrize("fields", [*SHEETS.values(), *({"preset": name} for name in PRESETS)])
def test_the_presets_and_published_sheets_have_none(fields):
    assert notes(**fields) == []
