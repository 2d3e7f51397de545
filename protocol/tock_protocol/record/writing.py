"""A record as text that a person can read. See docs/records.md."""

import json
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator

from tock_protocol.cards import in_order
from tock_protocol.record.model import (
    Deal,
    Discard,
    Draw,
    Entry,
    Fold,
    Give,
    Heading,
    Play,
    Record,
    Shuffle,
)

FORMAT = 1
TITLE = "Tock record"


def write_record(record: Record) -> str:
    lines = [f"{TITLE} {FORMAT}", *_heading(record.heading)]
    for entry in record.entries:
        lines += _entry(entry)
    text = "\n".join([*lines, "", ""])
    return f"{text}end {checksum(text.encode())}\n"


def checksum(content: bytes) -> str:
    """It lets a reader trust a file without parsing its moves, after a trip through Windows too."""
    as_written = content.removeprefix(BOM_UTF8).replace(b"\r", b"")
    return f"{zlib.crc32(as_written):08x}"


def _heading(heading: Heading) -> Iterator[str]:
    asked, rules = heading.rules, heading.resolved
    yield f"game: {heading.game}"
    yield f"date: {heading.date.isoformat()}"
    yield f"table: {_quoted(heading.table)}"
    for seat, player in heading.players.items():
        yield f"player {seat}: {_quoted(player.name)}" + (
            f" bot {player.bot}" if player.bot else ""
        )
    if heading.you:
        yield f"you: {heading.you}"
    yield f"winners: {' '.join(heading.winners) or 'none'}"
    yield ""
    if asked.name:
        yield f"rules: {_quoted(asked.name)}"
    yield f"preset: {asked.preset}"
    yield f"options: {' '.join(asked.options) or 'none'}"
    if changed := [*(["deal"] if asked.deal else []), *(asked.cards or ())]:
        yield f"changed: {' '.join(changed)}"
    yield f"sides: {rules.sides}"
    yield f"teams: {', '.join(' '.join(team) for team in rules.teams)}"
    yield f"packs: {rules.packs}"
    yield f"deal: {rules.deal[0]} {rules.deal[1]}"
    yield f"settings: {' '.join(rules.settings) or 'none'}"
    for rank, effects in rules.cards.items():
        yield f"card {rank}: {', '.join(effects) or 'none'}"
    yield f"opening: {heading.opening}"
    yield ""


def _entry(entry: Entry) -> list[str]:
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


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)
