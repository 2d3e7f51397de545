"""What the page costs: `python -m tests.benchmarks.page`, as root on Linux with Chromium.

The browser and the host are two machines of a private LAN. The crowd is on loopback, where
clients that speak the script's messages stand for browsers.
"""

import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import psutil
import trio

from tests.benchmarks.client import RUNS, report, until_shown
from tests.support.browsers import Phone, Web, chromium
from tests.support.lan import Lan
from tests.support.programs import Piped
from tests.support.servers import Server
from tests.support.tabs import open_tab
from tock_client.library.client import connect

TAPS = 100
BROWSERS, AT_A_TABLE = 50, 5
SECONDS_AT_PLAY = 20

# From the click to the new picture being in the document.
TIMED_TAP = """(place) => new Promise((done) => {
    const began = performance.now();
    new MutationObserver(() => done(performance.now() - began))
        .observe(document.getElementById("hand"), { attributes: true, subtree: true });
    const click = new MouseEvent("click", { bubbles: true, clientX: 100 * place });
    document.querySelectorAll(".card")[place].dispatchEvent(click);
})"""
LOADED = """performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"""


def in_a_browser(scratch, players):
    with ExitStack() as stack:
        lan = stack.enter_context(closing(Lan(2)))
        browser = stack.enter_context(chromium(lan.on(2), scratch))
        flags = ("--players", players, "--option", "fast-start", "--bot-delay", 0)
        host = Piped("host", *flags, home=scratch / f"host {players}", prefix=lan.on(1))
        stack.callback(host.kill)
        phone = Phone.new(browser, host.expect(r"http://\S+:\d+")[0])
        phone.type("Léa")
        host.expect("Léa")
        host.answer_everything()
        phone.expect("EXCHANGE")
        dealt = next(n for n, told in enumerate(phone.received) if "EXCHANGE" in told)
        pictures = phone.received[1 : dealt + 1]  # more have come since, as the bots give
        size = phone.page.evaluate(LOADED) + sum(len(told.encode()) for told in pictures)
        print(f"a first visit, up to a hand, {players} players: {size / 1024:.0f} KiB (target 150)")
        for _ in range(20):  # so that there are moves to tell and pawns to draw
            phone.page.wait_for_selector(".asked")
            phone.press("Enter")
            phone.page.wait_for_timeout(100)
        while not phone.page.locator(".asked .card").nth(1).count():
            phone.press("Enter")
            phone.page.wait_for_timeout(500)
        phone.page.wait_for_timeout(1500)
        first = phone.page.locator(".card").first.get_attribute("aria-pressed") == "true"
        seconds = []
        for tap in range(first, TAPS + first):
            seconds.append(phone.page.evaluate(TIMED_TAP, tap % 2) / 1000)
            phone.page.wait_for_timeout(50)
        report(f"a tap answered, {players} players", seconds, 50)


async def crowd(server, web):
    waits = []

    async def play(tab):
        while True:
            await tab.until(lambda: 'class="call"' in tab.picture["html"])
            await trio.sleep(0.4)
            began = time.perf_counter()
            await tab.answer("key", "enter")
            waits.append(time.perf_counter() - began)
            tab.received.clear()

    async def guest(task_status):
        async with open_tab(web.port) as tab:
            await tab.give_name("Léa")
            await tab.expect("Read the rules")
            task_status.started()
            await play(tab)

    async with trio.open_nursery() as nursery:
        for _ in range(BROWSERS // AT_A_TABLE):
            async with connect("127.0.0.1", server.port, name="Papi") as owner:
                await owner.create({"players": 8, "options": ["fast-start"]})
                for _ in range(AT_A_TABLE):
                    await nursery.start(guest)
                await owner.start(level="greedy")
        page = psutil.Process(web.process.pid)
        spent, waits[:] = sum(page.cpu_times()[:2]), []
        await trio.sleep(SECONDS_AT_PLAY)
        spent = sum(page.cpu_times()[:2]) - spent
        print(
            f"{BROWSERS} browsers at boards for eight: {page.memory_info().rss / 2**20:.0f} MiB "
            f"(target 150), {spent / SECONDS_AT_PLAY:.0%} of a core, {len(waits)} keys answered "
            f"in a median of {statistics.median(waits) * 1000:.0f} ms"
        )
        nursery.cancel_scope.cancel()


def lobby(scratch):
    """Each host is killed, so each needs a home and a network of its own."""
    seconds = {"with the page": [], "with --no-web": []}
    for run in range(RUNS):
        for (kind, taken), flags in zip(seconds.items(), [(), ("--no-web",)], strict=True):
            with closing(Lan(1)) as lan:
                where = {"home": scratch / f"{kind} {run}", "prefix": lan.on(1)}
                taken.append(until_shown("Start the game", "host", *flags, **where))
    for kind, taken in seconds.items():
        print(f"the host's lobby, {kind}: median {statistics.median(taken) * 1000:.0f} ms")


def main(scratch):
    lobby(scratch)
    for players in (4, 8):
        in_a_browser(scratch, players)
    with ExitStack() as stack:
        server = Server(scratch / "club", "--bot-delay", "0.7")
        stack.callback(server.kill)
        web = Web(server.address, "--bind", "127.0.0.1", home=scratch / "web")
        stack.callback(web.kill)
        trio.run(crowd, server, web)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
