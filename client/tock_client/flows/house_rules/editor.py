"""The form for a family's own rules: the cards, the options, the board and the deals."""

from tock_client.flows.console import Console
from tock_client.flows.house_rules.cards import edit_cards
from tock_client.flows.house_rules.draft import RulesDraft, changed
from tock_client.flows.house_rules.shelf import save
from tock_client.flows.menus import Item, Menu
from tock_client.flows.user import User
from tock_client.words.house_rules import (
    deal_in_words,
    dealing_in_words,
    jokers_a_pack,
    jokers_in_words,
)
from tock_client.words.language import _, translate
from tock_client.words.rules import OPTION_HELP, OPTION_LABELS, label_in_words
from tock_protocol.errors import RulesError
from tock_protocol.rules.catalogue import CHOICES, DEFAULT_DEAL, DEFAULT_PRESET, OPTIONS, PRESETS
from tock_protocol.rules.resolve import options_in_force

_WIDER_FIELDS = ("squares", "entrance", "packs", "jokers")
_COMMON_DEALS = (DEFAULT_DEAL, (5, 4, 4), (4, 4, 4), (6, 5, 4, 3, 2))


async def edit_rules(user: User, draft: RulesDraft) -> None:
    console, chosen = user.console, None
    changed(draft.asked)  # refuses a later server's rules, naming the word that is unknown here
    while chosen := await console.menu(lambda: _menu(user, draft), chosen):
        with console.or_notice():
            match chosen:
                case "cards":
                    await edit_cards(console, draft)
                case "options":
                    await _edit_options(console, draft)
                case "deals":
                    await _edit_deals(console, draft)
                case "save":
                    draft.use(await save(user, draft.asked, draft.last_name or "") or draft.asked)
                case _:
                    await _edit_number(console, draft, chosen)


def _menu(user: User, draft: RulesDraft) -> Menu[str]:
    rules = draft.rules
    items = [
        Item(_("Done"), ""),
        Item(_("What each card does"), "cards", _("Any card can be given any effects.")),
        Item(
            _("Options: {count}", count=len(options_in_force(draft.asked))),
            "options",
            _("The variants that your family plays."),
        ),
        Item(
            _("Squares a side: {count}", count=rules.squares),
            "squares",
            _("Count one colour's squares on your own board. Fewer make a shorter game."),
        ),
        Item(
            _("Home from square {square}", square=rules.shape.entrance_square),
            "entrance",
            _(
                "Where a pawn turns into its home. It starts on square {start}.",
                start=rules.squares,
            ),
        ),
        Item(
            _("Deals: {counts}", counts=dealing_in_words(rules)),
            "deals",
            _("How many cards each player gets."),
        ),
        Item(_("Packs of cards: {count}", count=rules.packs), "packs"),
        Item(_("Jokers: {count}", count=jokers_in_words(jokers_a_pack(rules))), "jokers"),
    ]
    items = [item for item in items if draft.wider or item.value not in _WIDER_FIELDS]
    if user.profile.home:
        items.append(Item(_("Save these rules"), "save", _("Under a name, for other evenings.")))
    return Menu(_("House rules"), items, draft.summary())


async def _edit_number(console: Console, draft: RulesDraft, key: str) -> None:
    rules = draft.rules
    titles = {
        "squares": _("How many squares a side?"),
        "entrance": _("From which square do pawns turn into their home?"),
        "packs": _("How many packs of cards?"),
        "jokers": _("How many jokers?"),
    }

    def label(number: int) -> str:
        if key == "jokers":
            return jokers_in_words(number)
        return str(rules.squares - number if key == "entrance" else number)

    items = [Item(label(number), number) for number in CHOICES[key]]
    present = jokers_a_pack(rules) if key == "jokers" else getattr(rules, key)
    if (number := await console.choose(titles[key], items, present)) is None:
        return
    if key == "jokers":
        draft.set_jokers(number)
    else:
        draft.change(**{key: number})


async def _edit_deals(console: Console, draft: RulesDraft) -> None:
    present = draft.rules.deals or draft.rules.deal
    items = [
        Item(deal_in_words(counts), counts)
        for counts in dict.fromkeys([*_COMMON_DEALS, present])
        if draft.wider or len(counts) == 2
    ]
    chosen = await console.choose(
        _("Which deals?"), [*items, Item(_("Other numbers"), ())], present
    )
    if chosen and chosen != present:
        draft.set_deal(chosen)
    question = _(
        "How many cards each? Type the first deal and the later ones, such as 6 5, or a whole "
        "round of deals, such as 5 4 4:"
    )
    while chosen == () and (typed := await console.text(question)):
        with console.or_notice():
            draft.set_deal(typed)
            return


async def _edit_options(console: Console, draft: RulesDraft) -> None:
    def menu() -> Menu[str]:
        on = options_in_force(draft.asked)
        items = [
            Item(f"[{'x' if n in on else ' '}] {translate(label)}", n, translate(OPTION_HELP[n]))
            for n, label in OPTION_LABELS.items()
            if draft.wider or not OPTIONS[n].wider
        ]
        return Menu(_("Options"), [Item(_("Done"), ""), *items], draft.summary())

    chosen = None
    while chosen := await console.menu(menu, chosen):
        with console.or_notice():
            _toggle(draft, chosen)


def _toggle(draft: RulesDraft, option: str) -> None:
    asked, preset = draft.asked, PRESETS[draft.asked.preset]
    if option == "jokers":
        draft.set_jokers(0 if jokers_a_pack(draft.rules) else preset.jokers)
    elif option in preset.options:
        raise RulesError(
            "That option is part of {preset}. To do without it, start from {usual}.",
            preset=label_in_words(asked.preset),
            usual=label_in_words(DEFAULT_PRESET),
        )
    elif option == "pieu" and not draft.rules.entrance:
        raise RulesError("That option is needed while pawns turn home from their start.")
    else:
        draft.change(options=list({*asked.options} ^ {option}))
