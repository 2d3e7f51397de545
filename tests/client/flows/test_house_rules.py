"""The form that changes the rules, and the rule sets that it saves."""

from types import SimpleNamespace

import pytest
import trio.testing
from msgspec.structs import replace

from tests.support.forms import Reading, running
from tock_client.flows import plan
from tock_client.flows.house_rules.fields import change_rules
from tock_client.flows.house_rules.shelf import keep
from tock_client.flows.user import User
from tock_client.profile.folder import FolderProfile
from tock_client.profile.profile import Profile
from tock_client.profile.settings import Settings
from tock_client.words.rules import label_in_words
from tock_protocol.errors import TockError
from tock_protocol.programs.flags import load_rules
from tock_protocol.rules.catalogue import OPTIONS, PRESETS
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve


def user_of(home=None):
    settings = Settings(name="Léa")
    profile = FolderProfile(home, settings) if home else Profile(settings)
    return User(Reading(settings), profile, None)


def form(user, wanted=None):
    return running(user, plan.fill_in, wanted or plan.Plan(), "Form", "Go", plan.HOSTING)


def table_with(rules, resolved=None, configure=None):
    view = SimpleNamespace(rules=rules, resolved=resolved or resolve(rules), name="Chez Papi")
    return SimpleNamespace(view=view, client=SimpleNamespace(features=(), configure=configure))


async def save_as(console, name):
    await console.tap("Save these rules")
    await console.type(name)


async def test_a_leaflet_is_entered_saved_offered_again_and_named_by_the_flag(tock_home):
    async with form(user_of(tock_home)) as console:
        await console.tap("House rules", "Squares a side", "16", "Home from", "15", "Packs", "2")
        await console.tap("Jokers", "3", "Options", "[ ] No exchange", "Done", "Deals", "Other")
        await console.type("6 5 4")
        await console.tap("What each card", "4", "Add", "forward 4")
        await console.type("")
        await console.tap("Done", "Q", "Change: sweeps 12", "back 12")
        await console.type("3")
        await console.tap("Done", "Done")
        await console.see(r"(?s)4 +back 4, forward 4.*16 squares a side, home from the 15.*6-5-4")
        await save_as(console, "Chez Mémé")
        await console.hear("Saved")
    leaflet = {"name": "Chez Mémé", "squares": 16, "entrance": 1, "packs": 2, "jokers": 3}
    leaflet |= {"options": ["no-exchange"], "deals": [6, 5, 4], "cards": {"4": [-4, 4], "Q": -3}}
    assert load_rules("chez meme") == read_rule_set(leaflet)
    assert [path.name for path in (tock_home / "rules").iterdir()] == ["chez-meme.toml"]

    wanted = plan.Plan()
    async with form(user_of(tock_home), wanted) as console:
        await console.tap("Players", "2", "Rules: Confrérie", "Chez Mémé", "Go")
        await trio.testing.wait_all_tasks_blocked()
    assert wanted.rules == read_rule_set(leaflet | {"players": 2})


async def test_what_cannot_be_played_is_refused_there_and_nothing_is_lost():
    async with form(user := user_of()) as console:
        await console.tap(
            "House rules", "What each card", "Ace", "Change: starts", "Nothing", "Done"
        )
        await console.tap("K", "Change: starts", "Nothing")
        await console.hear("No card starts a pawn")
        await console.tap("Change: forward 13", "forward")
        for typed, told in (("many", "whole number"), ("36", "from 1 to 35"), ("0", "'0' must")):
            await console.type(typed)
            await console.hear(told)
        await console.type(" 14 ")
        await console.tap("Done", "Done", "Deals", "Other")
        await console.type("14")
        await console.hear("larger than the pack")
        await console.type(None)
        await console.tap("Done")
        await console.see("Rules: Confrérie, changed")
    assert user.profile.rules_for_a_form() == read_rule_set({"cards": {"A": 1, "K": "start, 14"}})


async def test_a_change_that_is_undone_leaves_rules_that_the_first_release_can_play():
    async with form(user := user_of()) as console:
        await console.tap("House rules", "Deals", "5-4-4", "Deals", "5, then 4", "Jokers", "4")
        await console.tap("What each card", "Joker", "Change: play again", "Nothing", "Done")
        await console.tap("Ace", "Change: starts", "Nothing", "Add", "starts", "Done")
        await console.tap("5", "Change", "Nothing", "Undo", "Done", "Done")
        await console.tap("Options", "[x] Jokers", "Done", "Done")
        await console.see("Form")
    assert user.profile.rules_for_a_form() == read_rule_set({})


async def test_options_are_explained_and_a_surprise_is_noted_as_it_comes():
    async with form(user_of()) as console:
        await console.tap("House rules", "Options", "[ ] Ace is 1 or 11", "[ ] Jack moves 11")
        await console.see("! 'jack-11' changes nothing")
        assert sum(bool(item.help) for item in console.shown.choices.values()) == len(OPTIONS)


