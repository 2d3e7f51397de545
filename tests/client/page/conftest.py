import logging
import sys
from contextlib import closing

import pytest

from tests.support.browsers import Phone, Web, chromium
from tests.support.lan import Lan
from tests.support.needs import require
from tests.support.servers import Server
from tock_client.consoles.page.serving import serve_page
from tock_client.flows.servers import Running
from tock_client.launch.page_child import listen_for_browsers
from tock_client.library.client import connect
from tock_protocol.network import Address


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server") / "data")
    yield server
    server.kill()


@pytest.fixture
async def owner(server):
    """Their table is closed after the test, since the next one has the same server."""
    async with connect("127.0.0.1", server.port, name="Papi") as client:
        yield client
        if client.table:
            await client.close_table()


@pytest.fixture
async def start_page(server, owner, nursery, caplog):
    """Serves the page on loopback in this process, so that a test can first lower its limits."""
    require(sys.platform != "darwin", "macOS has one address on loopback")

    def start(names=(), guests_open_tables=False, fingerprint=None):
        listener = listen_for_browsers("127.0.0.1", 0, or_any_port=False)
        running = Running(Address("127.0.0.1", server.port), owner.server_id, None, fingerprint)
        nursery.start_soon(serve_page, listener, running, names, guests_open_tables)
        return listener.getsockname()[1]

    yield start
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture(scope="module")
def home_network():
    """The host is machine 1, and the browser machine 2."""
    with closing(Lan(2)) as lan:
        yield lan


@pytest.fixture(scope="module")
def browser(home_network, tmp_path_factory):
    with chromium(home_network.on(2), tmp_path_factory.mktemp("browser")) as browser:
        yield browser


@pytest.fixture
def phone(browser):
    phones = []

    def open_page(url, *size, **others):
        phones.append(Phone.new(browser, url, *size, **others))
        return phones[-1]

    yield open_page
    for each in phones:
        each.context.close()
    assert not [complaint for each in phones for complaint in each.complaints]


@pytest.fixture
def club(home_network, serve, tmp_path):
    """`tock web`, for a server that deals from a seed."""
    server = serve("--bind", "127.0.0.1", "--seed", "3", prefix=home_network.on(1))
    web = Web(server.address, home=tmp_path / "web", prefix=home_network.on(1))
    web.server = server
    yield web
    web.kill()
    assert not web.log.read_text()
