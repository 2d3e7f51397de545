"""The public sight says what the wire says, under any rules, and nothing that is hidden."""

import gc
import pickle
from random import Random
from types import FunctionType, ModuleType

import msgspec
import pytest

from tests.server.bots.asking import decisions
from tests.server.bots.test_fair_play import ODD_RULES, dealt_differently
from tests.support.guests import asked
from tests.support.positions import results, rules_of, sight_of
from tock_protocol.errors import TockError
from tock_protocol.messages.update import Update
from tock_protocol.moves import parse_move
from tock_protocol.rules.catalogue import PRESETS
from tock_server.answering import Gift, sight_from
from tock_server.game import referee
from tock_server.game.course import Game
from tock_server.sight import Move, Pawn, Sight

EVERY_RULES = ODD_RULES | {preset: rules_of(preset=preset) for preset in PRESETS}


def public(known):
    return Sight(known, Random(0))


def facts(sight):
    return {name: value for name, value in vars(sight).items() if name not in ("dice", "_engine")}


def test_the_public_names():
    sight = public(sight_of("-/-/-/-", "AS"))
    assert {name for name in dir(sight) if not name.startswith("_")} == {
        *("kind", "seat", "team", "position", "hand", "moves", "hand_sizes", "discards", "given"),
        *("rules", "lap", "dice", "moves_from", "pawns"),
    }
    assert Move.__struct_fields__ == ("move", "after", "kind", "card")
    assert Pawn.__struct_fields__ == ("seat", "square", "progress", "home", "place")


def test_each_kind_of_move():
    assert public(sight_of("a1/-/-/-", "5S JS")).moves == [
        Move("5S a1-a6", "a6/-/-/-", "play", "5S")
    ]
    assert public(sight_of("-/-/-/-", "5S")).moves == [Move("fold", "-/-/-/-", "fold", None)]
    [discard] = public(sight_of("-/-/-/-", "5S", "discard-one")).moves
    assert (str(discard), discard.kind, discard.card) == ("discard 5S", "discard", "5S")


def test_pawns_and_their_progress():
    sight = public(sight_of("a18,b5,ah1/b17/-/-", "5S"))
    assert sight.lap == 72
    assert sight.pawns()[:5] == [
        Pawn("a", "ah1", 72, True, None),
        Pawn("a", "b5", 6, False, 22),
        Pawn("a", "a18", 1, False, 17),
        Pawn("a", "camp", 0, False, None),
        Pawn("b", "b17", 0, False, 34),
    ]
    assert {pawn.square for pawn in sight.pawns("-/-/-/-")} == {"camp"}


def test_moves_from_follows_the_tables_rules_for_any_seat():
    sight, position = public(sight_of("-/-/-/-", "5S", "sweep-7")), "a3,c2/a1,b9/-/-"
    for card in ("7H", "7", "JS", "4D", "KC"):
        listed = sight.moves_from(position, "b", card)
        assert {move.after for move in listed} == results(position, card, "sweep-7", seat="b")
    assert sight.moves_from("-/-/-/-", "b", "5S") == []


@pytest.mark.parametrize(
    ("question", "complaint"),
    [
        (("a1/-", "a", "5S"), "4 fields"),
        (("z1/-/-/-", "a", "5S"), "'z1' is not a square"),
        (("-/-/-/-", "e", "5S"), "no seat 'e'"),
        (("-/-/-/-", "a", "5X"), "not a card"),
        (("-/-/-/-", "a", "X"), "no jokers"),
    ],
)
def test_a_wrong_question_names_its_fault(question, complaint):
    with pytest.raises(TockError, match=complaint):
        public(sight_of("-/-/-/-", "5S")).moves_from(*question)


def test_a_move_where_its_position_is_meant():
    sight = public(sight_of("-/-/-/-", "AS"))
    with pytest.raises(TypeError, match=r"\.after"):
        sight.pawns(sight.moves[0])
    with pytest.raises(TockError, match="4 fields"):
        sight.pawns(sight.moves[0].move)


