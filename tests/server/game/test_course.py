"""Deals, the exchange, turns, riders and the end."""

import pytest

from tests.support.positions import act, game_at, new_game, rules_of
from tock_protocol.record.model import Deal, Draw, Shuffle
from tock_server.game.sight import Choice


def deals_of(rules, count):
    """The dealer, the leader and the hand size of each deal, when everyone folds at once."""
    game, deals = new_game(rules, dealer="a"), []
    for deal in range(1, count + 1):
        for seat in game.givers.copy():
            act(game, f"give {game.hands[seat][0]}", seat)
        deals.append(f"{game.dealer}{game.turn}{len(game.hands['a'])}")
        while game.deals == deal:
            game.make(game.turn, Choice())
    return " ".join(deals)


@pytest.mark.parametrize(
    ("fields", "deals"),
    [
        ({}, "ab5 ab4 ab4 bc5 bc4 bc4 cd5 cd4 cd4 da5 da4 da4 ab5"),
        ({"players": 2}, "ac5 ac4 ac4 ac4 ac4 ac4 ca5"),
        ({"players": 5}, "ab5 ab4 bc5"),
        ({"players": 6}, "ab5 ab4 ab4 ab4 bc5"),
        ({"players": 8}, "ab5 ab4 ab4 bc5"),
        ({"deal": [7, 6]}, "ab7 ab6 bc7"),
        ({"deals": [4, 3]}, "ab4 ab3 bc4 bc3 cd4"),
        ({"deals": [5]}, "ab5 bc5 cd5"),
        ({"deals": [7, 7, 2]}, "ab7 ab7 ab2 bc7"),
        ({"deal": [3, 2, 1]}, "ab3 ab2 ab1 bc3"),
        ({"packs": 2}, "ab5 ab4 ab4 ab4 ab4 ab4 bc5"),
        ({"options": ["dealer-each-deal"]}, "ab5 bc4 cd4 da5 ab4"),
        ({"preset": "dog"}, "ab6 bc5 cd4 da3 ab2 bc6"),
    ],
)
def test_the_dealer_deals_while_the_stock_serves_and_then_passes_the_pack(fields, deals):
    assert deals_of(rules_of(**fields), len(deals.split())) == deals


def test_a_new_dealer_shuffles_all_the_cards():
    game = game_at("-/-/-/-", hands={"a": "5S"}, stock="2H 3H")
    fold, shuffle, deal = act(game, "fold").entries
    assert (fold.seat, shuffle, deal.dealer) == ("a", Shuffle(), "a")
    assert (len(game.stock), game.discards) == (32, [])


def test_deals_shuffle_at_the_end_of_their_list_and_when_the_stock_cannot_serve():
    game, stocks = new_game(rules_of("no-exchange", deals=[7, 7, 2])), {}
    while game.deals < 5:
        stocks[game.deals] = len(game.stock)
        game.make(game.turn, Choice())
    assert list(stocks.values()) == [24, 24, 16, 24]


def test_a_card_is_received_only_once_the_team_has_all_given():
    game = new_game(rules_of())
    from_a, from_b, from_c = (game.hands[seat][0] for seat in "abc")
    act(game, f"give {from_a}", "a")
    act(game, f"give {from_b}", "b")
    assert from_a not in game.sight("c").hand
    act(game, f"give {from_c}", "c")
    assert (game.hands["a"][-1], game.hands["c"][-1]) == (from_c, from_a)
    assert game.received == {"a": from_c, "c": from_a}
    assert (game.turn, game.givers, len(game.hands["d"])) == (None, ["d"], 5)


def test_in_larger_teams_the_card_goes_to_the_next_teammate_clockwise():
    game = new_game(rules_of(players=6, team_size=3))
    given = {seat: hand[0] for seat, hand in game.hands.items()}
    for seat, card in given.items():
        act(game, f"give {card}", seat)
    assert [game.hands[seat][-1] for seat in "cdefab"] == list(given.values())


def test_without_teams_there_is_no_exchange():
    game = new_game(rules_of(team_size=1), dealer="d")
    assert (game.givers, game.turn) == ([], "a")


def test_a_giver_knows_the_card_until_the_partner_lays_it_down():
    game = game_at("-/-/c1/-", hands={"a": "9S", "c": "5H 6H 8H"}, turn="c")
    game.given, game.received = {"a": "6H"}, {"c": "6H"}
    act(game, "5H c1-c6")
    assert (game.sight("a").given, game.received) == ("6H", {})
    act(game, "fold")
    act(game, "6H c6-c12")
    assert game.given == {}


def test_a_gift_is_forgotten_at_the_next_deal():
    game = game_at("-/-/-/-", hands={"a": "9S"})
    game.given = {"a": "6H"}
    act(game, "fold")
    assert game.sight("a").given is None


@pytest.mark.parametrize(
    ("position", "hand"), [("b13,ah1/b18/-/-", "9S 8S 7S"), ("b16/b18/c1/-", "9S 8S JS")]
)
def test_one_playable_card_anywhere_in_the_hand_rules_out_a_fold(position, hand):
    assert game_at(position, hands={"a": hand}).sight("a").decision == "play"


