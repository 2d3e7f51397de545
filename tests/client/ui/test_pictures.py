"""Screens against the pictures in `pictures/`. REDRAW=1 draws those again."""

import os
from pathlib import Path

import pytest
from msgspec.structs import replace
from wcwidth import width

from tests.client.ui.evenings import after_a_round, picture
from tests.client.ui.tables import NAMES, SetUp, use_language
from tock_client.words.in_ascii import in_ascii

POSITIONS = {
    4: "a12,b4,ah4/b14,b18/b9,d2,ch3,ch4/a3,b16",
    6: "a13,c9,ah4/b18,c12/a3,ch4/-/d2,eh3,eh4/f14",
    8: "a13,c9,ah4/b18,d6/a3,ch4/-/f3,eh3,eh4/h14/h18,gh3/c12",
}


def check(name, *pictures):
    path = Path(__file__).with_name("pictures") / f"{name}.txt"
    drawn = f"\n{'=' * 80}\n".join(map(str, pictures)) + "\n"
    if os.environ.get("REDRAW"):
        path.write_text(drawn, "utf-8")
    assert drawn == path.read_text("utf-8")


@pytest.mark.parametrize("sides", [4, 6, 8])
async def test_every_seat_of_every_board(sides):
    tables = [
        SetUp(POSITIONS[sides], "2S 7C KD", seat, players=sides) for seat in "abcdefgh"[:sides]
    ]
    check(f"seats-of-{sides}", *(picture(t) for t in tables))


@pytest.mark.parametrize("players", [4, 6, 8])
async def test_after_a_round(players):
    table = await after_a_round(players)
    await table.ask()
    check(f"round-of-{players}", *(picture(table, s) for s in ((80, 24), (120, 36), (120, 40))))


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_a_queen_shows_her_path_and_warns_of_the_partner(language):
    use_language(language)
    table = SetUp(POSITIONS[4], "AS 4D 7C QH")
    chooser = await table.ask()
    chooser.go_to_rank("Q")
    chooser.question.turn_to(0)
    first = picture(table)
    chooser.question.turn_to(1)
    check(f"queen-{language}", first, picture(table))


async def test_a_seven_is_shown_part_by_part_on_the_board_for_eight():
    table = SetUp(POSITIONS[8], "2S 7C 10H KD", players=8)
    chooser = await table.ask()
    chooser.go_to_rank("7")
    await chooser.enter()
    chooser.question.step(-3)
    first = picture(table)
    await chooser.enter()
    check("seven", first, picture(table))


async def test_other_moments():
    folding, giving = SetUp("b16/b18/-/-", "3S 9D JC"), SetUp("a18/-/-/-", "4S 9D KC KH 10D")
    await folding.ask("fold")
    await giving.ask("give")
    counting = SetUp(POSITIONS[4], "5S")
    await counting.press("tab")
    watching = SetUp("a18*/x/centre:b/x", seat=None, players=2, options=["pieu", "centre"])
    watching.show(replace(watching.view, turn="c"))
    check(
        "moments",
        picture(folding),
        picture(giving),
        picture(counting),
        picture(watching),
    )


async def test_a_larger_window_and_a_larger_hand():
    table = SetUp(POSITIONS[4], "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS", deal=[13, 4])
    await table.ask()
    check("sizes", picture(table), picture(table, (140, 44)))


async def test_smaller_boards_with_other_entrances():
    pictures = []
    for players, squares, entrance in ((4, 12, 0), (4, 14, 1), (4, 16, 3), (6, 12, 3), (8, 14, 0)):
        position = "/".join(["a3,b5,ah4", "c2,bh1", *["-"] * (players - 2)])
        table = SetUp(position, "AS QH", players=players, squares=squares, entrance=entrance)
        await table.see("b 2S c2-c4")
        pictures.append(picture(table))
    check("boards", *pictures)


async def test_the_end():
    pictures = []
    for names in (NAMES, ["Marie-Ève", "b", "Jean-François", "d"], ["王小明", *NAMES[1:]]):
        table = await after_a_round(names=names)
        table.change(state="over", winners=("a", "c"))
        pictures.append(picture(table))
    check("end", *pictures)


@pytest.mark.parametrize("sides", [4, 6, 8])
async def test_odd_names_leave_the_board_as_it_is(sides):
    odd = ["王小明" * 9, "Marie-Ève " * 6, "e\u0301" * 30, "\x1b[2J\u202eevil", "👵🏽", *"xyz"]
    usual, strange = (
        picture(SetUp(POSITIONS[sides], "KD", players=sides, **names))
        for names in ({}, {"names": odd})
    )
    assert all(width("".join(row)) == 80 for row in strange.characters)
    assert not {"\x1b", "\u202e"} & set(str(strange))
    for y, styles in enumerate(usual.styles):
        for x, style in enumerate(styles):
            if style.startswith(("track", "board")):
                assert strange.characters[y][x] == usual.characters[y][x]


def test_every_symbol_in_the_pictures_has_an_ascii_stand_in():
    paths = Path(__file__).parent.glob("pictures/*")
    text = "".join(path.read_text("utf-8") for path in paths if path.stem != "end")
    assert [sign for sign in set(text) - {"?"} if in_ascii(sign) in ("?", "")] == []
