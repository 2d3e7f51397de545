"""`tock web`, and the page beside `tock host`."""

import socket
from contextlib import suppress

import psutil
import pytest
import trio

from tests.support.browsers import Web
from tests.support.programs import run
from tests.support.tabs import fetch, open_tab


@pytest.fixture
def server(serve):
    return serve()


def test_tock_web_alone_keeps_its_games_through_a_stop(tmp_path):
    web = Web("--bind", "127.0.0.1", home=tmp_path / "web")

    async def first_evening():
        async with open_tab(web.port) as tab:
            await tab.give_name("Léa")
            for button in ("Open a table", "Open the table", "Start the game"):
                await tab.tap(button)
            await tab.expect("EXCHANGE")
            await tab.keep()
            web.process.terminate()
            await tab.until(lambda: tab.close_code)
        return tab.cookie

    async def second_evening(cookie):
        async with open_tab(web.port, cookie=cookie) as tab:
            await tab.expect("EXCHANGE")

    try:
        cookie = trio.run(first_evening)
        assert (web.process.wait(), web.log.read_text()) == (0, "")
        web.kill()
        web.start()
        trio.run(second_evening, cookie)
    finally:
        web.kill()


def test_a_hosts_page_is_as_private_as_its_server_and_is_started_again(server, piped):
    with socket.socket() as other:
        with suppress(OSError):  # another test may have it, which does as well
            other.bind(("127.0.0.1", 18019))
            other.listen()
        host = piped("host", "--on", server.address, "--name", "Papi")
        port = int(host.expect(r"http://127\.0\.0\.1:(\d+)")[1])
    for _ in range(2):
        assert trio.run(fetch, port, "/").status == 200
        (page,) = psutil.Process(host.process.pid).children()
        page.kill()
        page.wait()


def test_a_busy_port_that_was_asked_for_is_an_error(server):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        for words in (
            ("web", server.address, "--bind", "127.0.0.1", "--port", port),
            ("host", "--on", server.address, "--web-port", port),
        ):
            done = run(*words)
            assert (done.returncode, done.stderr.count("\n")) == (1, 1)
            assert f"Port {port} is busy" in done.stderr
