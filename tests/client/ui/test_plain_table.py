"""What a listener hears at a table, and what their typed words do."""

import math
from contextlib import suppress

import pytest
import trio

from tests.client.ui.evenings import after_a_round
from tests.client.ui.tables import SetUp
from tock_client.consoles.plain.console import PlainConsole
from tock_client.consoles.plain.lines import StandardLines
from tock_client.flows.interruptions import EndOfInput, Interrupted
from tock_client.flows.menus import Item, Menu
from tock_client.library.tasks import background
from tock_client.play import keys
from tock_client.profile.settings import Settings


class Typed(StandardLines):
    """A function among the lines is called, in place of being typed."""

    def __init__(self, *typed, interactive=True):
        super().__init__(Settings())
        self.interactive, self.typed, self.said = interactive, list(typed), []
        self.console = PlainConsole(Settings(), self)

    def say(self, text):
        self.said.append(text)

    async def line(self):
        await trio.lowlevel.checkpoint()
        while self.typed and callable(self.typed[0]):
            self.typed.pop(0)()
            self.console.refresh()
        if not self.typed:
            raise EndOfInput
        return self.typed.pop(0)


async def heard(table, *typed, **others):
    lines = Typed(*typed, **others)
    table.reader = table.reader._replace(spoken=True)
    with suppress(EndOfInput):
        await lines.console.play(table)
    return lines.said


def choices(said):
    return [line for line in said if line[:1].isdigit()]


async def test_a_turn_opens_with_what_happened_to_you_and_score_says_who_leads():
    table = await after_a_round()
    await table.ask()
    said = await heard(table, "score")
    assert said[0] == "Hugo took your pawn with a 6."
    assert said[-4:-1] == [
        "Game 2 of 3, deal 7.",
        "Léa and Mémé: in the lead, 51% of the race, 3 pawns home, 1 game won.",
        "Papi and Hugo: 31% of the race, 1 pawn home, 0 games won.",
    ]


@pytest.mark.parametrize(
    ("typed", "times"), [("", 2), ("help", 2), ("board", 2), ("hand", 1), ("what", 1)]
)
async def test_the_choices_are_repeated_on_request(typed, times):
    table = SetUp("a3/-/-/-", "5S")
    await table.ask()
    said = await heard(table, typed)
    assert choices(said) == ["1. 5 of spades: a3 to a8."] * times
    assert times == 2 or said[-1].startswith("Type 1,")


async def test_a_menu_is_repeated_too_and_gives_the_address_of_the_page():
    lines = Typed("", "1")
    menu = Menu("Lobby", [Item("Start", "start")], page="http://10.0.0.5:18019")
    assert await lines.console.menu(lambda: menu) == "start"
    assert lines.said == ["", "Lobby", "On a phone, open http://10.0.0.5:18019", "1. Start"] * 2


@pytest.mark.parametrize("kind", ["play", "give", "discard"])
async def test_three_tens_are_one_choice(kind):
    table = SetUp("a3/-/-/-", "10S 10H 10D")
    await table.ask(kind)
    assert len(choices(await heard(table))) == 1


async def test_dead_cards_are_one_line():
    table = SetUp("-/-/-/-", "2S 3H JD 9C")
    await table.ask("fold")
    [dead] = [line for line in await heard(table) if "Not playable" in line]
    assert all(card in dead for card in ("2 of spades", "3 of hearts", "ack of diamonds", "9 of"))


async def test_a_stop_and_a_free_discard_are_choices(autojump_clock):
    table = SetUp("a3/-/-/-", "10H", options=["free-discard"], cards={"10": "10, stop"})
    await table.ask()
    assert choices(await heard(table, "2", "3"))[:3] == [
        "1. 10 of hearts: a3 to a13.",
        "2. 10 of hearts: stops the next player.",
        "3. discard 10 of hearts.",
    ]
    assert table.played == ["10H stop", "discard 10H"]


async def test_an_offer_is_announced_when_it_comes_and_its_word_takes_it():
    table, offers, done = SetUp("a3/-/-/-", "5S"), [], []
    table.offers = lambda: offers
    undo, bot = (keys.bind(c, done.append, player="Papi") for c in (keys.TAKE_BACK, keys.MOVE_FOR))

    def offer():
        offers.extend([undo, bot])

    said = await heard(table, "undo", offer, "undo", offers.clear, offer, "bot")
    assert said == [
        "That cannot be done now.",
        "Take back: type 'undo'.",
        *["Bot moves for Papi: type 'bot'."] * 2,
    ]
    assert done == ["u", "b"]
    await table.ask()
    assert not any("undo" in line for line in await heard(table, interactive=False))


async def test_a_read_that_ctrl_c_ends_is_not_the_end_of_input(monkeypatch, autojump_clock):
    """As on Windows, where the read comes back empty and the signal follows."""
    lines, reads, signalled = StandardLines(Settings()), [None, "1", None], [0.05]

    class Signals:
        async def __anext__(self):
            await trio.sleep(signalled.pop() if signalled else math.inf)

        def __enter__(self):
            return self

        def __exit__(self, *_error):
            pass

    async def at_once(read, **_others):
        return read()

    monkeypatch.setattr(trio, "open_signal_receiver", lambda _signal: Signals())
    monkeypatch.setattr(trio.to_thread, "run_sync", at_once)
    lines.interactive, lines._read_line = True, lambda: reads.pop(0)
    async with background() as nursery:
        nursery.start_soon(lines.read_lines)
        with pytest.raises(Interrupted):
            await lines.line()
        assert await lines.line() == "1"
        await trio.sleep(1)
        with pytest.raises(EndOfInput):
            await lines.line()


async def test_the_first_count_of_a_seven_does_no_harm(autojump_clock):
    table = SetUp("b1,c1/-/c8/-", "7H")
    await table.ask()
    await heard(table, "1", "1", "1", "1")
    assert table.played[0] == "7H c1-c7 b1-b2"
