import pytest

from tests.support.programs import InTerminal, Piped


def _starter(kind, tmp_path):
    """Each person has a home of their own, named after them, as on separate machines."""
    started = []

    def start(*words, who="Léa", **others):
        started.append(kind(*words, **({"home": tmp_path / who} | others)))
        return started[-1]

    yield start
    for program in started:
        program.kill()


@pytest.fixture
def piped(tmp_path):
    yield from _starter(Piped, tmp_path)


@pytest.fixture
def terminal(tmp_path):
    yield from _starter(InTerminal, tmp_path)
