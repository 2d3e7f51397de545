"""Records played again through the engine, and `tock-server replay`."""

from pathlib import Path
from random import Random

import msgspec
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tests.support.records import played
from tock_protocol.messages import events
from tock_protocol.messages.failure import Failure
from tock_protocol.messages.fields import Victim
from tock_protocol.messages.moments import Moment
from tock_protocol.record.model import Handover, Help, Player, Record, RecordError
from tock_protocol.record.reading import read_record
from tock_protocol.record.writing import write_record
from tock_protocol.rules.catalogue import PRESETS
from tock_server.cli import commands
from tock_server.game.replay import Replay, moments_of, retell

SAVED = (Path(__file__).parents[2] / "data" / "format-1.tock").read_bytes().replace(b"\r", b"")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_replay_gives_the_sights_and_events_of_the_game_itself(preset):
    record, told, sights = played({"preset": preset, "players": 6}, Random(preset), most=250)
    record = read_record(write_record(record).encode())
    assert [moment.event for moment in moments_of(record)] == told
    for decision, sight in zip(Replay(record), sights, strict=True):
        assert sorted(decision.sight.hand) == sorted(sight.hand)
        assert replace(decision.sight, hand=()) == replace(sight, hand=())


def test_a_gift_arrives_once_the_team_has_given():
    gifts = [m for m in moments_of(read_record(SAVED)) if isinstance(m.event, events.Gave)][:2]
    assert [(gift.event.seat, gift.card) for gift in gifts] == [("b", "4S"), ("d", "10S")]
    assert [len(hand) for hand in gifts[0].hands.values()] == [5, 4, 5, 5]
    assert gifts[1].hands["d"] == ("2D", "4S", "5S", "7C", "9C")


def one_move(option, position, move, after):
    heading = played({"players": 2, "options": [option]}, Random(0), most=0)[0].heading
    text = write_record(Record(replace(heading, opening=position), ())).rpartition("end")[0]
    deal = "shuffle\nc deals\na holds 2S 3S 4D 5S 7D\nc holds 2H 3H 4H 5H 6H\n"
    return retell(f"{text}{deal}a {move} > {after}\nend".encode())[-1].event


def test_a_victim_is_told_where_it_was_taken():
    event = one_move("sweep-7", "a18,b3/x/-/x", "7D b3-b4 a18-b6", "b6/x/-/x")
    assert [part.victims for part in event.parts] == [(), (Victim("a", "b4"),)]


def test_backing_into_home_is_told_as_backward():
    [part] = one_move("backward-home", "a16/x/-/x", "4D a16-ah4", "ah4/x/-/x").parts
    assert (part.kind, part.home) == ("backward", True)


def test_a_decision_comes_with_its_player_and_the_help_that_it_had():
    record = read_record(SAVED)
    papi, hugo = record.heading.players["c"], Player("Hugo")
    notes = Help("c", "hint"), Help("a", "bot", "easy")
    entries = (*record.entries[:6], *notes, *record.entries[6:9], Handover("c", hugo, papi))
    noted = replace(record, entries=entries + record.entries[9:])
    decisions = list(Replay(noted))
    assert [(d.sight.seat, d.player.name, d.help) for d in decisions[4:7]] == [
        ("a", "Léa", ("bot",)),
        ("b", "Bot 1", ()),
        ("c", "Hugo", ("hint",)),
    ]
    assert decisions[4].report.events[0].bot
    assert {d.player for d in decisions[7:] if d.sight.seat == "c"} == {papi}
    assert events.Joined("c", "Papi") in [moment.event for moment in moments_of(noted)]


@pytest.mark.parametrize(
    ("sound", "edited", "named"),
    [
        (b"b 4D b18-b14      > -/b14", b"b 4D b18-b13 > -/b13", "b 4D b18-b13 > -/b13/-/-"),
        (b"b 4D b18-b14      > -/b14", b"b 4D b18-b14 > -/b13", "b 4D b18-b14 > -/b13/-/-"),
        (b"c fold\nd fold\nb 4D", b"d fold\nc fold\nb 4D", "d fold"),
        (b"a holds 3D 6H", b"a holds 3D AS", "a fold"),
        (b"a holds 3D 6H", b"a holds 3D 9S", "d deals"),
        (b"card 4: -4", b"card 4: 4", "b 4D b18-b14 > -/b14/-/-"),
    ],
)
def test_a_record_that_the_rules_do_not_allow_names_the_entry(sound, edited, named):
    with pytest.raises(RecordError, match=f"In deal 1, '{named}' is not possible"):
        moments_of(read_record(SAVED.replace(sound, edited, 1)))


def test_a_records_rules_are_held_to_the_limits_of_any_others():
    assert "1 to 13 cards" in str(retell(SAVED.replace(b"deal: 5 4", b"deal: 0 0")).error())


def replayed(content):
    result = CliRunner().invoke(commands, ["replay"], input=content)
    return result.exit_code, msgspec.json.decode(result.stdout, type=list[Moment] | Failure)


def test_the_command_prints_every_moment():
    status, moments = replayed(SAVED)
    assert (status, moments) == (0, moments_of(read_record(SAVED)))
    assert moments[-1].event == events.Ended(("b", "d"))


def test_the_command_prints_a_refusal_that_can_be_translated():
    status, refusal = replayed(SAVED.replace(b"a fold", b"a discard AS", 1))
    assert (status, refusal.values) == (1, {"seat": "a", "card": "AS"})
    assert refusal.template == "Seat {seat} does not hold {card}."
