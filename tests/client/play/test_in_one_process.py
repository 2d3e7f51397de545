"""Whole flows at a real server, several players to a process."""

import re

import trio

from tests.support.consoles import guest_of
from tock_client import connect
from tock_client.consoles.plain.console import PlainConsole
from tock_client.consoles.plain.lines import StandardLines
from tock_client.flows.hosting import host_here, host_on
from tock_client.flows.joining import join
from tock_client.flows.plan import Plan, against_bots
from tock_client.flows.resuming import resume
from tock_client.flows.user import User
from tock_client.launch.servers import LocalServers
from tock_client.library.tasks import background
from tock_client.profile.folder import FolderProfile
from tock_client.profile.settings import Settings
from tock_client.words.language import speak_for
from tock_protocol.cards import RANKS
from tock_protocol.rules.reading import read_rule_set

SHORT = {"options": ["fast-start", "no-second-lap", "no-self-capture"], "players": 2, "squares": 12}


class AlwaysOne(StandardLines):
    def __init__(self, settings):
        super().__init__(settings)
        self.said = []

    def say(self, text):
        self.said.append(text)

    async def line(self):
        await trio.lowlevel.checkpoint()
        return "1"


async def as_user(user, flow, *arguments, **others):
    speak_for(user.profile.settings)
    return await flow(user, *arguments, **others)


async def enter_until(console, holds):
    while not holds():
        if console.scene and console.scene.call and not console.waiting_keys:
            console.press("enter")
        await console.change()


async def test_two_consoles_in_two_languages_and_two_profiles_play_one_game(serve, tmp_path):
    host, address = await guest_of(serve("--seed", "1"), "Léa")
    settings = Settings(name="Papi", language="fr")
    profile, lines = FolderProfile(tmp_path / "papi", settings), AlwaysOne(settings)
    guest = User(PlainConsole(settings, lines), profile, LocalServers(profile))
    speak_for(host.profile.settings)
    async with background() as nursery, trio.open_nursery() as guests:
        nursery.start_soon(as_user, host, host_on, Plan(read_rule_set(SHORT)), address)
        await host.console.until(lambda: "start" in host.console.offered)
        guests.start_soon(lambda: as_user(guest, join, address, None, watch=False))
        await host.console.until(lambda: "Papi" in str(host.console._menu().aside))
        await host.console.pick("start")
        assert (await host.console.turn()).call == "YOUR TURN"
        await enter_until(host.console, lambda: "again" in host.console.offered)
        assert re.fullmatch(r"\w+ wins!", host.console._menu().board.result)

    assert any(line.startswith("Léa joue ") for line in lines.said)
    assert not any(" plays " in line for line in lines.said)
    [[mine], _], [[theirs], _] = host.profile.past_games(), profile.past_games()
    assert (mine.heading.game, mine.heading.you) == (theirs.heading.game, "a")
    assert theirs.heading.you != "a"
    kept = [path for path in tmp_path.rglob("*") if path.suffix in (".tock", ".json")]
    assert kept
    assert all(path.is_relative_to(tmp_path / "papi") for path in kept)


async def test_keys_typed_before_a_later_turn_play_nothing(server, monkeypatch):
    user, _address = await guest_of(server, "Léa")
    console = user.console
    async with background() as nursery:
        plan = Plan(read_rule_set(SHORT | {"cards": dict.fromkeys(RANKS, "start, 3")}))
        nursery.start_soon(lambda: host_here(user, plan, announced=False))
        await console.turn()
        table, called_again, waiting = console._controls._table, trio.Event(), []
        play, call_to_play = table.play, console.call_to_play

        async def play_slowly(move):
            """The answer to a move comes after the next turn has, and an impatient key before."""
            console.press("enter")
            await play(move)
            await called_again.wait()

        def call_again():
            waiting.append(console.waiting_keys)
            call_to_play()
            waiting.append(console.waiting_keys)
            called_again.set()

        monkeypatch.setattr(table, "play", play_slowly)
        monkeypatch.setattr(console, "call_to_play", call_again)
        await enter_until(console, called_again.is_set)
        assert waiting[:2] == [1, 0]


async def test_a_second_enter_for_a_gift_does_not_play_the_card_received(server):
    user, address = await guest_of(server, "Léa")
    console = user.console
    async with background() as nursery, connect(*address, name="Papi") as owner:
        table = await owner.create({"options": ["fast-start"]})
        await owner.join(table, seat="d")
        nursery.start_soon(lambda: join(user, address, None, watch=False))
        await console.until(lambda: console.offered)
        await owner.start(dealer="d", level="greedy")
        prompt = await anext(owner.prompts())
        await owner.act(prompt, prompt.moves[0].move)
        await console.until(lambda: console.scene and console.scene.view.givers == ("a",))
        await console.turn()
        console.press("enter")
        await console.until(lambda: console.scene.view.turn == "a")
        assert not console.scene.call
        console.press("enter")
        scene = await console.turn()
        assert (scene.call, len(scene.cards)) == ("YOUR TURN", 5)
        assert re.fullmatch(r"Bot \d gave you \w+[♠♥♦♣]\.", scene.news[-1].text)


async def test_forced_moves_are_played_for_a_player_who_wants_that(server):
    user, _address = await guest_of(server, "Léa", play_forced=True)
    rules = read_rule_set({"players": 2, "deal": [1, 1]})
    async with background() as nursery:
        nursery.start_soon(lambda: host_here(user, Plan(rules), announced=False))
        await user.console.turn()
        await user.console.until(lambda: any("Léa " in x.text for x in user.console.scene.log))
        assert not any("(bot)" in line.text for line in user.console.scene.log)


async def test_a_move_is_taken_back_and_leaves_the_log(server):
    user, _address = await guest_of(server, "Léa")
    console = user.console
    async with background() as nursery:
        plan = against_bots()
        plan.rules = read_rule_set(SHORT | {"cards": dict.fromkeys(["4", "7", "J"], "3")})
        nursery.start_soon(lambda: host_here(user, plan, announced=False))
        before = await console.turn()
        await enter_until(console, lambda: len(console.scene.cards) < len(before.cards))
        await console.until(lambda: "u" in (key.keys[0] for key in console.scene.controls))
        console.press("u")
        await console.until(lambda: len(console.scene.cards) == len(before.cards))
        after = await console.turn()
        assert (after.position, after.last_cards) == (before.position, before.last_cards)
        assert [line.text for line in after.log] == [
            *(line.text for line in before.log),
            "Léa has taken a move back.",
        ]
        assert after.news[-1].text == "Léa has taken a move back."


async def test_moves_that_were_watched_are_not_told_as_missed(server):
    user, _address = await guest_of(server, "Léa")
    console = user.console
    async with background() as nursery:
        plan = Plan(read_rule_set({"options": ["fast-start", "no-exchange", "discard-one"]}))
        nursery.start_soon(lambda: host_here(user, plan, announced=False))
        await console.turn()
        await enter_until(console, lambda: len(console.scene.cards) < 5)
        await console.until(lambda: console.scene.call and console.scene.fresh == 3)
    console.notices.clear()
    console.show(None)
    async with background() as nursery:
        nursery.start_soon(resume, user)
        assert (await console.turn()).fresh == 3
    assert console.notices == []
