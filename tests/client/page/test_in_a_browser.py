"""The page in Chromium, at a phone's size and by touch."""

import io
import json
import re
import subprocess
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.support.browsers import BETWEEN_TAPS_MS, SIDEWAYS, SMALL_PHONE, Phone
from tests.support.needs import require
from tock_client.consoles import page
from tock_protocol.record.reading import read_record

HERE = Path(__file__).parent
STILL = {"reduced_motion": "reduce"}
MARKUP = "<img src=x onerror=alert(1)>{{7*7}}"
# Whatever a player cannot reach: out of the window, too small, or under something else.
OUT_OF_REACH = """[...document.querySelectorAll(".game :is(button, a)")].filter((control) => {
    const { x, y, right, bottom, width, height } = control.getBoundingClientRect();
    const inside = x >= 0 && y >= 0 && right <= innerWidth && bottom <= innerHeight;
    const onTop = control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    return !(inside && onTop && Math.min(width, height) >= 43.9);
}).map((control) => control.textContent)"""
# Whatever the edge of the window, or of its chart, cuts.
CUT_OFF = """[...document.querySelectorAll(".sheet :is(th, td, p, button, text)")].filter((it) => {
    const { left, right } = it.getBoundingClientRect();
    const frame = (it.closest("svg") ?? document.body).getBoundingClientRect();
    return left < frame.left || right > frame.right;
}).map((it) => it.textContent)"""


@pytest.fixture(scope="module")
def node_modules():
    folder = HERE / "node_modules"
    require(folder.exists(), "run: npm ci --prefix tests/client/page")
    return folder


@pytest.fixture
def check(node_modules):
    """With axe, and for what is out of reach or cut off on the smallest screens."""

    def check(phone):
        phone.page.evaluate((node_modules / "axe-core" / "axe.min.js").read_text("utf-8"))
        found = phone.page.evaluate("axe.run()")["violations"]
        assert not [(each["id"], each["nodes"][0]["html"]) for each in found]
        size = phone.page.viewport_size
        for width, height in (SIDEWAYS, SMALL_PHONE):
            phone.page.set_viewport_size({"width": width, "height": height})
            assert not phone.page.evaluate(OUT_OF_REACH)
            assert not phone.page.evaluate(CUT_OFF)
        phone.page.set_viewport_size(size)

    return check


@pytest.fixture
def table(club, piped, home_network, tmp_path):
    """Opens a table of the club's from a terminal, under these house rules."""

    def open_table(rules):
        (file := tmp_path / "rules.toml").write_text(rules)
        flags = ("--on", club.server.address, "--no-web", "--rules", file, "--bots", "greedy")
        host = piped("host", *flags, "--name", "Papi", prefix=home_network.on(1))
        host.expect("1. Start")
        return host

    return open_table


def all_cards(*effects):
    listed = json.dumps([str(effect) for effect in effects])
    return "[cards]\n" + "".join(f"{rank} = {listed}\n" for rank in [*"A23456789JQK", 10])


def photograph(terminal):
    """The screen's cells in their colours, with the blocks that a QR code is drawn in."""
    picture = Image.new("RGB", (terminal.screen.columns * 8, terminal.screen.lines * 16))
    pen, halves = ImageDraw.Draw(picture), {"█": (0, 15), "▀": (0, 7), "▄": (8, 15)}
    for y, row in terminal.screen.buffer.items():
        for x, cell in row.items():
            ink = "#ccc" if cell.fg == "default" else f"#{cell.fg}"
            ground = "#000" if cell.bg == "default" else f"#{cell.bg}"
            pen.rectangle((x * 8, y * 16, x * 8 + 7, y * 16 + 15), ground)
            if cell.data.strip():
                top, bottom = halves.get(cell.data, (5, 11))
                pen.rectangle((x * 8, y * 16 + top, x * 8 + 7, y * 16 + bottom), ink)
    return picture


def code_in(picture):
    return next((code.text for code in zxingcpp.read_barcodes(picture)), None)


def pawns(phone):
    return phone.page.eval_on_selector_all(".pawn", "(pawns) => pawns.map((pawn) => pawn.id)")


