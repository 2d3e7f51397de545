"""Guests who open tables, as they may under `tock web`."""

import re

import pytest

from tests.support.tabs import open_tab


@pytest.fixture
def server(serve):
    """Their tables stay open, so no server is shared."""
    return serve()


async def test_a_guest_is_offered_no_file_and_no_table_of_their_own(start_page, tock_home):
    async with open_tab(start_page()) as tab:
        await tab.give_name("Léa")
        await tab.expect("No table is open")
        assert "Open a table" not in tab.text
    async with open_tab(start_page(guests_open_tables=True)) as tab:
        await tab.give_name("Léa")
        await tab.tap("Open a table")
        await tab.expect("Open the table")
        assert not re.search("file|Save", tab.text)
        await tab.tap("Open the table")
        await tab.expect("Start the game")
    assert not tock_home.exists()


async def test_an_owner_on_a_phone_gives_a_seat_back_to_a_lost_cookie(start_page):
    port = start_page(guests_open_tables=True)
    async with open_tab(port) as meme:
        await meme.give_name("Mémé")
        await meme.tap("Open a table")
        await meme.tap("Open the table")
        await meme.expect("Start the game")
        async with open_tab(port) as lea:
            await lea.sit_down()
            await meme.expect("Léa")
            await meme.tap("Start the game")
            await lea.expect("EXCHANGE")
        await meme.expect("screen off")
        async with open_tab(port) as new_browser:
            await new_browser.give_name("Léa")
            await new_browser.tap("Ask for my seat back")
            await new_browser.expect("You have asked")
            assert not new_browser.hand
            await meme.tap("Seat Léa")
            await new_browser.expect("EXCHANGE")
            assert new_browser.hand == lea.hand
