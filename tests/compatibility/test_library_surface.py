"""Programs rely on each line of library.txt. Add lines freely; change or remove none."""

import re
from pathlib import Path

from tests.compatibility.library_surface import surface

LISTED = Path(__file__).with_name("library.txt").read_text().splitlines()


def keeps(offered, listed):
    """A function may gain arguments after its last, if they have defaults."""
    if not listed.endswith(")"):
        return offered == listed
    return re.fullmatch(re.escape(listed[:-1]) + r"((, )?(\*, )?\w+=[^,]+)*\)", offered)


def test_all_that_is_listed_is_offered():
    offered = list(surface())
    assert [line for line in LISTED if not any(keeps(each, line) for each in offered)] == []


def test_all_that_is_offered_is_listed():
    assert set(surface()) <= set(LISTED)
