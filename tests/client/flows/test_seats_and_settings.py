"""The lobby, the way to a seat and the home screen, at a real server."""

from contextlib import AsyncExitStack, asynccontextmanager

import click
import pytest
import trio

from tests.support.forms import Reading, reader_at, running
from tock_client import connect
from tock_client.flows.home import home
from tock_client.flows.hosting import host_on
from tock_client.flows.joining import join
from tock_client.flows.plan import Plan
from tock_client.flows.resuming import resume
from tock_client.flows.user import User
from tock_client.launch.cli import commands
from tock_client.launch.flags import settings_flags
from tock_client.profile.folder import FolderProfile
from tock_client.profile.settings import Settings
from tock_protocol.cards import RANKS
from tock_protocol.messages import WIDER_RULES
from tock_protocol.messages.fields import TableSettings
from tock_protocol.rules.reading import read_rule_set

QUICK = {"squares": 12, "options": ["fast-start", "no-second-lap", "no-self-capture"], "players": 2}
QUICK["cards"] = dict.fromkeys(RANKS, "start, 1, 3, 9, 20")


@pytest.fixture
def server(serve):
    return serve("--seed", "1")


@asynccontextmanager
async def lobby(server, *guests, plan=None):
    """Léa's console in her lobby, and a client for each guest seated there."""
    user, address = await reader_at(server, "Léa")
    async with (
        running(user, host_on, plan or Plan(), address) as console,
        AsyncExitStack() as stack,
    ):
        await console.see("Start the game")
        calls = [connect(*address, name=who, understands=[WIDER_RULES]) for who in guests]
        clients = [await stack.enter_async_context(call) for call in calls]
        for client in clients:
            await client.join((await client.tables())[0].table)
            await console.see(client.name)
        yield console, *clients


@asynccontextmanager
async def newcomer(server, name):
    user, address = await reader_at(server, name)
    async with running(user, join, address, None, watch=False) as console:
        yield console


async def view_where(client, holds):
    async for update in client.updates():
        if holds(update.view):
            return update.view
    return None


def names(view):
    return [seat.name for seat in view.seats]


async def play_to_the_end(console):
    while not any(label in console.labels for label in ("Play again", "Next game")):
        if console.scene and console.scene.call and not console.waiting_keys:
            console.press("enter")
        await console.change()


async def test_four_people_swap_seats_draw_lots_and_the_youngest_still_deals(server):
    async with lobby(server, "Papi", "Mémé", "Hugo") as (lea, papi, *_others):
        await lea.tap("Seats and teams", "Youngest", "Seat D: Hugo", "Swap two", "Seat D: Hugo")
        await lea.see("Seat C: Mémé In a team with Léa")
        await lea.tap("Seat C: Mémé")
        await view_where(papi, lambda view: names(view) == ["Léa", "Papi", "Hugo", "Mémé"])
        await lea.tap("Draw the teams")
        await lea.hear("drawn by lot")
        await lea.tap("Done", "Start the game")
        view = await view_where(papi, lambda view: view.state == "playing")
        assert sorted(names(view)) == ["Hugo", "Léa", "Mémé", "Papi"]
        assert names(view) != ["Léa", "Papi", "Hugo", "Mémé"]
        assert [seat.name for seat in view.seats if seat.seat == view.dealer] == ["Hugo"]


async def test_removing_a_person_asks_first_and_a_bot_does_not(server):
    async with lobby(server, "Papi") as (lea, papi):
        await lea.tap("Seats and teams", "Add a bot", "Seat D", "hard")
        await lea.see("D  Bot 1 +team 2  hard")
        await lea.tap("Free a seat", "Seat B: Papi")
        await lea.see("Remove Papi from the table")
        await lea.tap("No", "Free a seat", "Seat D: Bot 1")
        await lea.see("(?s)B  Papi.*D  free")
        await papi.sleep()
        await lea.see("Papi +team 2  screen off")
        await lea.tap("Free a seat", "Seat B: Papi", "Yes")
        await lea.see("B  free")


