import os

import pytest

from hatch_build import compile_catalogues
from tests.support.lan import Lan
from tests.support.programs import InTerminal, Piped
from tests.support.releases import FIRST_RELEASE, installed
from tests.support.servers import Server


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # once, before the workers start
        compile_catalogues()


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a worker often only waits for the programs that it runs."""
    return (yield) + 1


@pytest.fixture(autouse=True)
def tock_home(tmp_path, monkeypatch):
    """No test touches the real settings and games, or depends on the system's language."""
    monkeypatch.setenv("TOCK_HOME", str(tmp_path / "home"))
    for name in [name for name in os.environ if name.startswith(("LC_", "LANG", "NO_COLOR"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("LANG", "C.UTF-8")
    return tmp_path / "home"


@pytest.fixture
def serve(tmp_path):
    """Starts real servers, and ends them with the test."""
    servers = []

    def start(*flags, data=None, **others):
        servers.append(Server(data or tmp_path / f"server-{len(servers)}", *flags, **others))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def lan():
    lan = Lan(3)
    yield lan
    lan.close()


@pytest.fixture(scope="session")
def first_release():
    """The Python of an environment that has Tock 1.0.0 installed."""
    return installed(FIRST_RELEASE)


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
