"""Debian's Chromium as a phone, on a machine of a private LAN."""

import json
import re
import shlex
import shutil
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.needs import require
from tests.support.programs import PATIENCE, TOCK, environment

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
]
SMALL_PHONE, PHONE, SIDEWAYS = (360, 640), (390, 844), (640, 360)
# Longer than the page takes two taps on one spot for a double tap.
BETWEEN_TAPS_MS = 360

expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def chromium(prefix, folder):
    """Playwright speaks to it over pipes, which reach into any network namespace."""
    program = shutil.which("chromium")
    require(program, "the page's tests need Chromium: apt-get install chromium")
    launcher = folder / "chromium"
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join([*prefix, program])} "$@"\n')
    launcher.chmod(0o700)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=launcher, args=QUIET)


class Web:
    """`tock web`."""

    def __init__(self, *words, home, prefix=()):
        self.log = home.with_name(f"{home.name}.log")
        self.port = 0
        self._command = [*prefix, *TOCK, "web", *map(str, words)]
        self._home = home
        self.start()

    def start(self):
        """Again after `kill`, on the same port."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                env=environment(self._home),
            )
        found = re.search(r"http://\S+:(\d+)", self.process.stdout.readline())
        assert found, self.log.read_text()
        self.url, self.port = found[0], int(found[1])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


class Phone:
    """One tab. It notes all that it receives, and every complaint of the browser's."""

    def __init__(self, context, url):
        self.context, self.url = context, url
        self.received, self.complaints = [], []
        self.page = page = context.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("websocket", lambda socket: socket.on("framereceived", self._note))
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", self._note_complaint)
        self.received.append(page.goto(url).text())

    @classmethod
    def new(cls, browser, url, size=PHONE, language="en-CA", **others):
        viewport = {"width": size[0], "height": size[1]}
        options = {"has_touch": True, "is_mobile": size[0] < 1000} | others
        return cls(browser.new_context(viewport=viewport, locale=language, **options), url)

    def _note(self, frame):
        self.received.append(json.dumps(json.loads(frame), ensure_ascii=False))

    def _note_complaint(self, message):
        if message.type == "error" and "net::ERR" not in message.text:
            self.complaints.append(message.text)

    @property
    def text(self):
        return self.page.locator("#stage").inner_text()

    def expect(self, pattern):
        expect(self.page.locator("#stage")).to_contain_text(re.compile(pattern))

    def button(self, pattern):
        return self.page.get_by_role("button", name=re.compile(pattern)).first

    def tap(self, pattern):
        self.tap_on(self.button(pattern))

    def tap_on(self, locator):
        locator.wait_for()
        self.page.wait_for_timeout(BETWEEN_TAPS_MS)
        locator.tap()

    def type(self, text):
        box = self.page.get_by_role("textbox")
        box.fill(text)
        box.press("Enter")

    def press(self, key):
        self.page.keyboard.press(key)
