"""What the first release of `tock` kept. Every later one must read it as it is."""

import shutil
from pathlib import Path

from tock_client.profile.folder import FolderProfile, load_settings
from tock_client.profile.tickets import OwnServer


def test_settings_and_seats_of_format_1_open_whole(tock_home):
    shutil.copytree(Path(__file__).parents[1] / "data" / "home-1", tock_home)
    settings = load_settings(tock_home)
    [ticket], _damaged = FolderProfile(tock_home, settings).tickets()
    assert (settings.name, settings.bell, settings.has_played) == ("Léa", True, True)
    assert (ticket.token, ticket.table) == ("0839cd34cb045cc5575686565295f5c1", "620ad260e3")
    assert ticket.own == OwnServer("hosted-1", announced=True, bot_delay=1)