def tap_near(phone, pawn):
    phone.page.wait_for_timeout(BETWEEN_TAPS_MS)
    box = phone.page.locator(f"#{pawn}").bounding_box()
    phone.page.touchscreen.tap(box["x"] + box["width"] + 6, box["y"] - 4)


def test_the_script_passes_its_linter(node_modules):
    script = Path(page.__file__).parent / "static" / "page.js"
    with script.open() as source:
        command = [node_modules / ".bin" / "eslint", "--stdin", "--max-warnings", "0"]
        linted = subprocess.run(command, stdin=source, cwd=HERE, capture_output=True, text=True)
    assert linted.returncode == 0, linted.stdout + linted.stderr


def test_an_evening_through_a_reload_and_a_restart(terminal, home_network, phone, check, tmp_path):
    # Under these rules a bot backs its four pawns home in a few deals.
    (rules := tmp_path / "short.toml").write_text(
        'team_size = 1\noptions = ["backward-home"]\n' + all_cards("start", -3, -4, -5, -6)
    )
    at_home = {"who": "Papi", "prefix": home_network.on(1)}
    host = terminal("host", "--name", "Papi", "--rules", rules, "--bot-delay", 0, **at_home)
    url = host.wait_until(lambda: code_in(photograph(host)))
    assert url == "http://10.77.0.1:18019"
    assert url in host.text

    screen = phone(f"{url}/watch", (960, 540), **STILL)
    screen.expect("Papi")
    assert code_in(Image.open(io.BytesIO(screen.page.screenshot()))) == url
    lea, hugo = phone(url, SMALL_PHONE, "fr-CA", **STILL), phone(url, SMALL_PHONE, **STILL)
    for each, name in ((lea, "Léa"), (hugo, "Hugo")):
        each.type(name)
        host.expect(name)
    host.press("enter")
    lea.expect("Léa.*rentré")
    host.expect("0 home")
    host.press("esc")
    assert host.wait_until(lambda: code_in(photograph(host))) == url

    hand = lea.page.locator("#hand b").all_inner_texts()
    lea.page.reload()
    expect(lea.page.locator("#hand b")).to_have_text(hand)
    host.process.kill()
    expect(hugo.page.get_by_role("alert")).to_contain_text("Looking for the host")
    host = terminal("resume", **at_home)
    for each in (lea, hugo, screen):
        expect(each.page.locator(".lost")).to_have_count(0)
    expect(lea.page.locator("#hand b")).to_have_text(hand)

    taps = 0
    while not screen.page.locator(".result").count():
        if box := lea.page.evaluate(
            "document.querySelector('.asked #buttons .primary')?.getBoundingClientRect()"
        ):
            taps += 1  # at each end of the button in turn, so that no two make a double tap
            lea.page.touchscreen.tap(box["x"] + 10 + 50 * (taps % 2), box["y"] + 20)
        if hugo.page.locator(".asked").count():
            hugo.press("Enter")
        if host.wait_until(lambda: True) and "YOUR TURN" in host.text:
            host.press("enter")
        lea.page.wait_for_timeout(100)
    winner = re.search(r"(.+) wins!", screen.text)[1]
    host.expect("Play again")
    lea.expect("gagne")
    hugo.expect(f"{winner} wins!")
    assert 'id=\\"hand' not in "".join(screen.received)
    assert any('"ring": true' in told for told in hugo.received)
    expect(hugo.page.get_by_role("log")).to_contain_text("wins!")

    check(hugo)
    with hugo.page.expect_download() as saved:
        hugo.tap_on(hugo.page.get_by_role("link", name="Save the record"))
    heading = read_record(saved.value.path().read_bytes()).heading
    assert heading.players[heading.you].name == "Hugo"
    for each, button, shown in (
        (hugo, "Story", "Folds"),
        (lea, "Bilan", "Mains jetées"),
        (hugo, "Replay", r"1 of \d+"),
        (hugo, "Review", "Review of Hugo's play"),
    ):
        each.tap(button)
        each.expect(shown)
        check(each)
        each.press("Escape")
    host.click_on("Play again")
    hugo.expect("Deal 1, by")