async def test_the_settings_go_from_the_form_to_the_lobby_and_change_in_a_game(server):
    plan = Plan(settings=TableSettings(hints=False, best_of=5))
    async with lobby(server, "Papi", plan=plan) as (lea, papi):
        await lea.see("Hints: no; best of 5\n")
        assert "tock " not in lea.words  # she is on a phone
        await lea.tap("Table settings", "Taking back: no", "Match", "best of 3", "Done", "Start")
        await lea.turn()
        await lea.go_back()
        await lea.see("Back to the game")
        assert "tock " not in lea.words
        await lea.tap("Table settings", "Clock", "30 s")
        view = await view_where(papi, lambda view: view.settings.clock)
        assert view.settings == TableSettings(hints=False, take_back=True, best_of=3, clock=30)


async def test_the_score_is_in_the_lobby_and_a_vacated_seat_gets_the_chosen_level(server):
    async with lobby(server, "Papi", plan=Plan(read_rule_set(QUICK), "easy")) as (lea, papi):

        async def play_for_papi():
            async for prompt in papi.prompts():
                await papi.act(prompt, prompt.moves[-1].move)

        await lea.tap("Start the game")
        async with trio.open_nursery() as nursery:
            nursery.start_soon(play_for_papi)
            await play_to_the_end(lea)
        async with newcomer(server, "Zoé") as zoe:
            await zoe.tap("Watch")
            await papi.leave()
            await zoe.tap("Ask for a seat", "Seat C: free")
            await lea.see("Zoé asks for a free seat")
            await lea.tap("Refuse")
            await zoe.hear("has not given you")
        await lea.tap("Play again")
        await lea.until(lambda: lea.scene and lea.scene.view.state == "playing")
        assert [seat.bot for seat in lea.scene.view.seats] == [None, "easy"]
        await play_to_the_end(lea)
        await lea.tap("Change teams")
        await lea.see(r"Games won: [\w ]+ \(1\), [\w ]+ \(0\)")


async def test_a_list_left_open_while_the_game_starts_leads_to_a_bots_seat(server):
    async with lobby(server) as (lea,), connect("127.0.0.1", server.port, name="Zoé") as zoe:
        await zoe.join(await zoe.create(name="Cuisine"))
        async with newcomer(server, "Papi") as papi:
            await papi.see("Which table")
            await lea.tap("Start the game")
            await lea.turn()
            await papi.tap("Join Léa's table")
            await papi.see("The game at Léa's table has started")
            assert papi.labels == ["Ask for a seat", "Watch"]
            await papi.tap("Ask for a seat", "Seat C: Bot 2")
            await lea.until(lambda: "y" in (key.keys[0] for key in lea.scene.controls))
            lea.press("y")
            await papi.hear("The seat is yours")
            await papi.until(lambda: papi.scene.view.seat == "c")


async def test_a_game_that_starts_while_the_password_is_typed_can_be_watched(server):
    async with (
        lobby(server, plan=Plan(password="sésame")) as (lea,),
        newcomer(server, "Papi") as papi,
    ):
        await papi.until(lambda: papi.question)
        await lea.tap("Start the game")
        await lea.turn()
        await papi.type("sésame")
        await papi.tap("Watch")
        await papi.until(lambda: papi.scene)
        assert [each.name for each in papi.scene.view.spectators] == ["Papi"]


async def test_a_guest_with_no_token_asks_for_their_own_seat_in_the_lobby(server):
    async with lobby(server, "Mémé") as (lea, old_phone):
        await old_phone.sleep()
        async with newcomer(server, "meme") as meme:
            await meme.see("Someone of your name")
            assert meme.labels == ["Ask for my seat back", "Take a free seat", "Watch"]
            await meme.tap("Ask for my seat back")
            await lea.see("meme asks for their seat back")
            await lea.go_back()  # which puts the answer off
            await lea.tap("Seats and teams", "Give a seat to meme", "Seat B: Mémé")
            await meme.hear("The seat is yours")
            await meme.see("B  meme  team 2  you")


