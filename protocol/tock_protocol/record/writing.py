"""A record as text that a person can read. See docs/records.md."""

import json
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tock_protocol.cards import JOKER, in_order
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
    Note,
    Play,
    Player,
    Record,
    Shuffle,
)

FORMAT = 2
TITLE = "Tock record"


def write_record(record: Record, format: int = 1) -> str:
    """In the format asked for, or the nearest to it that this version has for these rules."""
    format = FORMAT if record.heading.rules.is_wider else min(max(format, 1), FORMAT)
    if format == 1:
        record = _without_notes(record)
    heading = replace(record.heading, notes=summed_up(record.entries))
    lines = [f"{TITLE} {format}", *_heading(heading, format)]
    for entry in record.entries:
        lines += lines_of(entry)
    text = "\n".join([*lines, "", ""])
    return f"{text}end {checksum(text.encode())}\n"


def summed_up(entries: Iterable[Entry]) -> dict[str, tuple[str, ...]]:
    """The kinds of note that each seat has."""
    kinds: dict[str, set[str]] = {}
    for note in entries:
        if isinstance(note, Note):
            kinds.setdefault(note.seat, set()).add(getattr(note, "kind", "handover"))
    return {seat: tuple(sorted(kinds[seat])) for seat in sorted(kinds)}


def _without_notes(record: Record) -> Record:
    players = {seat: replace(who, program=False) for seat, who in record.heading.players.items()}
    entries = tuple(entry for entry in record.entries if not isinstance(entry, Note))
    return Record(replace(record.heading, players=players), entries)


def checksum(content: bytes) -> str:
    """It lets a reader trust a file without parsing its moves, after a trip through Windows too."""
    as_written = content.removeprefix(BOM_UTF8).replace(b"\r", b"")
    return f"{zlib.crc32(as_written):08x}"


def _heading(heading: Heading, format: int) -> Iterator[str]:
    asked, rules = heading.rules, heading.resolved
    yield f"game: {heading.game}"
    yield f"date: {heading.date.isoformat()}"
    yield f"table: {_quoted(heading.table)}"
    for seat, player in heading.players.items():
        yield f"player {seat}: {_player(player)}"
    for seat, kinds in heading.notes.items():
        yield f"notes {seat}: {' '.join(kinds)}"
    if heading.you:
        yield f"you: {heading.you}"
    yield f"winners: {' '.join(heading.winners) or 'none'}"
    yield ""
    if asked.name:
        yield f"rules: {_quoted(asked.name)}"
    yield f"preset: {asked.preset}"
    yield f"options: {' '.join(asked.options) or 'none'}"
    if changed := asked.changed:
        yield f"changed: {' '.join(changed)}"
    yield f"sides: {rules.sides}"
    yield f"teams: {', '.join(' '.join(team) for team in rules.teams)}"
    yield f"packs: {rules.packs}"
    yield f"deal: {rules.deal[0]} {rules.deal[1]}"
    if format > 1:
        yield f"deals: {' '.join(map(str, rules.deals)) or 'none'}"
        yield f"jokers: {rules.jokers if JOKER in rules.cards else 0}"
        yield f"squares: {rules.squares}"
        yield f"entrance: {rules.entrance}"
    yield f"settings: {' '.join(rules.settings) or 'none'}"
    for rank, effects in rules.cards.items():
        yield f"card {rank}: {', '.join(effects) or 'none'}"
    yield f"opening: {heading.opening}"
    yield ""


def lines_of(entry: Entry) -> list[str]:
    match entry:
        case Shuffle():
            return ["shuffle"]
        case Deal(dealer, hands):
            dealt = [f"{seat} holds {' '.join(in_order(hand))}" for seat, hand in hands.items()]
            return ["", f"{dealer} deals", *dealt]
        case Draw(seat, card):
            return [f"{seat} draws {card}"]
        case Give(seat, card):
            return [f"{seat} give {card}"]
        case Play(seat, move, position):
            return [f"{seat} {move:<15} > {position}"]
        case Discard(seat, card):
            return [f"{seat} discard {card}"]
        case Fold(seat):
            return [f"{seat} fold"]
        case Help(seat, kind, level):
            return [f"{seat} help {kind} {level or ''}".rstrip()]
        case Handover(seat, before, after):
            return [f"{seat} passes from {_player(before)} to {_player(after)}"]


def _player(player: Player) -> str:
    bot = f" bot {player.bot}" if player.bot else ""
    return _quoted(player.name) + bot + " program" * player.program


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)
