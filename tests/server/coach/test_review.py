"""A record's review."""

import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tests.server.bots.asking import sight_at
from tests.support.records import content_of, record_of
from tests.support.samples import SHORT_GAME, any_rules
from tock_protocol.messages.failure import Failure
from tock_protocol.messages.review import Retry, ReviewPage
from tock_protocol.moves import parse_move
from tock_protocol.record.model import Give, Handover, Help, Play, Player
from tock_server.bots import BOTS
from tock_server.coach.hints import hints
from tock_server.coach.judging import judge
from tock_server.coach.reasons import reason_for
from tock_server.coach.review import BLUNDER, MISTAKE, Review, page_of
from tock_server.coach.self_play import play_on, seeded_game
from tock_server.game import referee
from tock_server.game.narration import spell
from tock_server.game.replay import Replay

FIRST_RELEASE = Path(__file__).parents[2] / "data" / "format-1.tock"
LAST_PAWNS = "a14,ah2,ah3,ah4/b3,bh2,bh3,bh4/ch1,ch2,ch3,ch4/dh1,dh2,dh3,dh4"


@cache
def careless_game():
    return record_of(3, BOTS["random"])


def chances_of(position, hand, move, **fields):
    """After the best choice, and after this one."""
    sight = sight_at(position, hand, **fields)
    choice = referee.check(sight, parse_move(move))
    judged = judge(sight, Random(0), also=choice)
    return judged[0].chance, dict(judged)[choice]


@pytest.mark.parametrize(
    ("position", "hand", "move", "at_least"),
    [
        ("a5,a10/-/-/-", "5S 2S", "5S a5-a10", MISTAKE),  # takes its own pawn
        ("a14,c3/-/-/-", "6S 9S", "9S a14-b5", MISTAKE),  # misses its home
        (LAST_PAWNS, "3S 9S", "9S a14-b5", 0.3),  # misses the win
    ],
)
def test_a_bad_move_costs(position, hand, move, at_least):
    best, played = chances_of(position, hand, move)
    assert best - played > at_least


def test_a_bad_gift_costs():
    position = "-/b3/c14,ch2,ch3,ch4/-"
    best, played = chances_of(position, "3S 9S 10S", "give 9S", imposed="give")
    assert best - played > MISTAKE


def test_the_suit_and_the_order_of_the_parts_do_not_matter():
    position = "a14,c3/-/-/-"
    assert chances_of(position, "7S 7H 9S", "7S a14-ah4 c3-c4") == chances_of(
        position, "7S 7H 9S", "7H c3-c4 a14-ah4"
    )


def test_a_page_is_consistent():
    review = Review(content_of(careless_game()))
    decisions = [each for page in (5, 6) for each in review.page(page).decisions]
    assert [each.number for each in decisions] == list(range(120, 168))
    assert any(each.forced for each in decisions)
    for each in decisions:
        assert 0 <= each.chance <= each.chance + each.loss <= 1
        assert (each.best == each.move) == (each.loss == 0)
        assert not (each.forced and each.loss)
        assert bool(each.detail) == each.mistake <= (each.loss >= MISTAKE)
    worst = max(decisions, key=lambda each: each.loss)
    assert worst.blunder == (worst.loss >= BLUNDER)
    [again], [better] = (
        review.retry(Retry(worst.number, m)).decisions for m in (worst.move, worst.best)
    )
    assert again == worst
    assert (better.loss, better.mistake) == (0, False)
    assert better.chance == pytest.approx(worst.chance + worst.loss, abs=0.0002)


def test_the_best_move_is_the_hint_for_what_the_seat_knew():
    record = careless_game()
    decisions = Review(content_of(record)).page(1).decisions
    sights = [made.sight for made in Replay(record)]
    faulted = [(sights[each.number], each.best) for each in decisions if each.loss]
    assert len(faulted) > 3
    for sight, best in faulted:
        assert spell(sight, hints(sight, Random(0))[0].choice) == best


def test_a_bots_move_is_not_the_players_nor_is_an_earlier_occupants():
    record = record_of(1, **SHORT_GAME)
    entries = list(record.entries)
    own = [n for n, e in enumerate(entries) if isinstance(e, Play | Give) and e.seat == "a"]
    entries.insert(own[3], Help("a", "hint"))
    entries.insert(own[2], Help("a", "bot", "normal"))
    entries.insert(own[1], Handover("a", Player("Zoé"), record.heading.players["a"]))
    page = page_of(content_of(replace(record, entries=tuple(entries))), 0)
    seen = [(each.stand_in, each.hinted) for each in page.decisions if each.seat == "a"]
    assert seen[:4] == [(True, False), (False, False), (True, False), (False, True)]


def test_a_record_of_the_first_release():
    page = page_of(FIRST_RELEASE.read_bytes(), 0)
    assert len(page.decisions) == 24
    assert page.luck[0].deal == 1
    assert sum(page.luck[0].teams) == pytest.approx(0, abs=0.001)


def test_each_draw_has_its_luck():
    page = page_of(content_of(record_of(1, **SHORT_GAME | {"options": ["draw"]})), 0)
    assert [each.deal for each in page.luck] == [1] * len(page.decisions)


@pytest.mark.parametrize("seed", range(6))
def test_any_choice_under_any_rules_can_be_judged(seed):
    game = seeded_game(any_rules(Random(seed)), seed)
    game.begin()
    decisions = play_on(game, lambda sight, dice: dice.choice(sight.choices()), Random(seed))
    for number, (sight, choice) in zip(range(90), decisions, strict=False):
        if number % 18 == 17:
            judged = judge(sight, Random(0), also=choice)
            assert 0 < dict(judged)[choice] <= judged[0].chance <= 1
            assert reason_for(sight, judged[0].choice, [choice]).told({}).message


def command(content, *flags):
    line = [sys.executable, "-m", "tock_server", "review", *flags]
    run = subprocess.run(line, input=content, capture_output=True, check=False)
    assert not run.stderr
    return run.returncode, msgspec.json.Decoder(ReviewPage | Failure).decode_lines(run.stdout)


def test_the_command_prints_every_page_in_order():
    content = content_of(record_of(1, **SHORT_GAME))
    review = Review(content)
    assert review.pages > 1
    assert command(content) == (0, [review.page(page) for page in range(review.pages)])


def test_the_command_says_why_it_refuses():
    status, [failure] = command(b"shopping list")
    assert (status, type(failure)) == (1, Failure)
    status, [failure] = command(FIRST_RELEASE.read_bytes(), "--retry", "0", "fold")
    assert (status, failure.values) == (1, {"wanted": "give", "given": "fold"})
