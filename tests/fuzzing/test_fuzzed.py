"""The fuzzers' own checks, on their seeds and on every input with which they have found a fault."""

import pytest

from tests.fuzzing.targets import DATA, SEEDS, TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_holds(name):
    found = [path.read_bytes() for path in (DATA / "fuzzed").glob(f"{name}-*")]
    for data in (*SEEDS[TARGETS[name]], *found):
        TARGETS[name](data)
