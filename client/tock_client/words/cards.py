"""Cards and their effects."""

from collections.abc import Iterable

from tock_client.words.language import _, in_context, translate
from tock_protocol.cards import JOKER, RANK_OF
from tock_protocol.errors import N_, RulesError
from tock_protocol.rules.effects import parse_effect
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

# Each effect in a word or two, and in full.
_EFFECTS = {
    "start": (N_("starts a pawn"), N_("Start a pawn from your camp onto your 18.")),
    "forward": (N_("forward {steps}"), N_("Move a pawn forward by {steps}.")),
    "backward": (N_("back {steps}"), N_("Move a pawn back by {steps}.")),
    "sweep": (
        N_("sweeps {steps}"),
        N_("Move a pawn forward by {steps}, taking every pawn that it passes, your own too."),
    ),
    "split": (N_("splits {steps}"), N_("Share {steps} steps forward among your pawns.")),
    "split sweep": (
        N_("splits and sweeps {steps}"),
        N_("Share {steps} steps forward among your pawns, taking every pawn that they pass."),
    ),
    "swap": (N_("swaps"), N_("Swap one of your pawns with a pawn of another colour.")),
    "swap any": (N_("swaps any two"), N_("Swap any two pawns of different colours.")),
    "push": (
        N_("pushes {steps}"),
        N_("Push an opponent's pawn forward by {steps}. It cannot turn into its home."),
    ),
    "push any": (
        N_("pushes any {steps}"),
        N_("Push a pawn of any other colour forward by {steps}. It cannot turn into its home."),
    ),
    "stop": (N_("stop"), N_("Move nothing, and the next player discards instead of playing.")),
    "any": (N_("any card"), N_("Play it as any other card.")),
    "centre": (N_("to the centre"), N_("Move a pawn from any square 7 to the centre.")),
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


def card_briefly(rules: Rules, card: str) -> str:
    return ", ".join(_worded(rules.cards.get(RANK_OF[card], ()), 0)) or _("no effect")


def card_in_full(rules: Rules, card: str) -> str:
    effects = rules.cards.get(RANK_OF[card], ())
    riders = [effect for effect in effects if effect in ("again", "skip")]
    choices = _worded([effect for effect in effects if effect not in riders], 1)
    sentences = choices[:1] + [_("Or: {effect}", effect=_lower(choice)) for choice in choices[1:]]
    return " ".join(sentences + _worded(riders, 1)) or _("This card has no effect.")


def _lower(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def _worded(effects: Iterable[str], length: int) -> list[str]:
    words = []
    for text in effects:
        try:
            effect = parse_effect(text)
        except RulesError:
            words.append(text)  # an effect of a later version
        else:
            words.append(_(_EFFECTS[effect.kind][length], steps=effect.steps))
    return words
