"""The first release's own programs, against today's."""

import sys

import pytest

from tests.support.programs import QUICK

RULES = [(), ("--rules", "pioche", "--option", "centre", "--option", "pieu", "--players", "3")]


@pytest.mark.parametrize("rules", RULES, ids=["confrerie", "options"])
@pytest.mark.parametrize("old", ["host", "guest", "server"])
def test_whole_games_across_releases(first_release, serve, piped, tmp_path, old, rules):
    python = dict.fromkeys(["host", "guest", "server"], sys.executable) | {old: first_release}

    def tock(who, *words):
        return piped(*words, "--name", who, who=who, tock=[python[who], "-m", "tock_client"])

    address = serve(python=python["server"]).address
    host = tock("host", "host", "--on", address, *QUICK, *rules)
    host.expect("1. Start the game")
    guest = tock("guest", "join", address)
    host.expect("guest takes seat")
    for player in (host, guest):
        player.answer_everything()
    assert (host.finish(), guest.finish()) == (0, 0)
    assert host.said[-1] == guest.said[-1]
    assert host.said[-1].endswith(("win!", "wins!"))
    for who in ("host", "guest"):
        assert len(list((tmp_path / who / "records").glob("*.tock"))) == 1
        replay = piped("replay", who=who, tock=[python[who], "-m", "tock_client"])
        assert (replay.finish(), replay.said[-1]) == (0, host.said[-1])
