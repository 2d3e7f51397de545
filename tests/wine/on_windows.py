"""Tock on Windows Python, under Wine, on machine 1 of a private LAN. `.ci/wine` runs these."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.browsers import Phone, chromium
from tests.support.lan import Lan
from tests.support.programs import QUICK, run
from tests.support.samples import RANKS, SHORT_GAME
from tock_protocol.programs.orders import Orders
from tock_protocol.rules.files import write_house_rules
from tock_protocol.rules.reading import read_rule_set

WORK = Path(os.environ["TOCK_WINE"])
PYTHON = ["/usr/bin/wine", str(WORK / "py" / "python.exe")]
TOCK = [*PYTHON, "-m", "tock_client"]
SHORTEST = SHORT_GAME | {"squares": 12, "cards": dict.fromkeys(RANKS, "start, 1, 23")}
SHORT = ("--rules", WORK / "short.toml")
CODE = r"(?:[0-9A-F]{4} ){3}[0-9A-F]{4}"
AS_WINDOWS_10 = ("HKCU\\Software\\Wine", "/v", "Version", "/d", "win10", "/f")
SETTINGS = {
    "WINEPREFIX": WORK / "prefix",
    "WINEPATH": WORK / "py" / "Library" / "bin",
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=",  # or it would offer to download them
}


class Windows:
    def __init__(self, lan):
        self.prefix = [*lan.on(1), "env", *(f"{key}={value}" for key, value in SETTINGS.items())]

    def run(self, *words, told=""):
        """Through a pipe, since Python under Wine cannot write to a file of Unix's."""
        pipes = {"input": told, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run([*self.prefix, *words], encoding="utf-8", timeout=300, **pipes)

    def install(self):
        """Wine saves its registry as it ends, and a power cut before that would lose it."""
        SETTINGS["WINEPREFIX"].mkdir(exist_ok=True)
        self._unheard("/usr/bin/wine", "reg", "add", *AS_WINDOWS_10)
        self._unheard("wineserver", "-w")

    def boot(self):
        """Or each program would start Wine's services, which would then hold its pipes open."""
        self._unheard("wineserver", "-p")
        self._unheard("/usr/bin/wine", "cmd", "/c", "exit")

    def _unheard(self, *command):
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run([*self.prefix, *command], check=True, timeout=300, **nowhere)


@pytest.fixture(scope="module")
def lan():
    lan = Lan(2)
    yield lan
    lan.close()


@pytest.fixture(scope="module")
def windows(lan):
    windows = Windows(lan)
    SHORT[1].write_text(write_house_rules(read_rule_set(SHORTEST)), encoding="utf-8")
    try:
        windows.install()
        windows.boot()
        yield windows
    finally:
        lan.cut_the_power(1)


@pytest.fixture
def on_windows(windows, piped):
    return lambda *words, who="Łucja": piped(
        *words, "--name", who, who=who, prefix=windows.prefix, tock=TOCK
    )


@pytest.fixture
def on_linux(lan, piped):
    return lambda *words: piped(*words, "--name", "Papi", who="Papi", prefix=lan.on(2))


def play_out(*players):
    for player in players:
        player.answer_everything()
    assert [player.finish() for player in players] == [0] * len(players), players[0].said[-20:]


@pytest.mark.parametrize(("language", "won"), [("en", "wins!"), ("fr", "gagne")])
def test_a_game_against_a_bot_that_thinks_in_a_worker(on_windows, language, won):
    lucja = on_windows("play", *SHORT, "--bots", "normal", "--bot-delay", "0", "--lang", language)
    play_out(lucja)
    assert won in lucja.said[-1]
    assert any("Łucja" in line for line in lucja.said)


def test_a_linux_guest_finds_a_windows_host_over_tls_and_both_outlast_a_kill(
    lan, windows, on_windows, on_linux
):
    lucja = on_windows("host", *SHORT, *QUICK, "--no-web", "--table-name", "***")
    lucja.expect("tock join 10.77.0.1")
    code = lucja.expect(CODE)[0]
    assert any("***" in run("list", prefix=lan.on(2)).stdout for _ in range(20))
    papi = on_linux("join")
    assert papi.expect(CODE)[0] == code
    lucja.expect("Papi takes seat")
    lucja.type("1", "1")  # the start, and her move if she plays first
    papi.expect("Your turn")

    lan.cut_the_power(1)
    papi.expect(r"Looking for \*\*\*")
    windows.boot()
    lucja = on_windows("resume")
    papi.expect("You are back")
    play_out(lucja, papi)
    assert lucja.said[-1] == papi.said[-1]


def test_a_windows_guest_at_a_server_that_requires_tls(lan, serve, on_windows):
    server = serve("--require-tls", prefix=lan.on(2))
    lucja = on_windows("host", "--on", f"10.77.0.2:{server.port}", *SHORT, *QUICK, "--no-web")
    assert lucja.expect(CODE)[0] in server.log.read_text()
    play_out(lucja)


def test_a_phone_sits_down_through_a_windows_hosts_page(lan, on_windows, tmp_path):
    lucja = on_windows("host", *SHORT, *QUICK)
    lucja.expect(CODE)
    with chromium(lan.on(2), tmp_path) as browser:
        phone = Phone.new(browser, "http://10.77.0.1:18019")
        phone.page.get_by_role("textbox").fill("Mémé")
        phone.page.keyboard.press("Enter")
        lucja.expect("Mémé takes seat")
        phone.expect("Łucja")
        assert phone.complaints == []


def test_a_store_of_the_first_release_is_migrated_checked_and_backed_up(windows, tmp_path):
    data = shutil.copytree(Path(__file__).parents[1] / "data" / "store-1", tmp_path / "Łucja")
    server = [*PYTHON, "-m", "tock_server"]
    orders = Orders(str(data), str(log := tmp_path / "log"), "127.0.0.1", 0)
    windows.run(*server, "child", told=orders.as_line().decode())
    assert "format 2" in log.read_text("utf-8")
    assert windows.run(*server, "backup", "--data", data, tmp_path / "copy").returncode == 0
    checked = windows.run(*server, "check", "--data", tmp_path / "copy")
    assert checked.stdout == "The store is sound.\n"
