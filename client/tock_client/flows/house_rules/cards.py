"""What each card does."""

from tock_client.flows.console import Console
from tock_client.flows.house_rules.draft import RulesDraft
from tock_client.flows.menus import Item, Menu
from tock_client.words.cards import (
    card_briefly,
    card_in_full,
    effect_briefly,
    effect_in_full,
    rank_name,
)
from tock_client.words.house_rules import heading_and_notes
from tock_client.words.language import _
from tock_protocol.cards import RANKS
from tock_protocol.errors import RulesError
from tock_protocol.rules.effects import MAX_SPLIT, Effect, parse_effect
from tock_protocol.rules.model import Rules
from tock_protocol.rules.vocabulary import EFFECTS

_ADD, _REMOVE, _RESET = "+", "-", "="  # none of which is an effect


async def edit_cards(console: Console, draft: RulesDraft) -> None:
    def menu() -> Menu[str]:
        rules = draft.rules
        items = [Item(_card_label(rules, r), r, card_in_full(rules, r)) for r in rules.cards]
        aside = heading_and_notes(draft.asked, rules)
        return Menu(_("What each card does"), [Item(_("Done"), ""), *items], aside)

    rank = None
    while rank := await console.menu(menu, rank):
        await _edit_card(console, draft, rank)


def _card_label(rules: Rules, rank: str) -> str:
    card = rank_name(rank).capitalize()
    return _("{card}: {effects}", card=card, effects=card_briefly(rules, rank))


async def _edit_card(console: Console, draft: RulesDraft, rank: str) -> None:
    def menu() -> Menu[str]:
        items = [
            Item(_("Change: {effect}", effect=effect_briefly(text)), text, effect_in_full(text))
            for text in draft.rules.cards[rank]
        ]
        items.append(Item(_("Add something it can do"), _ADD))
        if rank in (draft.asked.cards or ()):
            items.append(Item(_("Undo my changes to it"), _RESET))
        title = _("{card}: what it does", card=rank_name(rank).capitalize())
        return Menu(title, [Item(_("Done"), ""), *items], draft.summary())

    while chosen := await console.menu(menu):
        with console.or_notice():
            if chosen == _RESET:
                draft.reset_card(rank)
            elif new := await _choose_effect(console, draft, rank, chosen):
                effects = [new if e == chosen else e for e in (*draft.rules.cards[rank], _ADD)]
                draft.set_card(rank, [e for e in effects if e not in (_ADD, _REMOVE)])


async def _choose_effect(console: Console, draft: RulesDraft, rank: str, old: str) -> str | None:
    """Each is shown with the count that the card has now, or else with its own number."""
    steps = 0 if old == _ADD else parse_effect(old).steps
    steps = steps or (RANKS.index(rank) + 1 if rank in RANKS else 1)
    effects = [
        parse_effect(kind.format(min(steps, MAX_SPLIT) if "split" in kind else steps))
        for kind in EFFECTS
    ]
    items = [
        Item(effect_briefly(text), text, effect_in_full(text))
        for text in (str(effect) for effect in effects if draft.wider or not effect.is_wider)
    ]
    title = _("What else can it do?")
    if old != _ADD:
        title = _("In place of '{effect}':", effect=effect_briefly(old))
        items.insert(0, Item(_("Nothing: remove it"), _REMOVE))
    chosen = await console.choose(title, items, old)
    if chosen is None or chosen == _REMOVE or not parse_effect(chosen).steps:
        return chosen
    return await _ask_count(console, parse_effect(chosen))


async def _ask_count(console: Console, effect: Effect) -> str | None:
    question = _("How many squares? Leave it empty for {count}.", count=effect.steps)
    while (typed := await console.text(question)) is not None:
        count = typed.strip() or str(effect.steps)
        with console.or_notice():
            if not (count.isdecimal() and len(count) < 10):
                raise RulesError("Type a whole number, such as 5.")
            return str(parse_effect(str(effect._replace(steps=int(count)))))
    return None
