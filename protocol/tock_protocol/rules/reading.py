"""Rule sets as people write them, in a house-rules file or a message.

Spelling is forgiven. An unknown word never is: ignoring it would play another game.
"""

import re
from collections.abc import Collection, Mapping

from msgspec.structs import replace

from tock_protocol.cards import JOKERS_A_PACK
from tock_protocol.errors import N_, RulesError, checked_name
from tock_protocol.rules import vocabulary
from tock_protocol.rules.catalogue import (
    CHOICES,
    DEFAULT_PLAYERS,
    DEFAULT_PRESET,
    MAX_DEALS,
    OPTIONS,
    PRESETS,
    SEATINGS,
)
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.phrases import read_effects
from tock_protocol.rules.words import MAX_TEXT, nearest, plain, recognised

# Longer than any list that means something, repeats included.
_MAX_ITEMS = 100

_KEYS = vocabulary.meanings(vocabulary.KEYS)
_CARDS = vocabulary.meanings(vocabulary.CARDS)
_OPTIONS = vocabulary.meanings(vocabulary.OPTIONS)


def read_rule_set(given: object) -> RuleSet:
    """Check the words and types of a rule set. `resolve` then checks that it can be played."""
    fields = known_keys(given)
    players = _number(fields.get("players", DEFAULT_PLAYERS), "players")
    if players not in SEATINGS:
        raise RulesError("Tock is for 2 to 8 players, not {players}.", players=players)
    options = _options(fields.get("options", []))
    deal, deals = _dealing(fields)
    asked = RuleSet(
        preset=_preset(fields.get("preset", DEFAULT_PRESET)),
        options=tuple(options),
        players=players,
        team_size=_number(fields.get("team_size", SEATINGS[players].team_sizes[0]), "team_size"),
        name=_name(fields["name"]) if "name" in fields else None,
        deal=deal,
        cards=_cards(fields["cards"]) if "cards" in fields else None,
        deals=deals,
        **{key: _choice(fields[key], key) for key in CHOICES if key in fields},
    )
    return _without_defaults(asked)


def known_keys(given: object) -> dict[str, object]:
    return _by_known_key(given, "rules", _KEYS)


def _without_defaults(asked: RuleSet) -> RuleSet:
    """A wider key that changes nothing would shut out the first release's clients."""
    preset, options = PRESETS[asked.preset], set(asked.options)
    if asked.jokers == 0:
        options.discard("jokers")
    elif asked.jokers == preset.jokers and "jokers" not in preset.options:
        options.add("jokers")
    defaults = {
        "squares": preset.squares,
        "entrance": preset.entrance,
        "packs": preset.packs or SEATINGS[asked.players].packs,
        "jokers": preset.jokers if "jokers" in {*preset.options, *options} else 0,
        "deals": preset.deals,
    }
    return replace(
        asked,
        options=tuple(option for option in OPTIONS if option in options),
        **{key: None for key, default in defaults.items() if getattr(asked, key) == default},
    )


def _by_known_key(table: object, title: str, keys: Mapping[str, str]) -> dict[str, object]:
    if not isinstance(table, Mapping):
        raise RulesError("'{key}' must be a table of keys and values.", key=title)
    fields: dict[str, object] = {}
    for written, value in table.items():
        if (spelling := recognised(str(written), keys)) is None:
            raise _unknown_key(str(written), keys)
        if keys[spelling] in fields:
            raise RulesError("'{key}' is given twice.", key=written)
        fields[keys[spelling]] = value
    return {key: value for key, value in fields.items() if value is not None}


def _unknown_key(written: str, keys: Mapping[str, str]) -> RulesError:
    if keys is _CARDS and recognised(written, _KEYS):
        return RulesError("'{key}' is not a card. Move it above the line [cards].", key=written)
    if recognised(written, _OPTIONS):
        return RulesError("""'{key}' is an option. Write it as: options = ["{key}"]""", key=written)
    if recognised(written, _CARDS):
        return RulesError("'{key}' is a card. Move it below a line [cards].", key=written)
    return _unknown(
        written,
        keys,
        N_("Unknown key '{word}'. Did you mean '{nearest}'?"),
        N_("Unknown key '{word}'. The keys here are: {known}."),
    )


