import pytest

import tock_client


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def connect(server):
    """Connects to the test's real server."""
    return lambda name="Ada", **more: tock_client.connect(
        "127.0.0.1", server.port, name=name, **more
    )
