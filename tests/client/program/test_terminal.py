"""Input and output that a terminal's player did not mean, through the real program."""

import io
import signal
import socket
import sys

import psutil
import pytest

from tests.support.programs import QUICK
from tock_client.consoles.plain.output import is_terminal

termios = pytest.importorskip("termios", reason="pseudo-terminals need POSIX")

STRAY = [
    *("\x1b[M$++", "\x1b[M0++", "\x1b[M\x7f\x7f\x7f"),  # old-style mouse reports, with modifiers
    *("\x1b[<1M", "\x1b[<0;999;999m", "\x1b[;M"),  # broken ones
    *("\x1b[I", "\x1b[O", "\x1b[?62;4c", "\x1b[104;5u", "\x1bOk"),  # focus, answers, other keys
    *("\x1b]11;rgb:0000/0000/0000\x07", "\x1bP>|xterm(390)\x1b\\"),
    *("\x1bl", "\x1b[1;3D", "\x1b[1;2R"),  # with Alt, and a position that nobody asked for
    "\x1b[200~l\r\x1b[201~",  # a paste
]


def wait_to_be_stopped(tock):
    while psutil.Process(tock.process.pid).status() != psutil.STATUS_STOPPED:
        tock.wait_for_output(0.02)


def test_stray_input_does_nothing_and_the_keypads_enter_is_enter(terminal):
    tock = terminal("learn", "--name", "Léa")
    tock.expect("Learn to play")
    tock.press("down", "enter")
    tock.expect("YOUR TURN")
    tock.press(*STRAY, "5")
    tock.expect("5♠ ►")
    tock.press("\x1bOM")
    tock.expect("Well done")
    assert b"The game so far" not in tock.output


def test_ctrl_c_waits_behind_no_other_key(terminal):
    tock = terminal("play", *QUICK)
    tock.expect("EXCHANGE")
    tock.press(*"h" * 300, "l", "ctrl-c")
    tock.expect("► Stay")
    assert b"The game so far" not in tock.output


def test_a_second_ctrl_c_quits_while_a_server_is_awaited(terminal):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        tock = terminal("join", f"127.0.0.1:{silent.getsockname()[1]}", "--name", "Léa")
        with silent.accept()[0]:
            tock.press("ctrl-c", "ctrl-c")
            assert tock.finish() == 0
    assert tock.is_restored()


def test_the_screen_and_the_keys_come_back_after_any_stop(terminal):
    tock = terminal("play", *QUICK)
    tock.expect("EXCHANGE")
    for stop in ("\x1a", signal.SIGTSTP, signal.SIGSTOP):
        tock.press(stop) if isinstance(stop, str) else tock.process.send_signal(stop)
        wait_to_be_stopped(tock)
        if stop != signal.SIGSTOP:  # which no program can see coming
            tock.wait_until(lambda: tock.output.rfind(b"?1049l") > tock.output.rfind(b"?1049h"))
            assert tock.echoes()
        termios.tcsetattr(tock.tty, termios.TCSANOW, tock.modes)  # as a shell does
        tock.screen.reset()
        tock.process.send_signal(signal.SIGCONT)
        tock.expect("EXCHANGE")
        tock.press("l")
        tock.expect("The game so far")
        tock.press("enter")
        tock.expect("EXCHANGE")
    tock.process.terminate()
    assert tock.finish() == 0
    assert tock.is_restored()


def test_ctrl_z_warns_a_host(terminal, lan):
    tock = terminal("host", "--no-web", "--name", "Léa", prefix=lan.on(1))
    tock.expect("► Start the game")
    tock.press("\x1a")
    tock.expect("You are the host")
    tock.press("down")
    tock.expect("► Read the rules")


def test_an_encoding_without_borders_gets_the_ascii_drawing(terminal, tmp_path):
    tock = terminal("play", "--name", "Léa", *QUICK, PYTHONIOENCODING="latin-1")
    tock.expect(r"(?s)\+-+>-+\+.*Lea \(you\).*EXCHANGE")
    assert tock.text.count("?") <= 1  # the key for help
    assert '"ascii": true' not in (tmp_path / "Léa" / "settings.json").read_text()


@pytest.mark.parametrize("buffered", [io.BufferedWriter, lambda raw: raw])
def test_on_windows_nul_is_no_terminal(monkeypatch, buffered):
    class Nul(io.FileIO):
        def isatty(self):
            return True

    with io.TextIOWrapper(buffered(Nul("/dev/null", "w"))) as nul:
        assert is_terminal(nul)
        monkeypatch.setattr(sys, "platform", "win32")
        assert not is_terminal(nul)
