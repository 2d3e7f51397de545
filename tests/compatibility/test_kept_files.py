"""What each release of `tock` has kept. Every later one must read it as it is."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from tock_client.history.grades import Grade, grade_key
from tock_client.profile.certificates import Certificates
from tock_client.profile.folder import FolderProfile, load_settings
from tock_client.profile.records import load_heading
from tock_client.profile.tickets import OwnServer
from tock_protocol.programs.flags import load_rules
from tock_protocol.rules.resolve import resolve

DATA = Path(__file__).parents[1] / "data"


def opened(sample, home):
    shutil.copytree(DATA / sample, home)
    return FolderProfile(home, load_settings(home))


def test_settings_and_seats_of_format_1_open_whole(tock_home):
    profile = opened("home-1", tock_home)
    settings, ([ticket], _damaged) = profile.settings, profile.tickets()
    assert (settings.name, settings.bell, settings.has_played) == ("Léa", True, True)
    assert (ticket.token, ticket.table) == ("0839cd34cb045cc5575686565295f5c1", "620ad260e3")
    assert ticket.own == OwnServer("hosted-1", announced=True, bot_delay=1)


@pytest.fixture
def profile(tock_home):
    return opened("home-1.1", tock_home)


def test_no_field_of_1_1_is_lost(profile, tock_home):
    [ticket], _damaged = profile.tickets()
    for read, file in [(profile.settings, "settings.json"), (ticket, f"seats/{ticket.id}.json")]:
        written = json.loads((tock_home / file).read_bytes())
        assert written.items() <= json.loads(msgspec.json.encode(read)).items()


def test_a_certificate_and_a_grade_are_found_again(profile, tock_home):
    fingerprint = Certificates(tock_home).fingerprint("4be07d1a92c3f658")
    assert fingerprint == "af2bdbe1aa9b6ec1e2ade1d694f41fc71a831d0268e9891562113d8a62add1bf"
    game = grade_key(load_heading(DATA / "format-2.tock"))
    assert profile.grades() == {game: Grade(decisions=21, loss=0.1375, mistakes=2)}


def test_saved_rules_with_the_wider_keys_play_the_same(profile, tock_home):
    rules = resolve(load_rules("Au chalet"))
    assert (rules.shape, len(rules.all_cards()), rules.deals) == ((4, 14, 1), 106, (6, 5, 4))
    assert [rules.cards[rank] for rank in ("5", "7", "10", "K", "X")] == [
        ("5", "push any 5"),
        ("split sweep 7 in 2",),
        ("10", "stop"),
        ("start",),
        ("any",),
    ]
    assert set(rules.settings) == {
        *("dealer-each-deal", "discard-one", "free-discard", "no-exchange", "no-passing"),
        *("swap-from-start", "sweep-foes"),
    }
    assert load_rules(str(tock_home / "last-played.toml")).preset == "dog"
