"""What Windows and macOS do differently, with their failures stood in for."""

import platform
import time
from pathlib import Path

import pytest

from tock_client.library.discovery import Findings
from tock_client.library.errors import no_answer
from tock_client.profile.folder import FolderProfile
from tock_client.profile.settings import Settings
from tock_client.profile.tickets import Ticket
from tock_client.words.tables import nothing_found
from tock_protocol.errors import TockError
from tock_protocol.network import Address


@pytest.fixture
def antivirus(monkeypatch):
    """Keeps a method of files from working, so many times."""
    monkeypatch.setattr(time, "sleep", lambda seconds: None)

    def hold(method, times):
        usual, left = getattr(Path, method), iter(range(times))

        def held(*arguments, **options):
            if next(left, None) is not None:
                raise PermissionError(13, "Access is denied")
            return usual(*arguments, **options)

        monkeypatch.setattr(Path, method, held)

    return hold


@pytest.mark.parametrize("times", [3, 100])
def test_a_seats_file_that_an_antivirus_has_open(tock_home, antivirus, times):
    profile = FolderProfile(tock_home, Settings())
    ticket = Ticket(name="Léa", server="s", host="h", port=1)
    profile.keep(ticket)
    ticket.port = 2
    for method, change, after in (
        ("replace", profile.keep, [ticket]),
        ("unlink", profile.forget, []),
    ):
        antivirus(method, times)
        if times == 100:
            with pytest.raises(TockError, match=rf"{ticket.id}\.json: It cannot be .*denied$"):
                change(ticket)
            assert profile.tickets()[0][0].port == 1
        else:
            change(ticket)
            assert profile.tickets() == (after, [])


@pytest.mark.parametrize("system", ["Darwin", "Linux"])
def test_only_on_macos_is_its_permission_named(monkeypatch, system):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(Findings, "on_a_network", True)
    for error in (nothing_found(Findings()), no_answer(Address("10.77.0.1", 18018))):
        assert ("Local Network" in str(error)) == (system == "Darwin")
    assert "Local Network" not in str(no_answer(Address("127.0.0.1", 18018)))
