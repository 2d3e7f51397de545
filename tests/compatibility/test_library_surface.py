"""Programs rely on each line of library.txt. Add lines freely; change or remove none."""

from pathlib import Path

from tests.compatibility.library_surface import surface


def test_the_library_offers_exactly_what_is_listed():
    listed = Path(__file__).with_name("library.txt").read_text().splitlines()
    assert sorted(surface()) == sorted(listed)
