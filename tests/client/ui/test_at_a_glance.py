"""What must be true of any picture, whatever it looks like."""

import re

import pytest
from prompt_toolkit.styles import Style

from tests.client.ui.evenings import after_a_round, picture
from tests.client.ui.tables import SetUp, use_language
from tock_client.consoles.qr import qr_in_blocks
from tock_client.consoles.screen.drawing.menu import draw_menu
from tock_client.consoles.screen.drawing.table import draw_table
from tock_client.consoles.screen.drawing.theme import styles_of
from tock_client.flows.menus import Chart, Item, Menu
from tock_client.play import keys
from tock_client.profile.settings import Settings
from tock_client.words.lines import Line, heading

EVERY_BOARD = pytest.mark.parametrize("players", [4, 6, 8])


def words_in(canvas):
    return set(re.findall(r"[\w']+", str(canvas)))


@EVERY_BOARD
@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 40), (200, 60)])
async def test_one_picture_tells_the_round_and_who_leads(players, size):
    table = await after_a_round(players)
    await table.ask()
    scene, canvas = table.controls.scene(), picture(table, size)
    assert (len(scene.news), scene.fresh) == (1, players - 1)
    for line in (*scene.news, *scene.log[-scene.fresh :]):
        assert words_in(line.text) <= words_in(str(canvas).split("YOUR TURN")[0])
    text = str(canvas)
    for team in scene.teams:
        assert re.search(rf"{team.names} [ █░]*{team.share:.0%} +{team.home}(⌂| home)", text)
    highlighted = [
        cell
        for cells, styles in zip(canvas.characters, canvas.styles, strict=True)
        for cell, style in zip(cells, styles, strict=True)
        if cell == "%" and "pawn" in style
    ]
    assert len(highlighted) == 1
    assert all(sign in text for sign in ("(A)", "[B]", "Papi K♣", "6"))
    assert re.search(r"\([cde]\)", text)


@EVERY_BOARD
@pytest.mark.parametrize("language", ["en", "fr"])
async def test_no_word_or_pawn_touches_a_squares_number(players, language):
    use_language(language)
    table = await after_a_round(players)
    table.reader.settings.numbers = True
    table.change_seat("b", away=True, bot="easy")
    canvas = picture(table)
    numbers = 0
    for cells, styles in zip(canvas.characters, canvas.styles, strict=True):
        for found in re.finditer(r"\b[a-h]?\d+|\d+", "".join(cells)):
            if styles[found.start()].startswith("track"):
                numbers += 1
                assert {cells[found.start() - 1], cells[found.end()]} <= set(" │↑╯╮")
    assert numbers > 12 * players


@pytest.mark.parametrize(
    ("players", "squares", "said"),
    [(4, 18, "screen off|away, a bot plays"), (8, 18, "asleep|by bot"), (8, 12, "asleep|by bot")],
)
async def test_who_is_not_there_and_the_clock(players, squares, said, autojump_clock):
    table = SetUp("/".join("-" * players), "5S", players=players, squares=squares)
    table.change_seat("b", asleep=True)
    table.change_seat("c", away=True, bot="easy")
    table.change(time_left={"a": 75})
    text = str(picture(table))
    assert len(set(re.findall(said, text))) == 2
    assert text.splitlines()[-3].endswith("1:15")


def luminance(colour):
    parts = [int(colour[place : place + 2], 16) / 255 for place in (0, 2, 4)]
    linear = [
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
    ]
    return sum(w * part for w, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize(("theme", "least"), [("dark", 3), ("light", 3), ("contrast", 7)])
async def test_every_character_stands_out_from_its_ground(theme, least):
    table = await after_a_round(8, "AS 4D JC QH")
    (await table.ask()).go_to_rank("Q")
    canvas, colours = picture(table, (120, 40)), Style.from_dict(styles_of(theme))
    rows = zip(canvas.characters, canvas.styles, strict=True)
    for style in {s for row in rows for cell, s in zip(*row, strict=True) if cell.strip()}:
        attributes = colours.get_attrs_for_style_str("class:" + ",".join(style.split()))
        darker, lighter = sorted(map(luminance, (attributes.color, attributes.bgcolor)))
        assert (lighter + 0.05) / (darker + 0.05) >= least, style


@EVERY_BOARD
@pytest.mark.parametrize(("call", "count"), [("YOUR TURN", 28), ("", 42)])
async def test_a_hint_or_a_review_is_whole_in_the_smallest_window(players, call, count):
    scene = (await after_a_round(players)).controls.scene()
    words = [f"word{number}" for number in range(count)]
    scene.call, scene.text = call, [heading("Why"), Line(" ".join(words))]
    assert set(words) <= words_in(draw_table(scene, Settings(), 80, 24))


async def test_a_crowded_footer_keeps_every_offer_and_the_way_to_the_menu():
    table = SetUp("a3,b4/-/-/-", "5S", options=["free-discard"])
    table.offers = lambda: [keys.bind(keys.TAKE_BACK)]
    await table.ask()
    assert re.search("T discard.*U take back.*Esc menu$", str(picture(table)))


def test_a_lobby_of_eight_is_whole_beside_its_code():
    address = "http://192.168.100.100:18019"
    items = [Item(f"item{number}", number) for number in range(7)]
    aside = [Line(f"line{number}".ljust(44, ".")) for number in range(13)]
    menu = Menu("Lobby", items, aside, page=address)
    drawn, in_ascii = (
        str(draw_menu(menu, None, "", Settings(ascii=only), 80, 24)) for only in (False, True)
    )
    assert all(text in drawn for text in (address, *qr_in_blocks(address)))
    assert all(text in drawn for text in (*(i.label for i in items), *(a.text for a in aside)))
    assert address in in_ascii
    assert "█" not in in_ascii


def test_a_chart_keeps_its_marks_apart_and_leaves_room_for_the_items():
    chart = Chart("a", [number / 99 for number in range(100)], {50: "1", 51: "2"}, "Chances")
    menu = Menu("Review", [Item(f"item{letter}", letter) for letter in "abcdefgh"], chart=chart)
    drawn = str(draw_menu(menu, None, "", Settings(), 80, 24))
    assert re.search(r"(?s)Chances.*100%.*1 2.*50% ┤╌.* 0%.*itema.*itemh", drawn)


async def test_a_wild_joker_a_stop_and_a_free_discard_are_played_by_keys():
    table = SetUp("a3/-/-/-", "10H X", preset="dog", options=["free-discard"], cards={"10": "stop"})
    await table.ask()
    await table.press("0", "enter", "t", "x")
    for _move in table.controls.scene().choices:
        if "new pawn" in str(picture(table)):
            await table.press("enter")
        await table.press("down")
    assert table.played == ["10H stop", "discard 10H", "X camp-a16"]
