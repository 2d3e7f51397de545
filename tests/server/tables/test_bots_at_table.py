"""A bot always makes a legal move, whatever becomes of its thinking, and holds nobody up."""

from random import Random

import pytest
import trio
from msgspec.structs import replace

from tests.support.club import BOT_DELAY, GRACE, Gate
from tests.support.positions import sight_of
from tock_protocol.moves import parse_move
from tock_server.bots import BOTS
from tock_server.game import referee
from tock_server.game.narration import spell
from tock_server.game.sight import Choice
from tock_server.tables.thinking import HINT_SECONDS, PATIENCE_SECONDS, Thinker


async def think_for_ever(*_):
    await trio.sleep_forever()


def slow_thinking(club):
    gate = Gate(club)

    async def run(think, sight, dice):
        await gate.passed()
        return think(sight, dice)

    club.thinker.run = run
    return gate.shut()


@pytest.mark.parametrize("level", ["random", "greedy", "easy", "normal"])
def test_a_bot_waits_and_then_moves(club, level):
    [alice] = club.game(1, level)
    alice.play()
    club.wait(BOT_DELAY * 0.5)
    assert alice.view["givers"] == ["b", "c", "d"]
    club.wait(BOT_DELAY * 0.5)
    alice.play()
    assert alice.update["events"][0]["bot"] is False
    club.wait(BOT_DELAY)
    assert (alice.update["events"][0]["seat"], alice.update["events"][0]["bot"]) == ("b", True)


def test_each_bot_has_its_own_wait(club):
    alice, bruno, _ = club.game(3)
    bruno.drop()
    club.wait(BOT_DELAY * 0.5)
    alice.ok("pause", paused=True)
    alice.ok("pause", paused=False)
    club.wait(BOT_DELAY * 0.5)
    assert alice.view["givers"] == ["a", "b", "c", "d"]
    club.wait(BOT_DELAY * 0.5)
    assert alice.view["givers"] == ["a", "b", "c"]


@pytest.mark.parametrize("thought", [ValueError("KH"), None, "give KH", Choice("X"), Choice()])
def test_a_bot_that_fails_or_is_wrong(club, caplog, thought):
    async def run(think, sight, dice):
        if isinstance(thought, Exception):
            raise thought
        return thought

    club.thinker.run = run
    alice, *_ = club.game(3)
    club.wait(BOT_DELAY)
    assert (alice.view["givers"], alice.view["hand_sizes"]["d"]) == (["a", "b", "c"], 4)
    assert "KH" not in caplog.text


@pytest.mark.parametrize("move", ["10H stop", "discard 10H"])
async def test_a_stop_is_told_from_a_discard_of_its_card(move):
    sight = sight_of("-/-/-/-", "10H", "free-discard", cards={"10": ["stop"]})
    thinker = Thinker()

    async def run(think, sight, dice):
        return referee.check(sight, parse_move(move))

    thinker.run = run
    assert spell(sight, await thinker.choose("normal", sight, Random(0))) == move


def test_a_bot_that_runs_late(club):
    club.thinker.run = think_for_ever
    alice, *_ = club.game(3)
    club.wait(BOT_DELAY)
    assert "d" in alice.view["givers"]
    club.wait(PATIENCE_SECONDS)
    assert "d" not in alice.view["givers"]


def test_a_worker_that_is_slow_to_start_is_given_time_after_it_was_late_once(club, caplog):
    async def start_slowly(think, sight, dice):
        await trio.sleep(PATIENCE_SECONDS * 2)
        return think(sight, dice)

    club.thinker.run = start_slowly
    alice, bruno = club.game(2)
    for seconds in (BOT_DELAY, PATIENCE_SECONDS, PATIENCE_SECONDS * 2):
        club.wait(seconds)
    assert (alice.view["givers"], caplog.text.count("ran late")) == (["a", "b"], 1)
    bruno.play()
    alice.play()
    alice.play()
    bruno.play()
    for seconds in (BOT_DELAY, PATIENCE_SECONDS):
        club.wait(seconds)
    assert caplog.text.count("ran late") == 2


def test_a_hint_that_runs_late_is_refused(club):
    club.thinker.run = think_for_ever
    alice, *_ = club.game()
    sent = alice.send("hint")
    club.settle()
    club.wait(HINT_SECONDS)
    assert alice.reply_to(sent)["code"] == "limit"


def test_a_bot_of_a_level_that_no_longer_exists(club):
    alice, *_ = club.game(3)
    club.rewrite(
        alice,
        lambda state: replace(state, seats=state.seats | {"d": replace(state.seats["d"], bot="?")}),
    )
    club.wait(BOT_DELAY)
    assert "d" not in alice.view["givers"]


def test_pings_and_moves_are_answered_while_a_bot_thinks(club):
    (alice, *_), (elsewhere, *_) = club.game(3), club.game()
    with slow_thinking(club):
        club.wait(BOT_DELAY)
        alice.ok("ping")
        alice.play()
        elsewhere.play()
        assert alice.view["givers"] == ["b", "c", "d"]
    assert alice.view["givers"] == ["b", "c"]


def test_a_thought_is_dropped_if_the_game_has_been_paused(club):
    alice, *_ = club.game(3)
    with slow_thinking(club):
        club.wait(BOT_DELAY)
        alice.ok("pause", paused=True)
    assert club.state(alice).moves == 0


def test_a_thought_is_dropped_if_the_player_has_come_back(club):
    alice, bruno, *_ = club.game()
    bruno.drop()
    with slow_thinking(club):
        club.wait(GRACE)
        bruno.come_back()
    assert club.state(alice).moves == 0
    bruno.play()


def test_a_thought_is_dropped_if_the_table_has_been_closed(club, caplog):
    alice, *_ = club.game(3)
    with slow_thinking(club):
        club.wait(BOT_DELAY)
        alice.ok("close")
    assert (club.open_tables.tables, caplog.text) == ({}, "")


def test_a_hint_that_fails_is_a_fault_and_is_logged_without_its_text(club, caplog):
    [alice] = club.game(1)
    card = alice.view["hand"][0]

    async def run(think, sight, dice):
        raise KeyError(card)

    club.thinker.run = run
    assert alice.refused("hint") == "internal"
    assert ("KeyError" in caplog.text, repr(card) in caplog.text) == (True, False)


def test_a_stand_in_plays_at_the_level_asked_for(club):
    thinkers = []

    async def run(think, sight, dice):
        thinkers.append(think)
        return think(sight, dice)

    club.thinker.run = run
    alice, bruno, *_ = club.game()
    bruno.drop()
    alice.ok("add_bot", seat="b", level="easy")
    club.wait(BOT_DELAY)
    assert thinkers == [BOTS["easy"]]