def test_a_seven_and_a_jack_by_touch(club, phone, check):
    lea = phone(club.url, SMALL_PHONE)
    lea.expect("your name")
    check(lea)
    lea.tap("Learn to play")
    lea.tap("^The 7")
    lea.tap("^7 of")
    tap_near(lea, "a-b1")
    expect(lea.button("back pawn")).to_have_attribute("aria-pressed", "true")
    for steps in ("2", "3"):
        lea.tap(f"^{steps}$")
        lea.expect(f"{7 - int(steps)} steps left")
        lea.tap("^Next")
        expect(lea.page.locator(f"#a-b{1 + int(steps)}")).to_be_visible()
        if steps == "2":
            lea.tap("^Back")
    check(lea)
    lea.tap("^Play 7♥")
    lea.expect("Well done")
    assert {"a-b4", "a-c7", "b-camp3", "d-camp3"} <= set(pawns(lea))

    lea.press("Escape")
    lea.tap("^The jack")
    lea.tap("^jack of")
    for pawn in ("b-c9", "d-a12"):
        tap_near(lea, pawn)
        lea.expect("swap.*" + {"b": "Papi", "d": "Hugo"}[pawn[0]])
    lea.tap("^Play J♠")
    lea.expect("Well done")
    assert {"a-a12", "d-b2"} <= set(pawns(lea))


def test_the_longest_lesson_leaves_room_for_the_buttons(club, phone, check):
    lea = phone(club.url, SMALL_PHONE, "fr-CA", **STILL)
    for button in ("Apprendre à jouer", "^Le 7", "^7 de"):
        lea.tap(button)
    lea.expect("Jouer 7")
    check(lea)


def test_names_stay_text_and_the_star_fits_a_small_phone(club, table, phone, check):
    host = table(
        'players = 8\noptions = ["fast-start", "no-exchange"]\n' + all_cards("split 7", "start")
    )
    guest = phone(club.url, SMALL_PHONE, "fr-CA", **STILL)
    guest.type(MARKUP)
    guest.expect(re.escape(MARKUP[:12]))
    check(guest)
    host.answer_everything()
    for control in (".asked .primary", "#choices button:last-child", ".asked .primary"):
        guest.tap_on(guest.page.locator(control))
    guest.page.wait_for_selector("#counts")
    check(guest)
    guest.press("Enter")
    expect(guest.page.locator(".players b").first).to_have_text(MARKUP)
    expect(guest.page.get_by_role("log")).to_contain_text(MARKUP)
    assert not guest.page.locator("img[src=x]").count()
    screen = phone(f"{club.url}/watch", (960, 540), **STILL)
    screen.expect(re.escape(MARKUP))
    check(screen)


def test_a_double_tap_a_walk_a_waking_the_back_button_and_a_second_tab(club, table, phone):
    host = table('players = 2\noptions = ["fast-start"]\n' + all_cards(3, "start"))
    lea = phone(club.url)
    lea.type("Léa")
    host.expect("Léa")
    host.answer_everything()
    lea.expect("YOUR TURN")
    lea.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.walked = {};
        Element.prototype.animate = function (frames, timing) {
            window.walked[this.id] = frames.length;
            return animate.call(this, frames, timing);
        };
    }""")
    # The second tap is stamped 100 ms after the first, and lands on the next turn's picture.
    tap = """(at) => {
        const click = new MouseEvent("click", { bubbles: true, clientX: 300, clientY: 800 });
        Object.defineProperty(click, "timeStamp", { value: at });
        document.querySelector("#buttons .primary").dispatchEvent(click);
    }"""
    lea.page.evaluate(tap, 1e6)
    expect(lea.page.locator(".asked .card")).to_have_count(4)
    lea.page.evaluate(tap, 1e6 + 100)
    lea.press("ArrowRight")
    expect(lea.page.locator(".asked .card").nth(1)).to_have_attribute("aria-pressed", "true")
    assert lea.page.locator(".card").count() == 4
    assert lea.page.evaluate("window.walked['c-d3']") == 4

    with lea.page.expect_websocket() as woken:
        lea.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert woken.value.url.endswith("/socket")
    lea.tap("^Menu")
    lea.expect("Back to the game")
    lea.page.go_back()
    lea.expect("YOUR TURN")

    second = Phone(lea.context, club.url)
    second.expect("YOUR TURN")
    lea.tap("Use this one")
    second.expect("another tab")
    lea.expect("YOUR TURN")
