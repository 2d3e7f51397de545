"""The real `tock`, run as people run it: in a terminal, or through pipes."""

import os
import queue
import re
import select
import subprocess
import sys
import threading
import time

import pyte

from tests.support.needs import require

TOCK = [sys.executable, "-m", "tock_client"]
QUICK = ("--bots", "greedy", "--bot-delay", "0")
# Only ever reached by a test that is failing.
PATIENCE = 90

KEYS = {
    "enter": "\r",
    "esc": "\x1b",
    "tab": "\t",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "end": "\x1b[F",
    "ctrl-c": "\x03",
}


def environment(home=None, **variables):
    return os.environ | ({"TOCK_HOME": str(home)} if home else {}) | variables


def run(*words, typed="", home=None, prefix=(), **variables):
    return subprocess.run(
        [*prefix, *TOCK, *map(str, words)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=environment(home, **variables),
        timeout=PATIENCE * 2,
    )


class Piped:
    """`tock --plain`, with its lines read as they come."""

    def __init__(self, *words, home=None, prefix=(), tock=TOCK):
        self.process = subprocess.Popen(
            [*prefix, *tock, *map(str, words), "--plain"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=environment(home),
        )
        self.said = []
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line.rstrip("\n"))
        self._lines.put(None)

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def answer_everything(self):
        self.type(*["1"] * 5000)

    def _next(self):
        try:
            line = self._lines.get(timeout=PATIENCE)
        except queue.Empty:
            raise AssertionError("\n".join(["Silent after:", *self.said[-30:]])) from None
        self.said += [] if line is None else [line]
        return line

    def expect(self, pattern):
        while (line := self._next()) is not None:
            if found := re.search(pattern, line):
                return found
        raise AssertionError("\n".join([f"Ended without {pattern!r}:", *self.said[-30:]]))

    def finish(self):
        while self._next() is not None:
            pass
        return self.process.wait()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()


class InTerminal:
    """`tock` in a pseudo-terminal, with the screen that a player would see."""

    def __init__(self, *words, home=None, prefix=(), size=(80, 24), **variables):
        require(sys.platform != "win32", "pseudo-terminals need POSIX")
        import fcntl
        import termios

        self._master, self.tty = os.openpty()
        self.modes = termios.tcgetattr(self.tty)
        self.screen = pyte.Screen(*size)
        self.output = b""
        self.arrivals = []  # the time of each read, and how much had come by then
        self._stream = pyte.ByteStream(self.screen)
        self.resize(*size)
        self.process = subprocess.Popen(
            [*prefix, *TOCK, *map(str, words)],
            stdin=self.tty,
            stdout=self.tty,
            stderr=self.tty,
            env=environment(home, TERM="xterm-256color", **variables),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def resize(self, columns, rows):
        import termios

        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self.tty, (rows, columns))

    @property
    def text(self):
        if self.screen.dirty:  # pyte is slow to give its display
            self.screen.dirty.clear()
            self._text = "\n".join(line.rstrip() for line in self.screen.display)
        return self._text

    @property
    def footer(self):
        return "\n".join(self.text.split("\n")[-3:])

    def wait_for_output(self, wait=PATIENCE):
        return bool(select.select([self._master], [], [], wait)[0])

    def _read(self, wait):
        if not self.wait_for_output(wait):
            return False
        self.output += (data := os.read(self._master, 1 << 16))
        self.arrivals.append((time.perf_counter(), len(self.output)))
        self._stream.feed(data)
        return True

    def wait_until(self, holds):
        while True:
            while self._read(0):
                pass
            if found := holds():
                return found
            assert self._read(PATIENCE), f"The screen has stopped at:\n{self.text}"

    def expect(self, pattern):
        return self.wait_until(lambda: re.search(pattern, self.text))

    def press(self, *keys):
        os.write(self._master, "".join(KEYS.get(key, key) for key in keys).encode())

    def click(self, x, y):
        self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def click_on(self, text):
        self.expect(re.escape(text))
        y, line = next((y, line) for y, line in enumerate(self.screen.display) if text in line)
        self.click(line.index(text), y)

    def finish(self):
        while self.process.poll() is None:
            self._read(0.05)
        while self._read(0):
            pass
        return self.process.returncode

    def echoes(self):
        import termios

        return bool(termios.tcgetattr(self.tty)[3] & termios.ECHO)

    def is_restored(self):
        import termios

        left_full_screen = self.output.rfind(b"\x1b[?1049l") > self.output.rfind(b"\x1b[?1049h")
        mouse_off = self.output.rfind(b"\x1b[?1000l") > self.output.rfind(b"\x1b[?1000h")
        return left_full_screen and mouse_off and termios.tcgetattr(self.tty) == self.modes

    def kill(self):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        os.close(self.tty)