@pytest.mark.parametrize("preset", PRESETS)
async def test_every_option_can_be_pressed_under_every_preset(preset):
    async with form(user := user_of()) as console:
        await console.tap("Rules", label_in_words(preset), "House rules", "Options")
        await console.see("Draw cards")
        for label in console.labels[1:]:
            await console.see("Draw cards")
            before, told = console.labels, len(console.notices)
            await console.tap(next(now for now in before if now[4:] == label[4:]))
            await console.see("Draw cards")
            assert (console.labels != before) != (len(console.notices) > told), label
        await console.tap("Done", "Done")
        await console.see("Form")
    assert user.profile.rules_for_a_form().preset == preset


async def test_saving_asks_before_it_replaces_and_takes_no_presets_name(tock_home):
    (folder := tock_home / "rules").mkdir(parents=True)
    (folder / "by hand.toml").write_text('name = "Noël"\npreset = "simple"\n')
    async with form(user_of(tock_home)) as console:
        await console.tap("House rules")
        await save_as(console, "Confrérie")
        await console.hear("'confrerie' is a preset")
        await console.type("noel")
        await console.tap("No")
        assert load_rules("Noël").preset == "simple"
        await console.type("noel")
        await console.tap("Yes")
        await console.see("noel, 4 players")
        await console.tap("Packs", "2")
        await console.see(r"Confrérie\*, 4 players")
    assert [path.name for path in folder.iterdir()] == ["by hand.toml"]
    assert load_rules("Noël") == read_rule_set({"name": "noel"})


async def test_a_saved_file_that_is_spoilt_says_what_is_wrong_with_it(tock_home):
    (folder := tock_home / "rules").mkdir(parents=True)
    (folder / "chalet.toml").write_text('options = ["ace-1l"]\n')
    (tock_home / "last-played.toml").write_bytes(b"\xff")
    async with form(user_of(tock_home)) as console:
        await console.tap("Rules: Confrérie", "chalet")
        await console.hear("chalet.toml.*Unknown option 'ace-1l'")


async def test_a_phone_is_offered_no_file():
    async with form(user_of()) as console:
        await console.tap("Rules")
        await console.see("Which rules")
        assert console.labels == list(map(label_in_words, PRESETS))
        await console.tap("Dog", "House rules")
        await console.see("Squares a side: 16")
        assert "Save" not in console.words


async def test_a_server_of_the_first_release_is_offered_nothing_wider():
    user = user_of()
    user.profile.note_rules_played(read_rule_set({"preset": "dog"}))
    async with form(user, plan.Plan(features=())) as console:
        await console.tap("Go")
        await console.hear("earlier Tock")
        await console.tap("Table settings")
        await console.see("Done")
        assert console.labels == ["Done", "Hints: yes"]
        await console.tap("Done", "Rules")
        await console.see("Which rules")
        assert console.labels == ["Confrérie", "Simple", "Pioche", "Faucheuse"]
        await console.tap("Simple", "House rules")
        await console.see("What each card")
        assert console.labels[2:] == ["Options: 0", "Deals: 5, then 4"]


async def test_a_preset_unknown_here_is_shown_as_it_is_and_can_be_left_for_another():
    known, sent = read_rule_set({}), []
    later = replace(known, preset="brandi", options=("teleport",))

    async def configure(rules):
        sent.append(rules)

    table = table_with(later, resolve(known), configure)
    async with running(user_of(), change_rules, table) as console:
        await console.see(r"(?s)brandi \+ teleport, 4 players.*Rules: brandi")
        await console.tap("Read these", "House rules")
        await console.hear("Unknown option 'teleport'")
        assert console.pages[0].startswith("brandi + teleport")
        await console.tap("Rules", "As they are", "Rules", "Simple", "Use these")
        await trio.testing.wait_all_tasks_blocked()
    assert sent == [read_rule_set({"preset": "simple"})]


async def test_rules_that_the_server_refuses_stay_in_the_form():
    async def configure(rules):
        raise TockError("3 people are seated.")

    table = table_with(read_rule_set({}), configure=configure)
    async with running(user_of(), change_rules, table) as console:
        await console.tap("Players", "2", "Use these")
        await console.hear("3 people")
        await console.go_back()
        await console.see("Drop your changes")
        await console.tap("No")
        await console.see("Players: 2")


async def test_a_guest_keeps_the_rules_of_the_table(tock_home):
    rules = read_rule_set({"preset": "keezen", "players": 6, "cards": {"10": "stop, 10"}})
    async with running(user_of(tock_home), keep, table_with(rules).view) as console:
        await console.type("../Chez Papi")
        await console.hear("Saved")
    assert load_rules("../Chez Papi") == replace(rules, name="../Chez Papi")
    assert [path.parent.name for path in tock_home.rglob("*.toml")] == ["rules"]
