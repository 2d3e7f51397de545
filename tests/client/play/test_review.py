"""The coach, as a player meets it."""

import json
from functools import cache

import pytest
from msgspec.structs import replace

from tests.client.play.test_in_one_process import enter_until
from tests.client.ui.tables import SetUp
from tests.support.consoles import Watched, guest_of
from tests.support.forms import Reading, reader_at, running
from tests.support.programs import run
from tests.support.records import content_of, record_of
from tests.support.samples import SHORT_GAME
from tock_client.flows.home import home
from tock_client.flows.hosting import host_here
from tock_client.flows.plan import Plan
from tock_client.flows.replaying import replay
from tock_client.flows.user import User
from tock_client.history.grades import Grade
from tock_client.history.improvement import improvement_of
from tock_client.history.review import Account, Review
from tock_client.launch.servers import LocalServers
from tock_client.library.tasks import background
from tock_client.profile.folder import FolderProfile
from tock_client.profile.settings import Settings
from tock_client.words.results import improvement_in_words
from tock_client.words.review import luck_and_skill
from tock_protocol.messages.fields import Reason
from tock_protocol.rules.reading import read_rule_set
from tock_server.bots import BOTS

QUICK = SHORT_GAME | {"deal": [2, 2]}


@cache
def careless_game():
    return record_of(1, BOTS["random"], **QUICK)


async def test_h_steps_through_the_best_few_and_asks_once():
    table = SetUp("b2,a14/b7/-/-", "5S 7H 9S")
    await table.ask()
    seen = [await table.press("h") for _ in range(4)]
    assert [scene.text[0].text for scene in seen] == [f"Hint {n} of 3" for n in (1, 2, 3, 1)]
    assert len({scene.state for scene in seen}) == 3
    assert "than the first" in seen[2].text[1].text or "as the first" in seen[2].text[1].text
    assert table.hints_asked == 1
    assert not (await table.press("enter")).text
    assert table.played == [(await table.hints())[0].move]


async def test_a_hint_marks_the_square_that_it_speaks_of():
    table = SetUp("a2,c2/-/-/-", "10S")
    await table.ask()
    scene = await table.press("h")
    assert scene.marks.noted == "a12"
    assert scene.text[1].text == (
        "It leaves a pawn on the marked square, where 31% of the cards would bring it home."
    )


@pytest.mark.parametrize("template", ["{player.__class__}", "{square:>9999999}", "{moon}", ""])
async def test_a_template_that_cannot_be_filled_gives_way_to_the_message(template):
    assert (
        SetUp("-/-/-/-").narrator.reason(Reason("new", "Plain.", template, "a", "a1")) == "Plain."
    )


async def test_from_a_replay_to_a_mistake_and_a_second_try(tock_home):
    profile = FolderProfile(tock_home, Settings())
    console, record = Watched(profile.settings), careless_game()
    async with background() as nursery:
        nursery.start_soon(replay, User(console, profile, LocalServers(profile)), record)
        await console.until(lambda: console.scene)
        console.press("r")
        await console.until(lambda: "player" in console.offered)
        overview = console._menu()
        assert overview.chart.chances[-1] == ("a" in record.heading.winners)
        assert len(overview.chart.marks) == len(console.offered) - 1
        await console.pick(0)
        await console.until(lambda: "other" in console.offered)
        played = console._menu().board
        await console.pick("other")
        await console.until(lambda: console._menu().board.text != played.text)
        better = console._menu().board
        assert (better.position, better.marks == played.marks) == (played.position, False)

        await console.pick("again")
        assert (await console.turn()).position == played.position
        await console._controls._table.play(console._controls._table._reviewed.decision.best)
        await console.until(lambda: True in console.offered)
        assert console._menu().title.startswith("Yes! Nothing is better")
    [grade] = profile.grades().values()
    assert grade.mistakes >= len(overview.chart.marks) > 0


