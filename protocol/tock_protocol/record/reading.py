"""Reading a `*.tock` file, as written or after a trip through Windows or an e-mail."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache, partial
from itertools import islice
from typing import Any, BinaryIO, TypeVar

import msgspec
from msgspec.structs import replace

from tock_protocol.board import COLOUR_OF, SEATS
from tock_protocol.cards import JOKER, RANK_OF, RANKS, parse_card
from tock_protocol.errors import TockError, checked_name
from tock_protocol.moves import STOP, parse_move
from tock_protocol.record.dealing import Hands
from tock_protocol.record.model import (
    Deal,
    Discard,
    Draw,
    Entry,
    Fold,
    Give,
    Handover,
    Heading,
    Help,
    Play,
    Player,
    Record,
    RecordError,
    Shuffle,
)
from tock_protocol.record.writing import FORMAT, TITLE, checksum, summed_up
from tock_protocol.rules.catalogue import CHOICES
from tock_protocol.rules.effects import parse_effect
from tock_protocol.rules.model import WIDER_KEYS, Rules, RuleSet

T = TypeVar("T")

# Eight players who bring a pawn home just often enough to put off a draw stay under these.
MAX_RECORD_BYTES = 16 * 1024 * 1024
MAX_LINES = 200_000
MAX_LINE_LENGTH = 2000
_PIECE = 64 * 1024

_PLAYER = r'("(?:[^"\\]|\\.)*")(?:\s+bot\s+(\S+))?(\s+program)?'

# Most lines of a heading are the same in every record.
_match_field = lru_cache(maxsize=256)(re.compile(r"([a-z]+(?: \w+)?): (.*)").fullmatch)


def content_of(file: BinaryIO) -> bytes:
    """No more than it takes to tell that a file is too long."""
    pieces = iter(partial(file.read, _PIECE), b"")  # one read would first make room for it all
    return b"".join(islice(pieces, MAX_RECORD_BYTES // _PIECE + 1))


def read_heading(content: bytes) -> Heading:
    """The heading of a sound record. Quick, while the checksum vouches for the moves."""
    body, _, ending = content.rpartition(b"end ")
    if ending.strip() == checksum(body).encode():
        return _Fields(_lines(body.partition(b"\nshuffle")[0])).heading()
    return read_record(content).heading


def read_record(content: bytes) -> Record:
    lines = _lines(content)
    fields = _Fields(lines)
    heading = fields.heading()
    if lines[-1].split()[0] != "end":
        raise RecordError("The record is cut short: it has no 'end' line.").at_line(len(lines))
    entries: list[Entry] = []
    hands = Hands(heading.resolved)
    for number, line in enumerate(lines[fields.length : -1], fields.length + 1):
        if line:
            _parsed(number, line, partial(_take, heading.resolved, entries, hands))
    positions = [heading.opening, *(entry.position for entry in entries if isinstance(entry, Play))]
    if _all_home(heading.resolved, positions[-1]) != heading.winners:
        unfinished = RecordError("A move is missing: the last position does not fit the winners.")
        raise unfinished.at_line(len(lines))
    return Record(replace(heading, notes=summed_up(entries)), tuple(entries))


def _all_home(rules: Rules, position: str) -> tuple[str, ...]:
    """The team that has all its pawns home, if one has."""
    pawns, homes = rules.parse_position(position), rules.board.full_home
    home = {seat for seat in rules.seats if not homes[COLOUR_OF[seat]] & ~pawns}
    return next((team for team in rules.teams if home.issuperset(team)), ())


def _lines(content: bytes) -> list[str]:
    if len(content) > MAX_RECORD_BYTES:
        raise RecordError("This is not a record of a game of Tock.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        problem = RecordError("This file is not in UTF-8. Save it as UTF-8 and try again.")
        raise problem.at_line(content.count(b"\n", 0, error.start) + 1) from None
    if len(lines := text.rstrip().splitlines()) > MAX_LINES:
        raise RecordError("This is not a record of a game of Tock.")
    return list(map(str.strip, lines)) or [""]


def _parsed(number: int, text: str, parse: Callable[[str], T]) -> T:
    """Whatever is wrong with the text is laid at its line."""
    try:
        if len(text) > MAX_LINE_LENGTH:
            raise ValueError
        return parse(text)
    except TockError as error:
        raise error.at_line(number) from None
    except (ValueError, LookupError, OverflowError, msgspec.DecodeError):
        raise RecordError("'{text}' cannot be read.", text=text).at_line(number) from None


class _Fields:
    """The lines of the heading, `key: value`. Unknown keys are passed over."""

    def __init__(self, lines: list[str]) -> None:
        numbered = ((number, line) for number, line in enumerate(lines, 1) if line)
        self._check_title(*next(numbered, (1, "")))
        self._fields: dict[str, tuple[int, str]] = {}
        self.length = len(lines)
        for number, line in numbered:
            if not (field := _match_field(line)):
                self.length = number - 1
                break
            self._fields[field[1]] = number, field[2].strip()

    @staticmethod
    def _check_title(number: int, line: str) -> None:
        if not (title := re.fullmatch(TITLE + r" ([0-9]{1,9})", line)):
            raise RecordError("This is not a record of a game of Tock.").at_line(number)
        if int(title[1]) > FORMAT:
            raise RecordError(
                "This record has format {found}, from a later version. Upgrade Tock to read it.",
                found=title[1],
            ).at_line(number)

    def _read(self, key: str, parse: Callable[[str], T]) -> T:
        if key not in self._fields:
            missing = RecordError("The heading ends here, with no line '{key}:'.", key=key)
            raise missing.at_line(self.length + 1)
        return _parsed(*self._fields[key], parse)

    def _optional(self, key: str, parse: Callable[[str], T]) -> T | None:
        return self._read(key, parse) if key in self._fields else None

    def heading(self) -> Heading:
        rules = self._rules()
        changed = self._optional("changed", _words) or ()
        keys: dict[str, Any] = {key: getattr(rules, key) for key in ("deal", *WIDER_KEYS)}
        keys["jokers"] *= JOKER in rules.cards
        notes = {seat: self._optional(f"notes {seat}", _words) for seat in rules.seats}
        teams = {team: team for team in ((), *rules.teams)}

        return Heading(
            game=self._read("game", str),
            date=self._read("date", _date),
            table=self._read("table", _name),
            rules=RuleSet(
                preset=self._read("preset", str),
                options=self._read("options", _words),
                players=len(rules.seats),
                team_size=len(rules.teams[0]),
                name=self._optional("rules", _name),
                cards={rank: rules.cards[rank] for rank in rules.cards if rank in changed} or None,
                **{key: value for key, value in keys.items() if key in changed},
            ),
            resolved=rules,
            players={seat: self._read(f"player {seat}", _player) for seat in rules.seats},
            opening=self._read("opening", lambda text: _position(text, rules)),
            winners=self._read("winners", lambda text: teams[_words(text)]),
            you=self._optional("you", lambda text: _seat(text, rules)),
            notes={seat: kinds for seat, kinds in notes.items() if kinds},
        )

    def _rules(self) -> Rules:
        sides = self._read("sides", lambda text: {"4": 4, "6": 6, "8": 8}[text])
        teams = self._read("teams", lambda text: _teams(text, sides))
        ranks = (*RANKS, JOKER) if f"card {JOKER}" in self._fields else RANKS
        wider: dict[str, Any] = {
            key: self._read(key, partial(_choice, key))
            for key in ("squares", "entrance", "jokers")
            if key in self._fields
        }
        if wider.get("jokers") == 0:
            del wider["jokers"]
        return Rules(
            sides=sides,
            seats=tuple(sorted(seat for team in teams for seat in team)),
            teams=teams,
            packs=self._read("packs", _packs),
            deal=self._read("deal", _deal),
            cards={rank: self._read(f"card {rank}", _effects) for rank in ranks},
            settings=self._read("settings", _words),
            deals=self._optional("deals", lambda text: tuple(map(int, _words(text)))) or (),
            **wider,
        )


def _take(rules: Rules, entries: list[Entry], hands: Hands, line: str) -> None:
    """Add a line to the entries, checking it against the cards that are held."""
    entry: Entry
    match line.split():
        case ["shuffle"]:
            entry = Shuffle()
        case [seat, "deals"]:
            entry = Deal(_seat(seat, rules), {})
        case [seat, "holds", *cards] if isinstance(deal := entries[-1], Deal):
            deal.hands[_seat(seat, rules)] = tuple(_card(card, rules) for card in cards)
            hands.follow(deal)
            return
        case [seat, "draws", card]:
            entry = Draw(_seat(seat, rules), _card(card, rules))
        case [seat, "give", card]:
            entry = Give(_seat(seat, rules), _card(card, rules))
        case [seat, "discard", card]:
            entry = Discard(_seat(seat, rules), _card(card, rules))
        case [seat, "fold"]:
            entry = Fold(_seat(seat, rules))
        case [seat, "help", "bot" | "hint" | "take-back" as kind, *level] if len(level) < 2:
            entry = Help(_seat(seat, rules), kind, *level)
        case [seat, "passes", "from", *_]:
            entry = _handover(_seat(seat, rules), line)
        case [seat, *move, ">", position]:
            entry = Play(
                _seat(seat, rules), _move(" ".join(move), rules), _position(position, rules)
            )
        case _:
            raise ValueError
    hands.follow(entry)
    entries.append(entry)


def _words(text: str) -> tuple[str, ...]:
    return () if text == "none" else tuple(text.split())


def _date(text: str) -> datetime:
    date = datetime.fromisoformat(text)
    local = date.astimezone()  # as it will be shown, which not every date can be
    return date if date.tzinfo else local


@lru_cache(maxsize=256)
def _name(text: str) -> str:
    return checked_name(msgspec.json.decode(text, type=str))


@lru_cache(maxsize=256)
def _player(text: str) -> Player:
    if not (player := re.fullmatch(_PLAYER, text)):
        raise ValueError
    return Player(_name(player[1]), player[2], bool(player[3]))


def _handover(seat: str, line: str) -> Handover:
    players = rf".\s+passes\s+from\s+(?P<before>{_PLAYER})\s+to\s+(?P<after>{_PLAYER})"
    if not (handover := re.fullmatch(players, line)):
        raise ValueError
    return Handover(seat, _player(handover["before"]), _player(handover["after"]))


def _choice(key: str, text: str) -> int:
    if int(text) not in CHOICES[key]:
        raise ValueError
    return int(text)


def _teams(text: str, sides: int) -> tuple[tuple[str, ...], ...]:
    teams = tuple(tuple(team.split()) for team in text.split(","))
    seats = [seat for team in teams for seat in team]
    if len(teams) < 2 or not all(teams) or len(set(seats) & set(SEATS[:sides])) != len(seats):
        raise ValueError
    return teams


def _packs(text: str) -> int:
    if not 1 <= int(text) <= 8:
        raise ValueError
    return int(text)


def _deal(text: str) -> tuple[int, int]:
    first, later = map(int, text.split())
    return first, later


@lru_cache(maxsize=256)
def _effects(text: str) -> tuple[str, ...]:
    return () if text == "none" else tuple(str(parse_effect(word)) for word in text.split(","))


def _seat(text: str, rules: Rules) -> str:
    return rules.seats[rules.seats.index(text)]


def _card(text: str, rules: Rules) -> str:
    card = parse_card(text)
    if card in RANKS or RANK_OF[card] not in rules.cards:
        raise ValueError
    return card


def _move(text: str, rules: Rules) -> str:
    move = parse_move(text)
    squares = {square for part in move.parts for square in (part.source, part.target)}
    if move.parts != (STOP,) and not (squares and squares.issubset(rules.board.squares)):
        raise ValueError
    return str(move)


def _position(text: str, rules: Rules) -> str:
    return rules.format_position(rules.parse_position(text))
