import os

import pytest

from tests.support.lan import Lan
from tests.support.servers import Server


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

    def start(*flags, data=None, prefix=()):
        servers.append(Server(data or tmp_path / f"server-{len(servers)}", *flags, prefix=prefix))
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
