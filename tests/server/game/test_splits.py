"""The 7, shared among pawns."""

from tests.support.positions import results


def test_every_share_between_two_pawns():
    shares = {f"a{1 + n},c{8 - n}/-/-/-" for n in range(8)}
    assert results("a1,c1/-/-/-", "7") == shares


def test_a_pawn_moves_only_once():
    assert results("a1/a3/-/-", "7") == {"a8/a3/-/-"}


def test_each_part_captures_where_it_lands():
    assert "a3,c6/-/-/-" in results("a1,c1/a3,c6/-/-", "7")


def test_a_pawn_captured_by_an_earlier_part_cannot_move():
    assert results("b11,b13/b18/-/-", "7") == {"b14,b17/b18/-/-", "b15,b16/b18/-/-"}


def test_one_part_may_clear_the_way_for_the_next():
    assert "b1,b5/-/-/-" in results("a17,a18/-/-/-", "7")


def test_a_pawn_may_lap_past_a_taken_home_before_the_home_makes_room():
    assert "b1,ah4/-/-/-" in results("a16,ah3/-/-/-", "7", cards={"7": "split 4"})
    assert "a18,ah3/-/-/-" in results("a16,ah2/-/-/-", "7", cards={"7": "split 3"})


def test_a_pawn_may_lap_past_its_18_before_another_steps_onto_it():
    assert "a18,b1,ah3/-/-/-" in results("a15,a17,ah3/-/-/-", "7", cards={"7": "split 5"})


def test_the_rest_goes_to_the_partner_once_the_last_pawn_is_home():
    assert "ah1,ah2,ah3,ah4/-/c6/-" in results("a15,ah2,ah3,ah4/-/c1/-", "7")


def test_the_partner_gets_nothing_sooner():
    assert results("a1/-/c1/-", "7") == {"a8/-/c1/-"}


def test_the_rest_goes_to_one_teammate_only():
    found = results("a16,ah2,ah3,ah4/-/c1/-/e1/-", "7", players=6, team_size=3)
    assert found == {
        "ah1,ah2,ah3,ah4/-/c7/-/e1/-",
        "ah1,ah2,ah3,ah4/-/c1/-/e7/-",
        "b5,ah2,ah3,ah4/-/c1/-/e1/-",
    }


def test_a_teammate_who_finishes_hands_the_rest_on_again():
    found = results("a16,ah2,ah3,ah4/-/c16,ch2,ch3,ch4/-/e1/-", "7", players=6, team_size=3)
    assert "ah1,ah2,ah3,ah4/-/ch1,ch2,ch3,ch4/-/e6/-" in found


def test_a_winning_move_spends_all_seven_too():
    won = "ah1,ah2,ah3,ah4/-/ch1,ch2,ch3,ch4/-"
    assert won in results("a10,ah2,ah3,ah4/-/ch1,ch2,ch3,ch4/-", "7")
    assert won not in results("a11,ah2,ah3,ah4/-/ch1,ch2,ch3,ch4/-", "7")
