"""What a new table is to be, and the form that fills that in."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from tock_client.flows import table_settings
from tock_client.flows.console import Console
from tock_client.flows.menus import Item, Menu
from tock_client.flows.user import User
from tock_client.history.results import rules_label
from tock_client.profile.tickets import PAGE_PORT
from tock_client.words.language import _, translate, yes_or_no
from tock_client.words.lines import Line, heading
from tock_client.words.rules import (
    LEVEL_HELP,
    OPTION_HELP,
    OPTION_LABELS,
    PRESET_HELP,
    cards_briefly,
    level_name,
    rules_briefly,
    rules_in_full,
    teams_in_words,
)
from tock_protocol.errors import N_, checked_name
from tock_protocol.messages import CLOCK, DEFAULT_LEVEL, FEATURES, LEVELS
from tock_protocol.messages.fields import TableSettings
from tock_protocol.programs.flags import DEFAULT_BOT_DELAY, load_rules
from tock_protocol.rules.catalogue import PRESETS, SEATINGS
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

    def change_rules(self, **changes: Any) -> None:
        self.use_rules(read_rule_set(msgspec.structs.asdict(self.rules) | changes))

    def use_rules(self, rules: RuleSet) -> None:
        resolve(rules)
        self.rules = rules


def against_bots() -> Plan:
    """Bots forgive a slip, and wait as long as it takes."""
    features = [feature for feature in FEATURES if feature != CLOCK]
    return Plan(settings=TableSettings(take_back=True), features=features)


_PACES = {2.5: N_("slow"), DEFAULT_BOT_DELAY: N_("steady"), 0.3: N_("quick")}

RULES = ("players", "teams", "preset", "options", "file", "read")
AGAINST_BOTS = ("level", "pace", *RULES, "table")
HOSTING = (*RULES, "level", "pace", "table", "name", "password")
AT_A_CLUB = tuple(name for name in HOSTING if name != "pace")  # which its server sets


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


async def fill_in(user: User, plan: Plan, title: str, done: str, fields: tuple[str, ...]) -> bool:
    """Whether the player went on, rather than back."""
    console, chosen = user.console, None
    fields = tuple(name for name in fields if name != "file" or user.profile.home)

    def form() -> Menu[str]:
        items = {item.value: item for item in _fields(plan)}
        return Menu(
            title, [Item(done, "done"), Line(), *(items[name] for name in fields)], _summary(plan)
        )

    while (chosen := await console.menu(form, chosen)) not in (None, "done"):
        with console.or_notice():
            await _edit(console, plan, chosen)
    return chosen == "done"


def _summary(plan: Plan) -> list[Line]:
    return [heading(rules_briefly(plan.rules)), Line(), *cards_briefly(resolve(plan.rules))]


def _fields(plan: Plan) -> list[Item[str]]:
    rules = plan.rules
    preset = rules_label(msgspec.structs.replace(rules, options=()))
    return [
        Item(
            _("Players: {count}", count=rules.players),
            "players",
            _("Bots take the seats that stay free."),
        ),
        Item(
            _("Play: {teams}", teams=teams_in_words(rules.team_size)),
            "teams",
            _("Partners win together."),
        ),
        Item(
            _("Rules: {preset}", preset=preset),
            "preset",
            translate(PRESET_HELP.get(rules.preset, "")),
        ),
        Item(
            _("Options: {count}", count=len(rules.options)),
            "options",
            _("The variants that your family plays."),
        ),
        Item(
            _("Load a house-rules file"),
            "file",
            _("A TOML file that can give any card any effects."),
        ),
        Item(_("Read these rules"), "read"),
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


async def _edit(console: Console, plan: Plan, name: str | None) -> None:
    rules = plan.rules
    match name:
        case "players":
            counts = [
                Item(str(count), count, _("On the board with {sides} sides.", sides=seating.sides))
                for count, seating in SEATINGS.items()
            ]
            if (
                players := await console.choose(_("How many players?"), counts, rules.players)
            ) not in (None, rules.players):
                plan.change_rules(players=players, team_size=None)
        case "teams":
            sizes = [
                Item(teams_in_words(size), size) for size in SEATINGS[rules.players].team_sizes
            ]
            if size := await console.choose(_("Which teams?"), sizes, rules.team_size):
                plan.change_rules(team_size=size)
        case "preset":
            presets = [
                Item(preset, preset, translate(text)) for preset, text in PRESET_HELP.items()
            ]
            if preset := await console.choose(_("Which rules?"), presets, rules.preset):
                plan.change_rules(preset=preset, name=None, cards=None, deal=None)
        case "options":
            await _edit_options(console, plan)
        case "file":
            if path := await console.text(_("The path of the house-rules file:")):
                plan.use_rules(load_rules(path.strip().strip("'\"")))
        case "read":
            await console.page(_("Rules"), rules_in_full(rules, resolve(rules)))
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


async def _edit_options(console: Console, plan: Plan) -> None:
    implied, chosen = PRESETS[plan.rules.preset].options, None

    def options() -> Menu[str]:
        on = (*implied, *plan.rules.options)
        items = [
            Item(
                f"[{'x' if name in on else ' '}] {translate(label)}",
                name,
                translate(OPTION_HELP[name]),
            )
            for name, label in OPTION_LABELS.items()
        ]
        return Menu(
            _("Options: Enter turns one on or off"), [Item(_("Done"), ""), *items], _summary(plan)
        )

    while chosen := await console.menu(options, chosen):
        if chosen in implied:
            console.notice(
                _("That option is part of the preset {preset}.", preset=plan.rules.preset)
            )
        else:
            plan.change_rules(options=list({*plan.rules.options} ^ {chosen}))