@pytest.mark.parametrize("hand", ["3S 9D 5H", "9D 5H 3S"])
def test_a_fold_does_not_tell_which_card_was_received_last(hand):
    game = game_at("-/-/-/-", hands={"a": hand, "b": "2S"})
    [folded] = act(game, "fold").events
    assert list(folded.cards) == game.discards[-3:] == ["3S", "5H", "9D"]


def test_turns_go_clockwise_over_empty_hands():
    game = game_at("a1/-/-/d1", hands={"a": "2S 3S", "b": "5H 6H", "d": "2D 3D"})
    turns = []
    for move in ("2S a1-a3", "fold", "2D d1-d3", "3S a3-a6"):
        act(game, move)
        turns.append(game.turn)
    assert turns == ["b", "d", "a", "d"]


def test_under_draw_there_is_one_deal_and_the_discards_refill_the_stock():
    game = game_at("a1/-/-/-", "draw", hands={"a": "5S", "b": "9H"})
    assert act(game, "5S a1-a6").entries[1:] == [Shuffle(), Draw("a", "5S")]
    assert (game.discards, game.turn, game.deals) == ([], "b", 0)


@pytest.mark.parametrize("options", [["jokers"], ["jokers", "draw"]])
def test_again_draws_one_card_and_gives_another_turn(options):
    game = game_at("b1/-/-/-", *options, hands={"a": "X", "b": "2H"}, stock="3D 5D")
    assert act(game, "X b1-c1").entries[1:] == [Draw("a", "3D")]
    assert game.turn == "a"
    act(game, "3D c1-c4")
    assert game.turn == "b"


def test_riders_need_a_move():
    cards = {"5": ["5", "again", "skip"]}
    game = game_at("-/b1/-/-", "discard-one", hands={"a": "5S", "b": "2H"}, cards=cards)
    act(game, "discard 5S")
    assert (game.turn, game.sight("b").decision) == ("b", "play")


def test_riders_go_with_leaving_the_centre():
    game = game_at("centre:a/b1/-/-", "centre", "skip-10", hands={"a": "10S", "b": "2H"})
    act(game, "10S centre-c7")
    assert game.sight("b").decision == "discard"


def test_skip_costs_the_next_player_who_holds_cards_one_card():
    game = game_at("a1/-/c1/d1", "skip-10", hands={"a": "10S", "c": "2C 3C", "d": "2D"})
    act(game, "10S a1-a11")
    [discarded] = act(game, "discard 3C").events
    assert (discarded.seat, discarded.skipped, game.hands["c"]) == ("c", True, ["2C"])
    assert game.sight("d").decision == "play"


def test_skip_falls_on_its_player_when_nobody_else_holds_cards():
    game = game_at("a1/-/-/-", "skip-10", hands={"a": "10S 2S"})
    act(game, "10S a1-a11")
    assert (game.turn, game.sight("a").decision) == ("a", "discard")


def test_skip_waits_for_the_end_of_an_extra_turn():
    cards = {"5": ["5", "again", "skip"]}
    game = game_at("a1/b1/-/-", hands={"a": "5S", "b": "2H"}, stock="3D", cards=cards)
    act(game, "5S a1-a6")
    act(game, "3D a6-a9")
    assert game.sight("b").decision == "discard"


def test_skip_lapses_when_the_deal_ends():
    game = game_at("a1/b1/-/-", "skip-10", "no-exchange", hands={"a": "10S"})
    assert isinstance(act(game, "10S a1-a11").entries[-1], Deal)
    assert not game.skip
    assert not game.skipped


def test_a_skip_served_with_the_last_card_is_not_served_again():
    game = game_at("a1/b1/-/-", "skip-10", "no-exchange", hands={"a": "10S", "b": "2H"})
    act(game, "10S a1-a11")
    act(game, "discard 2H")
    assert game.sight(game.turn).decision == "play"


def test_the_first_team_with_all_its_pawns_home_wins_at_once():
    game = game_at("ah1,ah2,ah3,ah4/-/c16,ch2,ch3,ch4/-", "draw", hands={"a": "AS", "b": "2H"})
    played, ended = act(game, "AS c16-ch1").events
    assert played.parts[0].home
    assert (ended.winners, game.winners, game.turn) == (("a", "c"), ("a", "c"), None)


def test_a_player_alone_wins_with_four_pawns():
    game = game_at("a16,ah2,ah3,ah4/-/-/-", hands={"a": "AS", "b": "2H"}, team_size=1)
    act(game, "AS a16-ah1")
    assert game.winners == ("a",)


def test_2000_turns_with_no_homecoming_draw_the_game():
    game, turns = new_game(rules_of("no-exchange")), 0
    while game.winners is None and turns <= 2000:
        game.make(game.turn, Choice())
        turns += 1
    assert (turns, game.winners, game.turn) == (2000, (), None)


@pytest.mark.parametrize(
    ("move", "winners"),
    [
        ("2S a15-ah1", None),
        ("AS ah2-ah3", ()),
        ("7S ah2-ah3 a15-b3", ()),
        ("7S a15-ah1 c1-c6", None),
    ],
)
def test_only_entering_a_home_puts_the_draw_off(move, winners):
    game = game_at("a15,c1,ah2/-/-/-", hands={"a": "AS 2S 7S"})
    game.idle_turns = 1999
    act(game, move)
    assert game.winners == winners
