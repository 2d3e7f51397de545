"""The table of requests is whole, and is what the server goes by."""

import pytest

from tock_protocol.messages.requests import REQUESTS, OwnerRequest, Pause
from tock_server.sessions.requests import HANDLING, Who

FIELDS = {"seat": "b", "other": "a", "spectator": "-", "name": "N", "paused": True}
FIELDS |= {"prompt": 1, "move": "fold", "game": "-"}


def test_every_request_has_one_handler():
    assert HANDLING.keys() == set(REQUESTS.values())
    assert all(bool(row.answer) != bool(row.step) for row in HANDLING.values())
    owners = {kind for kind, row in HANDLING.items() if row.who in (Who.OWNER, Who.SETTLED_OWNER)}
    assert owners == set(OwnerRequest.__subclasses__())


def test_one_with_no_handler_is_unknown(club, monkeypatch):
    [alice] = club.game(1)
    monkeypatch.delitem(HANDLING, Pause)
    assert alice.refused("pause", paused=True) == "unknown_type"


@pytest.mark.parametrize("stage", ["lobby", "playing", "over"])
def test_a_request_is_refused_to_others_and_at_other_times(club, stage):
    alice, bruno = club.lobby(2) if stage == "lobby" else club.game(2)
    if stage == "over":
        club.finish(alice)
    stranger, zoe = club.guest(), club.spectator(alice)
    barred = {Who.ANYONE: [], Who.MEMBER: [stranger], Who.SEATED: [stranger, zoe]}
    for kind, request in REQUESTS.items():
        row = HANDLING[request]
        untimely = [] if stage in row.when.stages else [alice]
        for guest in barred.get(row.who, [stranger, zoe, bruno]) + untimely:
            assert guest.refused(kind, table=alice.table, **FIELDS) == "not_allowed", kind
