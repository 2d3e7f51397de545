"""A compiled translation is only ever a shortcut to its source."""

import pytest

from tock_client.profile.catalogues import load_catalogue


@pytest.fixture
def says_yes(tmp_path):
    def load(word):
        source = tmp_path / "xx.po"
        header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n'
        source.write_text(f'{header}\nmsgid "yes"\nmsgstr "{word}"\n', "utf-8")
        return load_catalogue(source).gettext("yes")

    return load


def test_it_is_compiled_once_and_again_when_its_source_changes(says_yes, monkeypatch):
    assert (says_yes("oui"), says_yes("sí")) == ("oui", "sí")
    monkeypatch.delattr("polib.pofile")
    assert says_yes("sí") == "sí"


@pytest.mark.parametrize("length", [0, 10, 40, -3])
def test_a_copy_that_is_cut_short_is_made_again(says_yes, tock_home, length):
    says_yes("oui")
    [kept] = (tock_home / "cache").iterdir()
    kept.write_bytes(kept.read_bytes()[:length])
    assert says_yes("oui") == "oui"


def test_a_home_that_cannot_be_written_stops_nothing(says_yes, tock_home):
    tock_home.write_text("a file in its place")
    assert says_yes("oui") == "oui"
