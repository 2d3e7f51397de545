"""Cards and their effects."""

from collections.abc import Iterable
from contextlib import suppress

from tock_client.words.language import _, in_context, translate
from tock_protocol.cards import JOKER, RANK_OF
from tock_protocol.errors import N_, RulesError
from tock_protocol.rules.effects import Effect, parse_effect
from tock_protocol.rules.model import Rules

SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", JOKER: "★"}

_RANK_NAMES = {
    "A": N_("ace"),
    "J": N_("jack"),
    "Q": N_("queen"),
    "K": N_("king"),
    JOKER: N_("joker"),
}
_SUIT_NAMES = {"S": N_("spades"), "H": N_("hearts"), "D": N_("diamonds"), "C": N_("clubs")}

# Each effect in a word or two, and in full. A house-rules file may use these words, in English or
# French: `tock_protocol.rules.vocabulary` has them too.
_EFFECTS = {
    "start": (N_("starts a pawn"), N_("Start a pawn from your camp.")),
    "forward": (N_("forward {steps}"), N_("Move a pawn forward by {steps}.")),
    "backward": (N_("back {steps}"), N_("Move a pawn back by {steps}.")),
    "sweep": (
        N_("sweeps {steps}"),
        N_("Move a pawn forward by {steps}, sweeping the pawns that it passes."),
    ),
    "split": (N_("splits {steps}"), N_("Share {steps} steps forward among your pawns.")),
    "split in 2": (
        N_("splits {steps} in two"),
        N_("Share {steps} steps forward between two pawns at most."),
    ),
    "split sweep": (
        N_("splits and sweeps {steps}"),
        N_("Share {steps} steps forward among your pawns, sweeping the pawns that they pass."),
    ),
    "split sweep in 2": (
        N_("splits and sweeps {steps} in two"),
        N_(
            "Share {steps} steps forward between two pawns at most, sweeping the pawns that they "
            "pass."
        ),
    ),
    "swap": (N_("swaps"), N_("Swap one of your pawns with a pawn of another colour.")),
    "swap any": (N_("swaps any two"), N_("Swap any two pawns of different colours.")),
    "push": (N_("pushes {steps}"), N_("Push an opponent's pawn forward by {steps}.")),
    "push any": (
        N_("pushes any {steps}"),
        N_("Push a pawn of any other colour forward by {steps}."),
    ),
    "centre": (N_("to the centre"), N_("Move a pawn from any corner to the centre.")),
    "stop": (
        N_("stops the next player"),
        N_("Move nothing, and the next player discards instead of playing."),
    ),
    "any": (N_("any card"), N_("Play it as any other card.")),
    "again": (N_("play again"), N_("Then draw a card and play again.")),
    "skip": (N_("next player discards"), N_("The next player then discards instead of playing.")),
}


def rank_letter(rank: str) -> str:
    letters = {
        "J": in_context("letter of the jack", "J"),
        "Q": in_context("letter of the queen", "Q"),
        "K": in_context("letter of the king", "K"),
    }
    return letters.get(rank, rank)


def rank_name(rank: str) -> str:
    return translate(_RANK_NAMES[rank]) if rank in _RANK_NAMES else rank


def card_sign(card: str) -> str:
    return rank_letter(RANK_OF[card]) + SUIT_SIGNS[card[-1]]


def card_name(card: str) -> str:
    if card == JOKER:
        return rank_name(JOKER)
    return _(
        "{rank} of {suit}", rank=rank_name(RANK_OF[card]), suit=translate(_SUIT_NAMES[card[-1]])
    )


def effect_briefly(text: str) -> str:
    return _worded(text, 0)


def effect_in_full(text: str) -> str:
    return _worded(text, 1)


def card_briefly(rules: Rules, card: str) -> str:
    return ", ".join(map(effect_briefly, rules.cards.get(RANK_OF[card], ()))) or _("no effect")


def card_tersely(rules: Rules, card: str) -> str:
    """For the face of a card."""
    words = {
        "start": in_context("on a card, 6 letters", "start"),
        "forward": "+{steps}",
        "backward": in_context("on a card, 6 letters", "back") + " {steps}",
        "sweep": in_context("on a card, 6 letters", "sweep") + " {steps}",
        "split": in_context("on a card, 6 letters", "share") + " {steps}",
        "swap": in_context("on a card, 6 letters", "swap"),
        "push": in_context("on a card, 6 letters", "push") + " {steps}",
        "centre": in_context("on a card, 6 letters", "centre"),
        "stop": in_context("on a card, 6 letters", "stop"),
        "any": in_context("on a card, 6 letters", "any"),
        "again": in_context("on a card, 6 letters", "again"),
        "skip": in_context("on a card, 6 letters", "skip"),
    }
    effects = known_effects(rules.cards.get(RANK_OF[card], ()))
    return " ".join(words[each.kind.split()[0]].format(steps=each.steps) for each in effects)


def card_in_full(rules: Rules, card: str) -> str:
    effects = rules.cards.get(RANK_OF[card], ())
    riders = [str(effect) for effect in known_effects(effects) if effect.is_rider]
    choices = [effect_in_full(effect) for effect in effects if effect not in riders]
    sentences = choices[:1] + [
        _("Or: {effect}", effect=uncapitalised(choice)) for choice in choices[1:]
    ]
    return " ".join([*sentences, *map(effect_in_full, riders)]) or _("This card has no effect.")


def known_effects(texts: Iterable[str]) -> list[Effect]:
    """Less those of a later version."""
    effects = []
    for text in texts:
        with suppress(RulesError):
            effects.append(parse_effect(text))
    return effects


def kinds_of_effect(rules: Rules) -> set[str]:
    return {effect.kind for card in rules.cards.values() for effect in known_effects(card)}


def uncapitalised(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def _worded(text: str, length: int) -> str:
    for effect in known_effects([text]):
        return _(_EFFECTS[effect.kind + " in 2" * effect.in_two][length], steps=effect.steps)
    return text