def _preset(value: object) -> str:
    word = _word(value, "preset")
    if preset := recognised(word, PRESETS):
        return preset
    raise _unknown(
        word,
        {preset: preset for preset in PRESETS},
        N_("Unknown preset '{word}'. Did you mean '{nearest}'?"),
        N_("Unknown preset '{word}'. The presets are: {known}."),
    )


def _options(value: object) -> set[str]:
    lists = [re.split("[,;]", _word(item, "options")) for item in _list(value, "options")]
    return {_option(word.strip()) for words in lists for word in words if word.strip()}


def _option(word: str) -> str:
    if spelling := recognised(word, _OPTIONS):
        return _OPTIONS[spelling]
    raise _unknown(
        word,
        _OPTIONS,
        N_("Unknown option '{word}'. Did you mean '{nearest}'?"),
        N_("Unknown option '{word}'. The options are: {known}."),
    )


def _unknown(word: str, meanings: Mapping[str, str], if_near: str, otherwise: str) -> RulesError:
    if near := nearest(word, meanings):
        return RulesError(if_near, word=word, nearest=near)
    return RulesError(otherwise, word=word, known=", ".join(dict.fromkeys(meanings.values())))


def _name(value: object) -> str:
    return checked_name(_word(value, "name"), RulesError)


def _choice(value: object, key: str) -> int:
    if key == "jokers" and isinstance(value, bool):
        return JOKERS_A_PACK * value
    if (number := _number(value, key)) not in CHOICES[key]:
        raise RulesError(
            "'{key}' cannot be {number}. It can be: {choices}.",
            key=key,
            number=number,
            choices=", ".join(map(str, CHOICES[key])),
        )
    return number


def _dealing(fields: Mapping[str, object]) -> tuple[tuple[int, int] | None, tuple[int, ...] | None]:
    """The `deal`, or else the `deals`."""
    deal, deals = (_counts(fields[key], key) if key in fields else () for key in ("deal", "deals"))
    if deal and deals and deal not in (deals, (deals * 2)[:2]):
        raise RulesError("'deals' takes the place of 'deal'. Keep one of them.")
    if deals or len(deal) > 2:
        return None, deals or deal
    return (deal[0], deal[-1]) if deal else None, None


def _counts(value: object, key: str) -> tuple[int, ...]:
    if isinstance(value, str):  # such as "5-4-4"
        value = re.split(r"(?<=[0-9])[ ,/-]+(?=[0-9])", plain(value), maxsplit=MAX_DEALS)
    counts = _list(value, key)
    if not 1 <= len(counts) <= MAX_DEALS:
        raise RulesError(
            "'{key}' takes 1 to {limit} numbers, such as [5, 4, 4].", key=key, limit=MAX_DEALS
        )
    return tuple(_number(count, key) for count in counts)


def _cards(table: object) -> dict[str, tuple[str, ...]] | None:
    given = _by_known_key(table, "cards", _CARDS)
    return {rank: _effects(given[rank], rank) for rank in vocabulary.CARDS if rank in given} or None


def _effects(value: object, rank: str) -> tuple[str, ...]:
    phrases = [_word(item, rank) for item in _list(value, rank)]
    return tuple(dict.fromkeys(str(effect) for text in phrases for effect in read_effects(text)))


def _list(value: object, key: str) -> Collection[object]:
    """Bounded before any word is looked at, so that a refusal costs little."""
    items = value if isinstance(value, list | tuple) else [value]
    if len(items) > _MAX_ITEMS or sum(len(i) for i in items if isinstance(i, str)) > MAX_TEXT:
        raise RulesError("The value of '{key}' is too long.", key=key)
    return items


def _word(value: object, key: str) -> str:
    if isinstance(value, str) or (type(value) is int and value.bit_length() <= 64):
        return str(value)
    raise RulesError("'{key}' takes text in quotes.", key=key)


def _number(value: object, key: str) -> int:
    if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,9}\s*", value):
        return int(value.strip())
    if type(value) is int and value.bit_length() <= 64:
        return value
    raise RulesError("'{key}' takes a whole number.", key=key)
