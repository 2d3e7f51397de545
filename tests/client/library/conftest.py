import pytest

import tock_client
from tock_client.library import link


@pytest.fixture
def connect(server):
    """Connects to the test's real server."""
    return lambda name="Ada", **more: tock_client.connect(
        "127.0.0.1", server.port, name=name, **more
    )


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(link, "RETRY_SECONDS", 0.02)