async def test_a_request_waits_until_the_owner_is_back_in_the_lobby(server):
    async with lobby(server, plan=Plan(read_rule_set({"players": 2}))) as (lea,):
        await lea.tap("Seats and teams", "Add a bot", "Seat C", "easy")
        await lea.see("Bot 1")
        async with newcomer(server, "Papi") as papi:
            await papi.see("Every seat at Léa's table is taken")
            await papi.tap("Ask for a seat", "Seat C: Bot 1")
            await lea.see("Give a seat to Papi")
            await lea.tap("Done")
            await lea.see("Papi asks for the seat of Bot 1")
            await lea.tap("Seat Papi")
            await papi.hear("The seat is yours")
            await lea.see("(?s)C  Papi.*Start the game")


async def test_a_clubs_own_bots_are_offered(serve):
    async with lobby(serve("--bot", "mine=docs/mybot.py:choose")) as (lea,):
        await lea.tap("Seats and teams", "Bots: normal", "mine", "Done", "Start the game")
        assert {seat.bot for seat in (await lea.turn()).view.seats} == {None, "mine"}


async def test_a_club_is_listed_empty_or_not_and_the_form_opens_on_the_last_rules(
    server, tock_home
):
    phone, _address = await reader_at(server, "Léa")

    def at_home(name, folder):
        settings = Settings(name=name)
        return User(Reading(settings), FolderProfile(folder, settings), phone.servers)

    def cursor(console):
        return console.shown.choices[console.shown.place_of(None)].label

    async with running(at_home("Léa", tock_home), home) as lea:
        await lea.see("Open a table here")
        assert cursor(lea) == "Learn to play"
        await lea.tap("Open a table here", "Rules", "Keezen", "Open the table")
        await lea.see("Start the game")
        async with running(at_home("Papi", tock_home / "papi"), home) as papi:
            await papi.see("Join Léa's table")
            assert cursor(papi) == "Join Léa's table"
            assert "Open a table here" in papi.labels
        await lea.tap("Seats and teams", "Bots: normal", "easy")
        await lea.see("Bots: easy")
    async with running(at_home("Léa", tock_home), resume) as lea:
        await lea.tap("Start the game")
        assert {seat.bot for seat in (await lea.turn()).view.seats} == {None, "easy"}
    async with running(at_home("Léa", tock_home), home) as lea:
        await lea.tap("Play against bots")
        await lea.see("(?s)Rules: Keezen.*Hints: yes; taking back")


async def test_a_server_of_the_first_release_is_asked_only_what_it_knows(serve, first_release):
    old = serve(python=first_release)
    async with lobby(old, plan=Plan(settings=TableSettings(best_of=3), level="easy")) as (lea,):
        await lea.hear("earlier Tock")
        await lea.tap("Table settings", "Hints: yes")
        await lea.see("Hints: no")
        assert lea.labels == ["Done", "Hints: no"]
        await lea.tap("Done", "Seats and teams")
        await lea.see("Youngest")
        assert lea.labels[:3] == ["Done", "Change my seat", "Add a bot"]
        await lea.tap("Done", "Start the game")
        await lea.turn()
        async with newcomer(old, "Papi") as papi:
            await papi.tap("Watch Léa's table")
            await lea.until(lambda: lea.scene.view.spectators)
            await lea.go_back()
            await lea.tap("Seats", "Give a seat to Papi", "Seat B: Bot 1")
            await papi.until(lambda: papi.scene and papi.scene.view.seat == "b")


@pytest.mark.parametrize(
    ("command", "flags", "settings"),
    [
        ("play", "", TableSettings(take_back=True)),
        ("play", "--no-take-back --no-hints --best-of 5", TableSettings(hints=False, best_of=5)),
        ("host", "", TableSettings()),
        ("host", "--take-back --best-of 3 --clock 20", TableSettings(True, True, 3, 20)),
    ],
)
def test_the_flags_make_the_tables_settings(command, flags, settings):
    given = []
    probe = click.Command(command, params=commands.commands[command].params)
    probe.callback = settings_flags(take_back=False)(lambda settings, **_: given.append(settings))
    probe.main(flags.split(), standalone_mode=False)
    assert given == [settings]
