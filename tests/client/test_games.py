"""What is worked out from records: the replay, the story and the statistics."""

from collections import Counter
from datetime import UTC, datetime
from random import Random

import pytest
from msgspec.structs import replace

from tock_client.history.results import results_of
from tock_client.history.story import story_of
from tock_client.play.replay import Replay
from tock_client.profile.folder import FolderProfile
from tock_client.profile.settings import Settings
from tock_client.words.results import results_in_words
from tock_protocol.messages.events import Folded, Played
from tock_protocol.record.model import Deal, Heading, Player, Record
from tock_protocol.record.reading import read_record
from tock_protocol.record.writing import write_record
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve
from tock_server.bots import BOTS
from tock_server.game import referee
from tock_server.game.course import Game
from tock_server.game.engine import engine_for
from tock_server.game.replay import moments_of


def play(seed=1, **given):
    """A whole game's record, read back from its text, and the events that the server told."""
    asked, dice = read_rule_set(given), Random(seed)
    game = Game(engine_for(rules := resolve(asked)), dice.shuffle, "a")
    opening = rules.format_position(game.position)
    entries, events = referee.begin(game)
    while game.winners is None:
        sight = game.sight(game.turn or game.givers[0])
        report = referee.carry_out(game, sight, BOTS["greedy"](sight, dice), bot=False)
        entries += report.entries
        events += report.events
    players = {seat: Player(seat.upper() * 2) for seat in rules.seats}
    heading = Heading(
        "1", datetime.now(UTC), "T", asked, rules, players, opening, game.winners, "a"
    )
    return read_record(write_record(Record(heading, tuple(entries))).encode()), events


def test_a_record_keeps_its_house_rules():
    given = {"name": "Chez Mémé", "players": 2, "deal": [6, 5], "cards": {"9": [], "5": ["-5"]}}
    heading = play(**given)[0].heading
    assert (heading.rules, heading.resolved) == (read_rule_set(given), resolve(heading.rules))


def test_the_story_counts_captures_folds_and_starting_cards():
    record, events = play()
    story = story_of(record)
    plays = [event for event in events if isinstance(event, Played)]
    victims = [(e.seat, victim.seat) for e in plays for part in e.parts for victim in part.victims]
    for seat, done in story.deeds.items():
        dealt = [c for deal in record.entries if isinstance(deal, Deal) for c in deal.hands[seat]]
        assert done.captures == sum(taker == seat for taker, _ in victims)
        assert done.losses == sum(loser == seat for _, loser in victims)
        assert done.folds == sum(isinstance(e, Folded) and e.seat == seat for e in events)
        assert done.starters == sum(card[0] in "AK" for card in dealt)
        assert done.expected_starters == pytest.approx(len(dealt) * 8 / 52)
    shares = story.progress[record.heading.winners]
    assert (shares[0], shares[-1]) == (0, 1)


def test_a_replay_steps_by_deal_and_capture_and_keeps_a_seats_secrets():
    record = play()[0]
    replay = Replay(record, moments_of(record), spoken=False)
    gifts = [replay.told(place).text for place in range(1, 5)]
    assert ["a card" in gift for gift in gifts] == [False, True, False, True]
    replay.open_hands = True
    assert "a card" not in replay.told(2).text
    replay.to_deal(1)
    replay.to_deal(1)
    replay.to_deal(-1)
    view = replay.scene().view
    assert (view.deal, view.hand_sizes) == (2, dict.fromkeys("abcd", 4))
    replay.to_capture()
    assert replay.scene().marks.fallen
    assert " takes " in replay.scene().state.text


def test_results_set_games_against_bots_apart():
    heading = replace(play()[0].heading, winners=("a", "c"))
    bots = heading.players | {"b": Player("Bot 1", "easy"), "d": Player("Bot 2", "easy")}
    results = results_of(
        [
            heading,
            replace(heading, game="lost", winners=("b", "d")),
            replace(heading, game="drawn", winners=(), players=bots),
            replace(heading, game="watched", you=None),
        ],
        grades={},
    )
    assert (results.games, results.wins, results.draws) == (3, 1, 1)
    assert (results.against_people.games, results.against_bots.games) == (2, 1)
    assert results.against_people.by_partner["CC"].wins == 1
    assert list(results.against_bots.by_rules) == ["confrerie"]


def test_results_set_helped_games_apart_and_split_bots_by_level():
    heading = replace(play()[0].heading, winners=("a", "c"))
    easy = heading.players | {"b": Player("Bot 1", "easy"), "d": Player("Bot 2", "easy")}
    mixed = heading.players | {"b": Player("Bot 1", "hard"), "d": Player("Mine", program=True)}
    results = results_of(
        [
            replace(heading, game="1", players=easy, winners=("b", "d"), notes={"b": ("hint",)}),
            replace(heading, game="2", players=easy, notes={"a": ("hint",)}),
            replace(heading, game="3", players=mixed, notes={"a": ("bot",)}),
        ],
        grades={},
    )
    assert (results.games, results.helped_games, results.against_people.games) == (3, 2, 0)
    assert [" ".join(line.text.split()) for line in results_in_words(results)[3:6]] == [
        "By level",
        "easy 1 game, 0 wins (0%); with help: 1 game, 1 win (100%)",
        "hard + program with help: 1 game, 1 win (100%)",
    ]


@pytest.mark.parametrize("rules", [{"preset": "dog"}, {"options": ["sweep-7", "centre", "push-5"]}])
def test_the_story_finds_every_capture_without_the_engine(rules):
    record, events = play(**rules)
    taken = [v.seat for e in events if isinstance(e, Played) for p in e.parts for v in p.victims]
    assert Counter({s: t.losses for s, t in story_of(record).deeds.items()}) == Counter(taken)


def test_no_server_chooses_where_a_record_is_saved(tock_home):
    record = play()[0]
    named = replace(record, heading=replace(record.heading, table="../../x", game="../../y"))
    for _ in range(2):
        FolderProfile(tock_home, Settings()).save_record("../../y", "token", write_record(named))
    [path] = [path for path in tock_home.parent.rglob("*") if path.is_file()]
    assert path.parent == tock_home / "records"
