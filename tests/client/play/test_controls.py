"""What keys and taps do at a table, and what its picture says."""

import pytest
from msgspec.structs import replace

from tests.client.ui.tables import SetUp
from tests.support.consoles import Watched
from tock_client.play.journal import Entry
from tock_client.profile.settings import Settings
from tock_client.words import language
from tock_client.words.events import logged
from tock_client.words.language import best_language
from tock_protocol.messages.events import Ended, Nudged, Played
from tock_protocol.messages.fields import TableSettings
from tock_protocol.messages.update import Match, Update


async def asked(position, hand, **rules):
    table = SetUp(position, hand, **rules)
    await table.ask()
    return table


async def after(position, seat, move, **rules):
    """Léa's table, once that seat has made that move."""
    mover, words, parts = SetUp(position, seat=seat, **rules), move.split(), []
    for length in range(1, len(words)):
        options = (await mover.preview(" ".join(words[:length]))).options
        parts += [each.part for each in options if each.move.split()[-1] == words[length]][:1]
    table = SetUp(parts[-1].after, **rules)
    played = Played(seat, words[0], move, tuple(parts), parts[-1].after)
    table.journal.entries.append(Entry(played, table.names))
    return table


async def test_a_harmless_move_comes_first_and_a_harmful_one_takes_a_second_enter():
    table = await asked("a16/-/-/-", "KS")
    await table.press("enter")
    assert table.played == ["KS camp-a18"]
    scene = await table.press("down", "enter")
    assert scene.detail.text == "! Passes its home and goes round again. Are you sure?"
    await table.press("down", "down", "enter")
    assert table.played == ["KS camp-a18"]
    await table.press("enter")
    assert table.played == ["KS camp-a18", "KS a16-b11"]


async def test_the_first_card_shown_is_one_that_can_do_no_harm():
    assert (await asked("a16/-/-/-", "9S KS")).chooser.card == 1


async def test_a_card_that_can_start_a_pawn_offers_that_before_a_stop():
    table = await asked("-/-/-/-", "KS", cards={"K": ["stop", "start"]})
    await table.press("enter")
    assert table.played == ["KS camp-a18"]


async def test_a_forced_harmful_move_takes_one_enter():
    table = await asked("a16/-/-/-", "9S")
    await table.press("enter")
    assert table.played == ["9S a16-b7"]


async def test_a_seven_by_taps_is_a_pawn_then_a_count_and_no_tap_plays():
    table = await asked("b1,c3/-/-/-", "2S 7H")
    scene = await table.press(("card", 1), ("card", 1))
    assert [choice.label for choice in scene.choices] == ["Your front pawn", "Your back pawn"]
    assert [choice.pawn for choice in scene.choices] == [("a", "c3"), ("a", "b1")]
    scene = await table.press(("pawn", "b1"), ("steps", 2), ("steps", 2))
    assert [choice.label for choice in scene.counts if choice.chosen] == ["3"]
    assert table.played == []
    await table.press("enter", "enter")
    assert table.played == ["7H b1-b4 c3-c7"]


async def test_a_card_can_be_thrown_away_only_where_the_prompt_lists_that():
    table = await asked("b1/-/-/-", "2S 5H")
    await table.press("t")
    prompt = table.chooser.prompt
    table.chooser.prompt = replace(
        prompt, moves=(*prompt.moves, replace(prompt.moves[0], move="discard 5H"))
    )
    await table.press("t", "right", "t")
    assert table.played == ["discard 5H"]


