import pytest

from tests.client.ui.tables import SetUp
from tock_client.play.chooser import Chooser
from tock_protocol.board import COLOUR_OF
from tock_protocol.messages.replies import Previewed
from tock_protocol.moves import parse_move
from tock_server.game.engine import engine_for
from tock_server.game.narration import written
from tock_server.game.spelling import find_move


def shown(chooser):
    return chooser.question.answer.option.move


async def every_move(chooser):
    """All that can be entered from the present question, taking each part back in turn."""
    moves, question = [], chooser.question
    for row, answers in enumerate(question.rows):
        for column in range(len(answers)):
            question.row, question.column = row, column
            if move := await chooser.enter():
                moves.append(move)
            else:
                moves += await every_move(chooser)
                assert chooser.back()
    return moves


async def test_the_cursor_starts_on_the_first_playable_card_nearest_home_first():
    chooser = await SetUp("b3,d5/-/-/-", "JS 5D 9C").ask()
    assert [row[0].option.move for row in chooser.question.rows] == ["5D d5-d10", "5D b3-b8"]


async def test_all_seven_on_one_pawn_is_enter_twice():
    chooser = await SetUp("b1,c3/-/-/-", "7H").ask()
    assert await chooser.enter() is None
    assert await chooser.enter() == "7H c3-c10"


async def test_going_back_inside_a_seven_keeps_the_steps_right():
    chooser = await SetUp("b1,c3,d1/-/-/-", "7H").ask()
    await chooser.enter()
    chooser.question.step(-5)
    await chooser.enter()
    chooser.question.step(-4)
    await chooser.enter()
    assert shown(chooser) == "7H d1-d3 c3-c4 b1-b5"
    assert chooser.back()
    assert chooser.back()
    assert (shown(chooser), chooser.settled) == ("7H d1-d3", [])
    chooser.question.step(4)
    await chooser.enter()
    assert await chooser.enter() == "7H d1-d7 c3-c4"


async def test_only_counts_that_can_be_finished_are_offered():
    chooser = await SetUp("b13,c14/b18/c18/-", "7H").ask()
    assert sorted(await every_move(chooser)) == ["7H b13-b17 c14-c17", "7H c14-c17 b13-b17"]


async def test_a_jack_takes_two_picks_unless_one_has_a_single_answer():
    two_pawns = await SetUp("b1,b5/c5/d5/-", "JS").ask()
    assert await two_pawns.enter() is None
    assert two_pawns.question.kind == "swap"
    assert await two_pawns.enter() in ("JS b5=c5", "JS b5=d5")
    assert await (await SetUp("b1/c5/d5/-", "JS").ask()).enter() in ("JS b1=c5", "JS b1=d5")
    assert await (await SetUp("b1,b5/c5/-/-", "JS").ask()).enter() == "JS b5=c5"


@pytest.mark.parametrize(("kind", "moves"), [("play", "{} camp-a18"), ("give", "give {}")])
async def test_either_card_of_one_rank_can_be_chosen(kind, moves):
    chooser = await SetUp("-/-/-/-", "KS KH").ask(kind)
    assert await chooser.enter() == moves.format("KS")
    chooser.go_to_rank("K")
    assert await chooser.enter() == moves.format("KH")


async def test_with_no_previews_the_listed_moves_can_still_be_played():
    table = SetUp("b1,b5/-/-/-", "3S")
    prompt = (await table.ask()).prompt

    async def refused(move):
        return Previewed((), None, id=0)

    chooser = await Chooser.prepared(table.view, prompt, refused)
    first = await chooser.enter()
    chooser.listed += 1
    assert {first, await chooser.enter()} == {"3S b1-b4", "3S b5-b8"}


async def test_an_unplayable_card_plays_nothing_and_says_why():
    chooser = await SetUp("b16/b18/-/-", "AS 3D").ask()
    chooser.go_to_rank("3")
    assert await chooser.enter() is None
    assert chooser.reason("3D").message == "Papi's pawn on b18 blocks the way."


@pytest.mark.parametrize(
    ("position", "card", "rules"),
    [
        ("a13,a15,b2/a14/-/b4", "7H", {}),
        ("a16,ah2,ah3,ah4/-/d1,d3/-", "7H", {}),
        ("a14,a16/a17/-/-", "7H", {"options": ["free-home", "sweep-7"]}),
        ("b1,b7/c5,c6/d5/-", "JS", {"options": ["swap-any", "jack-11"]}),
        ("b1,centre:c/c5/d5/-", "5S", {"options": ["push-5", "centre"]}),
        ("b1,b4/c5/-/-", "7S", {"cards": {"7": ["split 7", "3", "-7", "start", "swap"]}}),
    ],
)
async def test_every_legal_move_can_be_entered_and_can_be_shown_as_a_hint(position, card, rules):
    table = SetUp(position, card, **rules)
    chooser, engine = await table.ask(), engine_for(table.view.resolved)
    before, colour, rank = engine.rules.parse_position(position), COLOUR_OF["a"], card[:-1]

    def result(move):
        return find_move(engine, before, colour, rank, parse_move(move).parts).after

    legal = engine.moves(before, colour, rank)
    assert set(map(result, await every_move(chooser))) == set(legal)
    for after, parts in legal.items():
        await chooser.show(" ".join([card, *(str(written(engine, part)) for part in parts)]))
        assert result(await chooser.enter()) == after


async def test_a_fresh_pawn_on_its_entrance_has_a_lap_to_go_and_one_come_back_has_not():
    fresh, back = (SetUp(f"{pawn},b9/-/-/-", "6S", preset="dog") for pawn in ("a16*", "a16"))
    await fresh.ask()
    await back.ask()
    scene = await fresh.press("down")
    assert "your back pawn" in scene.state.text
    assert not any(choice.harmful for choice in scene.choices)
    assert (await back.press("down")).detail.text.startswith("! Passes its home")
