"""Opening a table, taking seats, and starting."""

import pytest

from tock_protocol.messages import DEFAULT_LEVEL


def test_the_creator_owns_the_table_and_is_not_yet_seated(club):
    alice = club.guest("Alice")
    table = alice.ok("create", name=" Cuisine ", rules={"players": 6})["table"]
    assert alice.updates == []
    listed = club.guest().listing()[table]
    assert (listed["name"], listed["state"], listed["locked"]) == ("Cuisine", "lobby", False)
    assert [(seat["team"], seat["name"]) for seat in listed["seats"]] == [
        (team, None) for team in (0, 1, 2, 0, 1, 2)
    ]
    alice.ok("watch")
    assert (alice.view["owner"], alice.view["seat"], alice.view["position"]) == (True, None, None)


def test_a_table_is_named_after_its_rules_or_else_its_creator(club):
    assert club.lobby(1)[0].view["name"] == "Alice"
    assert club.lobby(1, rules={"name": "Chez Mémé"})[0].view["name"] == "Chez Mémé"


def test_the_rules_sent_back_are_valid_input(club):
    [alice] = club.lobby(1, rules={"preset": "Pioche", "cards": {"two": ["2", "start"]}})
    [again] = club.lobby(1, rules=alice.view["rules"])
    assert again.view["resolved"] == alice.view["resolved"]


@pytest.mark.parametrize(
    "rules", [{"preset": "nope"}, {"colour": 1}, {"players": 9}, {"players": 4, "team_size": 3}]
)
def test_bad_rules(club, rules):
    assert club.guest().refused("create", rules=rules) == "bad_rules"
    assert club.lobby(1)[0].refused("configure", rules=rules) == "bad_rules"


def test_joining_takes_the_first_free_seat_or_the_one_asked_for(club):
    [alice] = club.lobby(1)
    assert club.guest("Denis").ok("join", table=alice.table, seat="d")["seat"] == "d"
    assert club.guest("Bruno").ok("join", table=alice.table)["seat"] == "b"
    assert alice.names == ["Alice", "Bruno", None, "Denis"]
    assert alice.update["events"] == [{"type": "join", "seat": "b", "name": "Bruno"}]


def test_seats_that_cannot_be_had(club):
    alice, _ = club.lobby(2, rules={"players": 2})
    late = club.guest()
    assert late.refused("join", table="nowhere") == "no_such_table"
    assert late.refused("watch", table="nowhere") == "no_such_table"
    assert late.refused("join", table=alice.table) == "table_full"
    assert late.refused("join", table=alice.table, seat="c") == "seat_taken"
    assert late.refused("join", table=alice.table, seat="b") == "bad_request"
    assert alice.refused("join") == "not_allowed"


def test_two_who_ask_for_one_seat_at_once(club):
    [alice] = club.lobby(1)
    rivals = [club.guest("Bruno"), club.guest("Chloé")]
    with club.writes.shut():
        sent = [rival.send("join", table=alice.table, seat="b") for rival in rivals]
    codes = {rival.reply_to(one).get("code") for rival, one in zip(rivals, sent, strict=True)}
    assert codes == {None, "seat_taken"}


def test_one_table_at_a_time(club):
    [alice], [other] = club.lobby(1), club.lobby(1)
    for kind in ("create", "join", "watch"):
        assert alice.refused(kind, table=other.table) == "not_allowed"
    alice.ok("leave")
    assert alice.ok("join", table=other.table)["seat"] == "b"


@pytest.mark.parametrize("kind", ["leave", "rename", "pause", "act", "hint", "log", "record"])
def test_requests_that_need_a_table(club, kind):
    fields = {"name": "Zoé", "paused": True, "prompt": 1, "move": "fold"}
    assert club.guest().refused(kind, **fields) == "not_allowed"


def test_changing_seats_standing_up_and_leaving(club):
    alice, bruno = club.lobby(2)
    bruno.ok("join", seat="c")
    assert alice.names == ["Alice", None, "Bruno", None]
    bruno.ok("watch")
    assert alice.names == ["Alice", None, None, None]
    assert [spectator["name"] for spectator in alice.view["spectators"]] == ["Bruno"]
    heard = len(bruno.updates)
    bruno.ok("leave")
    assert alice.update["events"] == [{"type": "leave", "seat": None, "name": "Bruno"}]
    assert len(bruno.updates) == heard


def test_renaming(club):
    [alice] = club.lobby(1)
    zoe = club.spectator(alice)
    alice.ok("rename", name="Alix")
    zoe.ok("rename", name="Zaza")
    assert (zoe.names[0], alice.view["spectators"][0]["name"]) == ("Alix", "Zaza")
    zoe.ok("join")
    assert alice.names[1] == "Zaza"


def test_bots_take_seats_and_the_rest_are_filled_at_the_start(club):
    [alice] = club.lobby(1)
    assert alice.ok("add_bot", seat="c", level="easy")["seat"] == "c"
    assert alice.ok("add_bot")["seat"] == "b"
    assert alice.refused("add_bot", seat="c") == "seat_taken"
    assert alice.refused("add_bot", level="genius") == "bad_request"
    assert alice.refused("start", level="genius") == "bad_request"
    assert alice.refused("start", dealer="h") == "bad_request"
    alice.ok("start", level="random", dealer="c")
    assert [seat["bot"] for seat in alice.view["seats"]] == [None, DEFAULT_LEVEL, "easy", "random"]
    assert len(set(alice.names)) == 4
    assert alice.events == ["join", "start", "shuffle", "deal"]
    assert (alice.view["state"], alice.view["dealer"]) == ("playing", "c")
    assert club.guest().listing()[alice.table]["state"] == "playing"


def test_what_only_a_lobby_allows(club):
    alice, _ = club.game(2)
    assert alice.refused("start") == "not_allowed"
    assert alice.refused("watch") == "not_allowed"
    assert alice.refused("rename", name="Alix") == "not_allowed"
    assert alice.refused("configure", rules={"players": 6}) == "not_allowed"
    assert alice.refused("add_bot") == "table_full"
    assert club.guest().refused("join", table=alice.table) == "table_full"


def test_configuring_keeps_what_it_does_not_name(club):
    [alice] = club.lobby(1, name="Cuisine", hints=False)
    alice.ok("configure", name="Salon")
    assert (alice.view["name"], alice.view["hints"], alice.events) == (
        "Salon",
        False,
        ["configure"],
    )
    alice.ok("configure", hints=True)
    assert (alice.view["name"], alice.view["hints"]) == ("Salon", True)


def test_new_rules_keep_the_people_and_the_bots_that_fit(club):
    alice, bruno = club.lobby(2)
    alice.ok("add_bot", seat="c")
    alice.ok("configure", rules={"players": 6})
    assert alice.names == ["Alice", "Bruno", "Bot 1", None, None, None]
    alice.ok("configure", rules={"players": 2})
    assert (alice.names, bruno.view["seat"]) == (["Alice", "Bruno"], "c")


def test_new_rules_must_seat_everyone(club):
    alice, *_ = club.lobby(3)
    assert alice.refused("configure", rules={"players": 2}) == "not_allowed"


def test_a_spectator_sits_down_under_the_name_that_they_have_there(club):
    [alice] = club.lobby(1)
    zoe = club.spectator(alice)
    zoe.ok("rename", name="Zaza")
    zoe.come_back()
    zoe.ok("join")
    assert alice.names[1] == "Zaza"


def test_the_log_holds_the_game_and_not_the_seating_of_its_bots(club):
    [alice] = club.game(1)
    assert [event["type"] for event in alice.ok("log")["events"]] == ["start", "shuffle", "deal"]
