"""What a new table is to be, and the form that fills that in."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import msgspec

from tock_client.flows import table_settings
from tock_client.flows.console import Console
from tock_client.flows.house_rules.draft import RulesDraft
from tock_client.flows.house_rules.fields import edit_rules_item, rules_items
from tock_client.flows.menus import Item, Menu
from tock_client.flows.user import User
from tock_client.profile.tickets import PAGE_PORT
from tock_client.words.language import _, translate, yes_or_no
from tock_client.words.lines import Line
from tock_client.words.rules import LEVEL_HELP, level_name
from tock_protocol.errors import N_, checked_name
from tock_protocol.messages import CLOCK, DEFAULT_LEVEL, FEATURES, LEVELS, WIDER_RULES
from tock_protocol.messages.fields import TableSettings
from tock_protocol.programs.flags import DEFAULT_BOT_DELAY
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve


@dataclass
class Plan:
    rules: RuleSet = field(default_factory=lambda: read_rule_set({}))
    level: str = DEFAULT_LEVEL
    bot_delay: float = DEFAULT_BOT_DELAY
    table_name: str | None = None
    password: str | None = None
    settings: TableSettings = field(default_factory=TableSettings)
    page_port: int | None = PAGE_PORT  # None for no page
    features: Collection[str] = FEATURES  # those of its server that are to be offered

    async def change_settings(self, **changes: int) -> None:
        self.settings = msgspec.structs.replace(self.settings, **changes)


def against_bots() -> Plan:
    """Bots forgive a slip, and wait as long as it takes."""
    features = [feature for feature in FEATURES if feature != CLOCK]
    return Plan(settings=TableSettings(take_back=True), features=features)


_PACES = {2.5: N_("slow"), DEFAULT_BOT_DELAY: N_("steady"), 0.3: N_("quick")}

# The fields of each form, in their groups.
_RULES = ("players", "teams", "preset", "edit", "read")
AGAINST_BOTS = (("level", "pace"), _RULES, ("table",))
HOSTING = (_RULES, ("level", "pace"), ("table", "name", "password"))
AT_A_CLUB = (_RULES, ("level",), ("table", "name", "password"))  # its server sets the pace

Fields: TypeAlias = Sequence[Sequence[str]]


async def choose_level(console: Console, level: str, levels: Sequence[str] = LEVELS) -> str | None:
    """`levels` are a server's, which may have bots of its own."""
    items = [
        Item(level_name(name), name, _level_help(name))
        for name in dict.fromkeys([*LEVEL_HELP, *levels])
        if name in levels
    ]
    return await console.choose(_("How well should bots play?"), items, level)


def _level_help(level: str) -> str:
    return translate(LEVEL_HELP[level][1]) if level in LEVEL_HELP else _("This server's own bot.")


async def fill_in(user: User, plan: Plan, title: str, done: str, fields: Fields) -> bool:
    """Whether the player went on, rather than back."""
    console, profile, chosen = user.console, user.profile, None
    rules = profile.rules_for_a_form()
    draft = RulesDraft(rules, resolve(rules), wider=WIDER_RULES in plan.features)

    def form() -> Menu[str]:
        items = {item.value: item for item in (*rules_items(draft), *_items(plan))}
        entries: list[Item[str] | Line] = [Item(done, "done")]
        for group in fields:
            entries += [Line(), *(items[name] for name in group)]
        return Menu(title, entries, draft.summary())

    while chosen := await console.menu(form, chosen):
        with console.or_notice():
            if chosen == "done":
                draft.check(draft.asked)
                plan.rules = draft.asked
                return True
            if chosen in _RULES:
                await edit_rules_item(user, draft, chosen)
                profile.drafted_rules = draft.asked
            else:
                await _edit(console, plan, chosen)
    return False


def _items(plan: Plan) -> list[Item[str]]:
    return [
        Item(_("Their pace: {pace}", pace=translate(_PACES[plan.bot_delay])), "pace"),
        Item(
            _("Bots: {level}", level=level_name(plan.level)),
            "level",
            _level_help(plan.level),
        ),
        table_settings.settings_item(plan.settings),
        Item(
            _("Name the table") if not plan.table_name else _("Name: {name}", name=plan.table_name),
            "name",
        ),
        Item(
            _("Password: {needed}", needed=yes_or_no(bool(plan.password))),
            "password",
            _("Guests must type it to join or to watch."),
        ),
    ]


async def _edit(console: Console, plan: Plan, name: str) -> None:
    match name:
        case "level":
            plan.level = await choose_level(console, plan.level) or plan.level
        case "pace":
            paces = [Item(translate(word), seconds) for seconds, word in _PACES.items()]
            pace = await console.choose(_("How fast should bots play?"), paces, plan.bot_delay)
            plan.bot_delay = pace or plan.bot_delay
        case "table":
            await table_settings.edit(
                console, lambda: plan.settings, plan.change_settings, plan.features
            )
        case "name":
            if text := await console.text(_("The table's name:"), plan.table_name or ""):
                plan.table_name = checked_name(text)
        case "password":
            typed = await console.text(_("A password, or nothing for none:"), secret=True)
            if typed is not None:
                plan.password = typed or None
