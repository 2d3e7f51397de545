"""Getting in, sleeping and coming back."""

import gc
import re

import pytest
import trio

from tests.support import programs
from tests.support.tabs import open_tab
from tock_client.consoles.page import limits
from tock_client.consoles.page.guests import Guest

QUICK = {"players": 2, "options": ["fast-start"]}
SIGN = re.compile(r"(?:10|[2-9AJQK])[♠♥♦♣]|\b(?:10|[2-9AJQK])[SHDC]\b")
SUITS = str.maketrans("SHDC", "♠♥♦♣")


async def seen_by(owner, holds):
    if not (owner.view and holds(owner.view)):
        with trio.fail_after(programs.PATIENCE):
            async for update in owner.updates():
                if holds(update.view):
                    return


async def test_a_guest_who_came_first_is_seated_when_the_table_opens(start_page, owner):
    async with open_tab(start_page()) as tab:
        await tab.give_name("  ")
        await tab.expect("Type your name")
        await tab.give_name("x" * 65)
        await tab.expect("64")
        await tab.give_name(" Léa ")
        await tab.expect("No table is open")
        await owner.create()
        await seen_by(owner, lambda view: view.seats[0].name == "Léa")


async def test_each_guest_has_a_language_and_keeps_their_choice(start_page):
    port = start_page()
    async with (
        open_tab(port, **{"Accept-Language": "de, fr-CA;q=0.8"}) as tab,
        open_tab(port) as other,
    ):
        await tab.expect("English")
        await other.expect("Français")
        assert (tab.picture["language"], other.picture["language"]) == ("fr", "en")
        await other.tap("Français")
        await other.expect("English")
        await other.keep()
    async with open_tab(start_page(), cookie=other.cookie) as again:
        await again.expect("English")


async def test_a_sleeper_is_not_absent_and_a_second_tab_takes_over(start_page, owner):
    port = start_page()
    await owner.create()
    async with open_tab(port) as first:
        await first.sit_down()
        await first.say(type="visibility", hidden=True)
        await seen_by(owner, lambda view: view.seats[0].asleep)
        async with open_tab(port, cookie=first.cookie) as second:
            await second.say(type="visibility", hidden=False)
            await second.expect("Read the rules")
            await first.expect("another tab")
            assert first.received[-1]["last"]
            await seen_by(owner, lambda view: not view.seats[0].asleep)
    await seen_by(owner, lambda view: view.seats[0].asleep)
    assert owner.view.seats[0].connected


async def test_what_a_silent_browser_held_is_freed_and_its_cookie_leads_back(
    start_page, owner, monkeypatch
):
    def guests():
        gc.collect()
        return sum(type(each) is Guest for each in gc.get_objects())

    before, port = guests(), start_page()
    await owner.create()
    async with open_tab(port) as tab:
        await tab.sit_down()
        with monkeypatch.context() as hurried:
            hurried.setattr(limits, "SILENCE_SECONDS", 0)
            hurried.setattr(limits, "SEATED_SLEEP_SECONDS", 0)
            await tab.say(type="visibility", hidden=False)
            await seen_by(owner, lambda view: view.seats[0].away)
    while guests() > before:  # noqa: ASYNC110
        await trio.sleep(0.05)
    async with open_tab(port, cookie=tab.cookie) as again:
        await again.expect("Read the rules")
        await seen_by(owner, lambda view: view.seats[0].connected)


async def test_a_tap_on_an_old_picture_plays_nothing(start_page, owner):
    await owner.create(QUICK | {"cards": dict.fromkeys([*"A23456789JQK", "10"], ("1", "start"))})
    async with open_tab(start_page()) as tab:
        await tab.sit_down()
        await owner.start(level="greedy")
        await tab.expect("YOUR TURN")
        old, hand = tab.picture["number"], tab.hand
        await tab.answer("tap", "card 1")
        await tab.say(type="tap", value="key enter", picture=old)
        await tab.answer("key", "right")
        assert tab.hand == hand
        now = tab.picture["number"]
        for _ in range(2):
            await tab.say(type="tap", value="key enter", picture=now)
        await tab.until(lambda: tab.hand != hand and "YOUR TURN" in tab.text)
        await tab.say(type="key", value="enter", picture=now)
        await tab.answer("key", "right")
        assert len(tab.hand) == len(hand) - 1


async def test_no_browser_is_sent_a_card_that_another_holds(start_page, owner):
    """Through all the deals of one pack, so that no card comes twice."""
    port = start_page()
    await owner.create({"players": 2, "options": ["fast-start"]})
    async with open_tab(port) as lea, open_tab(port) as hugo, open_tab(port, "/watch") as screen:
        await lea.sit_down()
        await hugo.sit_down("Hugo")
        await screen.expect("Hugo")
        await owner.start()
        for tab in (lea, hugo, screen):
            await tab.expect("0 home")
        checked = set()
        async for update in owner.updates():
            if (view := update.view).deal == 3:
                break
            if view is not owner.view or view.state != "playing":
                continue
            player, other = (lea, hugo) if view.turn == "a" else (hugo, lea)
            await player.expect("YOUR TURN")
            for watcher in (other, screen):
                await watcher.expect("Waiting for|Out until")
                await watcher.answer("key", "l")
                await watcher.expect("The game so far")
                await watcher.answer("key", "escape")
                heard = {sign.translate(SUITS) for sign in SIGN.findall(str(watcher.received))}
                assert not heard & player.hand
            checked |= (hand := player.hand)
            while player.hand == hand:
                await player.answer("key", "enter")
        assert len(checked) == 18
        assert 'id="hand"' not in str(screen.received)


@pytest.mark.parametrize("table_stays", [True, False])
async def test_a_guest_who_is_removed_is_told_and_not_seated_again(start_page, owner, table_stays):
    await owner.create()
    async with open_tab(start_page()) as tab:
        await tab.sit_down()
        await (owner.remove("a") if table_stays else owner.close_table())
        await tab.expect("Which table" if table_stays else "No table is open")
        assert 'id="notice"' in tab.picture["html"]
        assert "'tock" not in tab.text


async def test_a_shared_screen_that_is_given_a_seat_shows_no_hand(start_page, owner):
    await owner.join(await owner.create())
    await owner.start(level="greedy")
    async with open_tab(start_page(), "/watch") as screen:
        await screen.expect("0 home")
        await seen_by(owner, lambda view: view.spectators)
        await owner.give_seat("b", owner.view.spectators[0].id)
        await screen.expect("cannot take a seat")
        assert not SIGN.findall(str(screen.received))


async def test_one_browser_is_a_player_and_a_shared_screen_at_once(start_page, owner):
    port = start_page()
    await owner.create()
    async with open_tab(port) as player:
        await player.sit_down()
        async with open_tab(port, "/watch", cookie=player.cookie):
            await seen_by(owner, lambda view: len(view.spectators) > 1 or view.seats[0].away)
            assert len(owner.view.spectators) == 2
