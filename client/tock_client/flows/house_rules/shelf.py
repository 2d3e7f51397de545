"""The rule sets that a player can start from: the presets, and those that they have saved."""

from pathlib import Path

from tock_client.flows.house_rules.draft import RulesDraft, changed
from tock_client.flows.menus import Item
from tock_client.flows.user import User
from tock_client.history.results import rules_label
from tock_client.profile.rule_sets import SavedRules
from tock_client.words.language import _, translate
from tock_client.words.lines import Line, heading
from tock_client.words.rules import PRESET_HELP, label_in_words
from tock_protocol.errors import RulesError, checked_name
from tock_protocol.messages.update import View
from tock_protocol.programs.flags import load_rules
from tock_protocol.rules.catalogue import PRESETS
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.words import recognised

_PRESENT, _FILE = "", "a file"  # neither is a preset


def is_a_preset(rules: RuleSet) -> bool:
    return not (rules.name or rules.options or rules.changed)


async def choose_rules(user: User, draft: RulesDraft) -> None:
    console, home, asked = user.console, user.profile.home, draft.asked
    items: list[Item[str | Path] | Line] = [
        Item(label_in_words(preset), preset, translate(text))
        for preset, text in PRESET_HELP.items()
        if draft.wider or not PRESETS[preset].wider
    ]
    if not (is_a_preset(asked) and asked.preset in PRESETS):
        items.insert(0, Item(_("As they are now"), _PRESENT, label_in_words(rules_label(asked))))
    if home:
        saved = [Item(name, path) for path, name in SavedRules(home).names().items()]
        items += [Line(), heading(_("Your saved rules")), *saved] if saved else []
        items += [Line(), Item(_("Load a house-rules file"), _FILE)]
    match await console.choose(_("Which rules?"), items, is_a_preset(asked) and asked.preset):
        case Path() as path if home:
            draft.use_for_this_table(SavedRules(home).load(path))
        case str(preset) if preset in PRESETS:
            draft.use_for_this_table(load_rules(preset))
        case str(chosen) if chosen == _FILE:
            if typed := await console.text(_("The path of the house-rules file:")):
                draft.use(load_rules(typed.strip().strip("'\"")))


async def save(user: User, rules: RuleSet, usual_name: str) -> RuleSet | None:
    """The rules with their name, once they are saved."""
    assert user.profile.home
    console, shelf, rules = user.console, SavedRules(user.profile.home), changed(rules)
    while typed := await console.text(_("A name for these rules:"), usual_name):
        with console.or_notice():
            if preset := recognised(name := checked_name(typed), PRESETS):
                raise RulesError("'{preset}' is a preset. Choose another name.", preset=preset)
            named, replacing = changed(rules, name=name), _("Replace '{name}'?", name=name)
            if not shelf.would_replace(named) or await console.confirm(replacing):
                shelf.save(named)
                console.notice(
                    _("Saved. '{name}' is offered whenever you open a table.", name=name)
                )
                return named
        if not console.interactive:
            break
    return None


def keeping_items(user: User, view: View) -> list[Item[str]]:
    """An owner who has picked a preset needs no copy of it."""
    item = Item(_("Keep these rules"), "keep", _("Save them, to play them at your own table."))
    return [item] if user.profile.home and not (view.owner and is_a_preset(view.rules)) else []


async def keep(user: User, view: View) -> None:
    await save(user, view.rules, view.rules.name or view.name)