@pytest.mark.parametrize("name", EVERY_RULES)
def test_under_any_rules(name):
    for game, seat in decisions(EVERY_RULES[name], 25, every=7):
        known = game.sight(seat)
        sight = public(known)
        for move in sight.moves[:: len(sight.moves) // 10 + 1]:
            choice = referee.check(known, parse_move(move.move))
            assert (move.card or "") == choice.card
            if move.kind == "play":
                assert move.after == game.rules.format_position(choice.after)
        if sight.kind == "play":
            cards = dict.fromkeys(sight.hand)
            plays = [m for card in cards for m in sight.moves_from(sight.position, seat, card)]
            assert set(plays) == {move for move in sight.moves if move.kind == "play"}
        pawns = sight.pawns()
        assert [pawn.seat for pawn in pawns] == [s for s in sight.rules.seats for _ in range(4)]
        assert sum(pawn.square != "camp" for pawn in pawns) == len(
            game.rules.board.pawns(game.position)
        )


@pytest.mark.parametrize("rules", [rules_of(), rules_of(preset="pioche"), ODD_RULES["threes"]])
def test_hidden_cards_change_nothing_in_it(rules):
    changed = 0
    for game, seat in decisions(rules, 40, every=3):
        other = dealt_differently(game, seat)
        changed += other.hands != game.hands
        one, two = (pickle.loads(pickle.dumps(public(g.sight(seat)))) for g in (game, other))
        assert (facts(one), one.dice.getstate()) == (facts(two), two.dice.getstate())
    assert changed > 20


def test_not_even_its_private_parts_lead_to_the_game():
    [(game, seat)] = decisions(rules_of(), 1)
    hidden = {id(pile) for pile in (game.stock, game.hands, *game.hands.values())}
    unseen, seen = [public(game.sight(seat))], set()
    while unseen:
        thing = unseen.pop()
        assert id(thing) not in hidden
        assert not isinstance(thing, Game)
        if id(thing) not in seen and not isinstance(thing, type | ModuleType | FunctionType):
            seen.add(id(thing))
            unseen += gc.get_referents(thing)
    assert len(seen) > 100


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"preset": "pioche"},
        {"players": 6, "team_size": 3, "options": ["skip-10", "fast-start"]},
    ],
)
def test_a_seats_updates_give_the_sight_that_the_table_has(club, rules):
    guests = club.game(rules.get("players", 4), rules=rules)
    gifts, dice, given = {guest: Gift() for guest in guests}, Random(0), 0
    for _ in range(60):
        for guest in guests:
            for update in guest.updates:
                gifts[guest].follow(msgspec.convert(update, Update))
        guest = asked(guests)
        view, prompt = msgspec.convert(guest.update, Update).view, guest.prompt
        sight = public(sight_from(view, gifts[guest].card))
        game = Game.restore(sight._engine, None, club.state(guest).snapshot)
        assert facts(sight) == facts(public(game.sight(view.seat)))
        assert (sight.kind, sight.hand) == (prompt["kind"], view.hand)
        assert {(m.move, m.after) for m in sight.moves} == {
            (listed["move"], listed["after"]) for listed in prompt["moves"]
        }
        given += sight.given is not None
        move = dice.choice(sight.moves)
        for each in guests:
            each.messages.clear()
        guest.ok("act", prompt=prompt["id"], move=move.move)
    assert given


def gift_known_to(guest):
    gift = Gift()
    for update in guest.updates:
        gift.follow(msgspec.convert(update, Update))
    return gift.card


def test_a_gift_is_remembered_through_a_drop_and_anothers_hint_until_it_may_be_down(club):
    club.says = {"understands": ["wider-rules"]}
    alice, bruno, chloe, denis = club.game(rules={"options": ["free-discard"]})
    given = chloe.play()["move"].split()[1]
    bruno.ok("hint")  # which takes a `seq`, and brings no update
    bruno.play()
    chloe.drop()
    denis.play()
    alice.play()
    chloe.come_back()
    club.settle()
    assert gift_known_to(chloe) == given
    chloe.drop()
    alice.ok("act", prompt=alice.prompt["id"], move=f"discard {given}")
    chloe.come_back()
    club.settle()
    assert gift_known_to(chloe) is None


def test_a_gift_that_a_bot_made_for_the_seat_is_known_too(club):
    club.says = {"understands": ["clock"]}
    alice, *others = club.game(clock=5)
    for guest in others:
        guest.play()
    club.wait(5)
    assert gift_known_to(alice) == others[1].view["received"] is not None
