"""Rule sets as people write them, in a house-rules file or a message.

Spelling is forgiven. An unknown word never is: ignoring it would play another game.
"""

import re
from collections.abc import Collection, Mapping

from msgspec.structs import replace

from tock_protocol.cards import JOKER, JOKERS_A_PACK, RANKS
from tock_protocol.errors import RulesError, checked_name
from tock_protocol.rules.catalogue import (
    CHOICES,
    DEFAULT_PLAYERS,
    DEFAULT_PRESET,
    MAX_DEALS,
    OPTIONS,
    PRESETS,
    SEATINGS,
)
from tock_protocol.rules.effects import parse_effect
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.words import nearest, recognised

MAX_FILE_BYTES = 64 * 1024

_KEYS = RuleSet.__struct_fields__
_CARD_NAMES = {
    "A": "ace as",
    "2": "two deux",
    "3": "three trois",
    "4": "four quatre",
    "5": "five cinq",
    "6": "six",
    "7": "seven sept",
    "8": "eight huit",
    "9": "nine neuf",
    "10": "ten dix",
    "J": "jack valet V",
    "Q": "queen dame reine D",
    "K": "king roi R",
    "X": "joker",
}
_RANK_BY_NAME = {
    name: rank for rank, names in _CARD_NAMES.items() for name in (rank, *names.split())
}


def read_house_rules(content: bytes) -> RuleSet:
    import tomllib  # slow to import, and most games need no file

    if len(content) > MAX_FILE_BYTES:
        raise RulesError(
            "A house-rules file holds at most {limit} KiB.", limit=MAX_FILE_BYTES >> 10
        )
    try:
        fields = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise RulesError("This file is not in UTF-8. Save it as UTF-8 and try again.") from None
    except (ValueError, RecursionError) as error:
        raise RulesError("This file is not valid TOML: {cause}", cause=error) from None
    return read_rule_set(fields)


def read_rule_set(given: object) -> RuleSet:
    """Check the words and types of a rule set. `resolve` then checks that it can be played."""
    fields = _by_known_key(given, "rules", {key: key for key in _KEYS})
    players = _number(fields.get("players", DEFAULT_PLAYERS), "players")
    if players not in SEATINGS:
        raise RulesError("Tock is for 2 to 8 players, not {players}.", players=players)
    options = {_option(option) for option in _list(fields.get("options", []))}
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


def _unknown_key(written: str, keys: Collection[str]) -> RulesError:
    if recognised(written, _KEYS):
        return RulesError("'{key}' is not a card. Move it above the line [cards].", key=written)
    if recognised(written, _RANK_BY_NAME):
        return RulesError("'{key}' is a card. Move it below a line [cards].", key=written)
    return RulesError(
        "Unknown key '{word}'. Did you mean '{nearest}'?",
        word=written,
        nearest=nearest(written, keys),
    )


def _preset(value: object) -> str:
    word = _word(value, "preset")
    if preset := recognised(word, PRESETS):
        return preset
    raise RulesError(
        "Unknown preset '{word}'. Did you mean '{nearest}'?",
        word=word,
        nearest=nearest(word, PRESETS),
    )


def _option(value: object) -> str:
    word = _word(value, "options")
    if option := recognised(word, OPTIONS):
        return option
    raise RulesError(
        "Unknown option '{word}'. Did you mean '{nearest}'?",
        word=word,
        nearest=nearest(word, OPTIONS),
    )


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
    counts = tuple(_number(count, key) for count in _list(value))
    if not 1 <= len(counts) <= MAX_DEALS:
        raise RulesError(
            "'{key}' takes 1 to {limit} numbers, such as [5, 4, 4].", key=key, limit=MAX_DEALS
        )
    return counts


def _cards(table: object) -> dict[str, tuple[str, ...]]:
    given = _by_known_key(table, "cards", _RANK_BY_NAME)
    return {
        rank: tuple(dict.fromkeys(str(parse_effect(_word(e, rank))) for e in _list(given[rank])))
        for rank in (*RANKS, JOKER)
        if rank in given
    }


def _list(value: object) -> Collection[object]:
    return value if isinstance(value, list | tuple) else [value]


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