@pytest.mark.parametrize(
    ("position", "move", "line", "news"),
    [
        ("b9/b1/-/-", "8S b1-b9", "8♠ takes your pawn", "Papi took your pawn with an 8."),
        (
            "b5,b9/b1/b7/-",
            "QS b1-b13",
            "Q♠ takes 2 of your pawns and Mémé's pawn",
            "Papi took 2 of your pawns with a queen.",
        ),
        (
            "d9/b1/-/-",
            "JS b1=d9",
            "J♠ swaps with your pawn",
            "Papi swapped your pawn: it loses 44 squares.",
        ),
        ("a14/b1/-/-", "5S a14-b1", None, "Papi moved your pawn past its home."),
        ("c1/-/-/-", "5S c1-c6", "5♠ pushes your pawn by 5", "Papi pushed your pawn with a 5."),
        ("-/-/-/-", "KS camp-b18", "K♠ starts a pawn", None),
        ("-/b14/-/-", "3S b14-bh1", "3♠ comes home", None),
        ("-/c1,d1/-/-", "7S c1-c4 d1-d5", "7♠ shares 3+4", None),
    ],
)
async def test_moves_in_words_and_what_they_did_to_you(position, move, line, news):
    scene = (await after(position, "b", move, options=["push-5"])).controls.scene()
    assert line is None or scene.log[-1].text == f"Papi {line}"
    assert [each.text for each in scene.news] == ([news] if news else [])
    assert (scene.last_card, scene.fresh) == (("b", move.split()[0]), 1)


@pytest.mark.parametrize(
    ("position", "move", "said"),
    [
        ("b9/b1/-/-", "8S b1-b9", "8 of spades: b1 to b9, takes your pawn on b9."),
        (
            "b13/d2/-/-",
            "JS d2=b13",
            "jack of spades: swaps Papi's pawn on d2 with your pawn on b13, which is now on d2.",
        ),
    ],
)
async def test_aloud_a_move_names_your_pawn_and_its_square(position, move, said):
    table = await after(position, "b", move)
    table.reader = table.reader._replace(spoken=True)
    assert logged(table.narrator, table.journal.entries[0].event).text == f"Papi plays {said}"


async def test_a_nudge_is_news_only_until_the_next_card():
    table = await after("-/b1/-/-", "b", "8S b1-b9")
    table.journal.entries.append(Entry(Nudged("a", "Papi"), table.names))
    assert [line.text for line in table.controls.scene().news] == ["Papi is waiting for you!"]
    table.journal.entries.reverse()
    assert table.controls.scene().news == []


async def test_the_pawn_that_blocks_a_card_is_marked():
    table = await asked("b16/b18/-/-", "AS 3D")
    assert (await table.press("right")).marks.noted == "b18"


async def test_the_notation_is_a_setting():
    table = await after("-/b1/-/-", "b", "8S b1-b9")
    table.reader.settings.notation = True
    assert table.controls.scene().log[-1].text == "Papi 8♠ b1→b9"


async def test_who_leads_the_game_and_the_match():
    table = SetUp("ah4,ah3/c1/-/-", seat="b")
    settings, match = TableSettings(best_of=3), Match(1, (0, 1), None)
    table.show(replace(table.view, settings=settings, match=match))
    scene = table.controls.scene()
    assert [(t.names, t.home, t.wins, t.leads) for t in scene.teams] == [
        ("Papi, Hugo", 0, 1, False),
        ("Léa, Mémé", 2, 0, True),
    ]
    assert scene.subtitle == ["game 2 of 3", "deal 7"]


@pytest.mark.parametrize(
    ("wanted", "chosen"),
    [("pt_BR.UTF-8", "pt_BR"), ("pt-br", "pt_BR"), ("de fr-CA en", "fr"), ("pt_PT", "en")],
)
def test_a_language_of_one_country_is_chosen(monkeypatch, wanted, chosen):
    monkeypatch.setattr(language, "languages", lambda: ["en", "fr", "pt_BR"])
    assert best_language(wanted.split()) == chosen


@pytest.mark.parametrize("winner", ["a", "b"])
async def test_an_enter_just_after_the_last_move_is_dropped(autojump_clock, winner):
    table = await after("b1/c1/-/-", winner, "8S b1-b9" if winner == "a" else "8S c1-c9")
    console, played = Watched(Settings()), table.journal.entries[0].event
    await console.walk(table, Update("t", 1, (played, Ended(("a", "c"))), table.view, None))
    console.press("enter")
    await console.settle()
    console.press("escape")
    assert await console.key() == "escape"
