"""A card's effects in a player's words: `start, 1 or 11`, `sortie ou recule de 4`."""

import re
from functools import cache

from tock_protocol.errors import RulesError
from tock_protocol.rules import vocabulary
from tock_protocol.rules.effects import Effect, parse_effect
from tock_protocol.rules.words import nearest, plain

_BETWEEN = re.compile(r"[,;:/]|\.(?!\w)|\b(?:or|ou)\b")
_COUNT = re.compile(r"[0-9]{1,20}")
_LONGEST_PHRASE = 2  # in clauses


def read_effects(text: str) -> list[Effect]:
    clauses = _clauses(text)
    effects: list[Effect] = []
    if not clauses or "{}" in text:
        raise _unknown(text)
    while clauses:
        for length in range(_LONGEST_PHRASE, 0, -1):
            phrase = ", ".join(clauses[:length])
            if spelling := _spellings().get(_COUNT.sub("{}", phrase, count=1)):
                break
        else:
            raise _unknown(clauses[0] if effects or clauses[1:] else text)
        effects.append(parse_effect(spelling.format(*_COUNT.findall(phrase))))
        del clauses[:length]
    return effects


def _clauses(text: str) -> list[str]:
    return list(filter(None, map(str.strip, _BETWEEN.split(plain(text)))))


@cache
def _spellings() -> dict[str, str]:
    ways = vocabulary.meanings(vocabulary.EFFECTS)
    # With a number in its place, since a dash beside one is read differently.
    return {
        ", ".join(_clauses(way.format(9))).replace("9", "{}"): spelling
        for way, spelling in ways.items()
    }


def _unknown(text: str) -> RulesError:
    counts = _COUNT.findall(text)
    ways = vocabulary.meanings(vocabulary.EFFECTS)
    if near := nearest(text, [way.format(*counts) for way in ways if counts or "{}" not in way]):
        return RulesError(
            "Unknown effect '{word}'. Did you mean '{nearest}'?", word=text, nearest=near
        )
    return RulesError(
        "Unknown effect '{word}'. With a number for N, the effects are: {known}.",
        word=text,
        known=", ".join(spelling.format("N") for spelling in vocabulary.EFFECTS),
    )
