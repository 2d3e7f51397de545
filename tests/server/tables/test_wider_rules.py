"""A client that does not say `wider-rules` is never shown a table that has them."""

import pytest

WIDER = [
    {"preset": "jackaroo"},
    {"squares": 16},
    {"options": ["no-passing"]},
    {"cards": {"10": ["stop"]}},
]
TODAY = {"understands": ["wider-rules"]}


@pytest.mark.parametrize("rules", WIDER, ids=str)
def test_it_lists_such_a_table_and_is_told_to_upgrade(club, rules):
    old, new = club.guest("Old"), club.guest("New", **TODAY)
    assert old.refused("create", rules=rules) == "not_allowed"
    table = new.ok("create", rules=rules, password="sesame")["table"]
    assert table in old.listing()
    for kind in ("join", "watch"):
        assert old.refused(kind, table=table) == "not_allowed"
        assert "Upgrade" in old.messages[-1]["message"]


def test_a_wider_key_at_its_default_is_not_wider_and_is_never_sent(club):
    [alice] = club.lobby(1, rules={"squares": 18, "entrance": 2, "packs": 1})
    assert {"squares", "entrance", "deals"}.isdisjoint(alice.view["rules"] | alice.view["resolved"])


def test_such_rules_cannot_be_set_while_it_sits_there_even_if_it_is_away(club):
    new, old = club.guest("New", **TODAY), club.guest("Old")
    old.ok("join", table=new.ok("create")["table"])
    club.restart(new)
    assert new.refused("configure", rules=WIDER[0]) == "not_allowed"
    assert new.messages[-1]["values"] == {"names": "Old"}
    old.says = TODAY
    old.come_back()
    new.ok("configure", rules=WIDER[0])


def test_it_cannot_come_back_to_them_and_keeps_its_place(club):
    new, old = club.guest("New", **TODAY), club.guest("Old")
    old.ok("watch", table=new.ok("create")["table"])
    assert new.refused("configure", rules=WIDER[0]) == "not_allowed"
    old.drop()
    new.ok("configure", rules=WIDER[0])
    old.connect()
    assert old.refused("hello", protocol=1, name="Old", token=old.token) == "not_allowed"
    old.says = TODAY
    assert old.hello()["table"] == new.table


def test_rules_that_change_while_it_waits_to_enter_keep_it_out(club):
    new, old = club.guest("New", **TODAY), club.guest("Old")
    table = new.ok("create")["table"]
    with club.writes.shut():
        new.send("configure", rules=WIDER[0])
        club.settle()
        sent = old.send("join", table=table)
    assert (old.reply_to(sent)["code"], old.updates) == ("not_allowed", [])


def test_a_player_who_comes_back_with_an_earlier_client_keeps_them_off_too(club):
    club.says = TODAY
    alice, bruno = club.lobby(2)
    bruno.says = {}
    bruno.come_back()
    assert alice.refused("configure", rules=WIDER[0]) == "not_allowed"