async def test_a_guest_who_can_start_no_process_reviews_at_the_table(server):
    user, _address = await guest_of(server, "Léa")
    console = user.console
    async with background() as nursery:
        nursery.start_soon(lambda: host_here(user, Plan(read_rule_set(QUICK)), announced=False))
        await enter_until(console, lambda: "review" in console.offered)
        await console.pick("review")
        await console.until(lambda: "player" in console.offered)
        assert console._menu().title == "Review of Léa's play"
        await console.pick("player")
        await console.pick("c")
        await console.until(lambda: "Bot 1" in console._menu().title)
    assert console.notices == []


async def test_the_home_screen_tells_of_ones_play_as_the_command_does(server, tock_home):
    phone, _address = await reader_at(server, "Léa")
    profile, record = FolderProfile(tock_home, phone.profile.settings), careless_game()
    profile.save_record(record.heading.game, "token", content_of(record).decode())
    profile.keep_grade(record.heading, Grade(decisions=20, loss=0.5, mistakes=3))
    async with running(User(Reading(profile.settings), profile, phone.servers), home) as lea:
        await lea.tap("Statistics")
        await lea.until(lambda: lea.pages)
        (tock_home / "grades.json").write_text("{")
        await lea.tap("Statistics")
        await lea.until(lambda: len(lea.pages) == 2)
    assert "Your last reviewed game: 25.0 points lost in 10 decisions" in lea.pages[0]
    assert all(words in lea.pages[1] for words in ("In all: 1 game", "grades.json"))


def test_the_commands(tock_home):
    (records := tock_home / "records").mkdir(parents=True)
    (records / "own.tock").write_bytes(content_of(careless_game()))
    assert "1 game is not reviewed" in run("stats").stdout
    play = json.loads(run("stats", "--review", "--json").stdout)["play"]
    decisions = json.loads(run("review", "--json").stdout)["decisions"]
    assert all(each.keys() >= {"seat", "move", "best", "chance", "loss"} for each in decisions)
    own = [each["loss"] for each in decisions if each["seat"] == "a" and not each["forced"]]
    assert play["latest"]["loss"] == pytest.approx(sum(own) / len(own), abs=1e-4)

    (tock_home / "grades.json").write_text("{")
    told = run("review", str(records / "own.tock"))
    assert "grades.json: This file cannot be read" in told.stderr
    assert all(words in told.stdout for words in ("the cards", "Your hand: ", "Better: "))


def test_a_record_that_the_rules_refuse_gets_one_line(tmp_path):
    record = careless_game()
    rules = replace(
        record.heading.resolved, cards=dict.fromkeys(record.heading.resolved.cards, ("start", "2"))
    )
    (file := tmp_path / "odd.tock").write_bytes(
        content_of(replace(record, heading=replace(record.heading, resolved=rules)))
    )
    [line] = run("review", str(file)).stderr.splitlines()
    assert "is not possible under the rules of this game" in line


@pytest.mark.parametrize(
    ("luck", "our_loss", "their_loss", "verdict"),
    [
        (0.4, 0.3, 0.35, "more by the cards than by the play"),
        (-0.1, 0.2, 0.6, "more by the play than by the cards"),
        (0.2, 0.2, 0.4, "both had a part"),
        (-0.1, 0.4, 0.2, "neither"),
    ],
)
async def test_luck_or_skill(luck, our_loss, their_loss, verdict):
    teams = [Account(("b", "d"), -luck, their_loss), Account(("a", "c"), luck, our_loss)]
    first, ours, _ = luck_and_skill(Review([], [], teams), SetUp("-/-/-/-").narrator, ("a", "c"))
    assert verdict in first.text
    assert ours.text.startswith(f"Léa and Mémé: the cards {'gave' if luck > 0 else 'cost'} ")


@pytest.mark.parametrize(
    ("losses", "said"),
    [
        ([1, 1.2, 0.9, 2, 2.3, 1.9], "Your play is improving."),
        ([2, 2.3, 1.9, 1, 1.2, 0.9], "Your play has slipped."),
        ([1, 2.3, 0.9, 2, 1.2, 1.9], "Your play shows no clear change."),
        ([1, 1, 2, 2, 2], "It takes 6 reviewed games to tell whether you improve."),
    ],
)
def test_whether_play_improves(losses, said):
    found = improvement_of([None, *(Grade(50, loss / 2, 3) for loss in losses)])
    assert (improvement_in_words(found)[0].text, found.unreviewed) == (said, 1)
