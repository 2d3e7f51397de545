"""What must hold of each parser that we wrote, for any bytes: a plain error, or a sound result."""

import json
import re
from pathlib import Path

import msgspec

from tests.support.frames import framed
from tests.support.records import content_of, record_of
from tests.support.samples import SHORT_GAME
from tests.support.schema import update
from tock_client.library.trimming import trimmed
from tock_client.library.wire import Wire
from tock_protocol.errors import TockError
from tock_protocol.framing import MAX_CLIENT_FRAME, FrameError, FrameReader
from tock_protocol.moves import parse_move
from tock_protocol.network import Address, parse_address
from tock_protocol.record.model import Handover, Help, Player, Record
from tock_protocol.record.reading import read_heading, read_record
from tock_protocol.record.writing import write_record
from tock_protocol.rules.files import read_house_rules, write_house_rules
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve
from tock_server.bots import BOTS
from tock_server.game.replay import moments_of

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
BOARDS = [
    resolve(read_rule_set(asked))
    for asked in ({"options": "pieu"}, {"preset": "dog", "players": 6}, {"players": 2})
]


def accepted(parse, given):
    """None if it is refused, in a sentence that can be shown."""
    try:
        return parse(given)
    except TockError as error:
        sentence = str(error)
    assert len(sentence.encode()) < 10_000
    return None


def notation(data):
    text = data.decode(errors="surrogateescape")
    if move := accepted(parse_move, text):
        assert parse_move(str(move)) == move
    if address := accepted(parse_address, text):
        assert 0 < address.port < 65536
    for rules in BOARDS:
        if (position := accepted(rules.parse_position, text)) is not None:
            assert rules.parse_position(rules.format_position(position)) == position


def rule_files(data):
    _check_rule_set(accepted(read_house_rules, data))


def rule_sets(data):
    """As a client sends them."""
    try:
        given = msgspec.json.decode(data)
    except (ValueError, RecursionError, msgspec.DecodeError):
        return
    _check_rule_set(accepted(read_rule_set, given))


def _check_rule_set(asked):
    if asked and accepted(resolve, asked):
        assert read_rule_set(msgspec.to_builtins(asked)) == asked
        assert read_house_rules(write_house_rules(asked).encode()) == asked


def records(data):
    accepted(read_heading, data)
    if record := accepted(read_record, data):
        assert read_record(write_record(record, 2).encode()).entries == record.entries
        accepted(moments_of, record)


def frames(data):
    """However the stream is cut, the same comes of it; and the library can take all that does."""
    # What opens with no length is given one, since few changes would leave a length true.
    data = data if data[:1] == b"\0" else len(data).to_bytes(4, "big") + data
    messages = _read(data, len(data))
    assert repr(_read(data, 7)) == repr(messages)
    wire = Wire(None, Address("mock", 1), None)
    for message in filter(None, messages):
        accepted(wire.as_update, trimmed(message))


def _read(data, piece):
    reader, messages = FrameReader(MAX_CLIENT_FRAME), []
    try:
        for start in range(0, len(data), piece):
            reader.feed(data[start : start + piece])
            while (message := reader.read()) is not None:
                messages.append(message)
    except FrameError:
        messages.append(None)
    return messages


def _short_record(*notes, **more):
    """Each run replays a record, so only short ones let the fuzzer get far."""
    record = record_of(1, BOTS["greedy"], **SHORT_GAME | more)
    return content_of(Record(record.heading, (record.entries[0], *notes, *record.entries[1:])))


def _rule_sets_of(name):
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return sorted({json.dumps(json.loads(line).get("rules", {})).encode() for line in lines})


# Good input for each, for the fuzzer to start from.
SEEDS = {
    notation: [
        *(b"7H a3-a5 b1-b6", b"JS a3=c9", b"10H stop", b"give KH", b"fold", b"[fd00::1]:18018"),
        *(b"a18*,b5/-/d2,ch4/centre", b"a16/-/-/e3,dh1/-/-", b"a18/x/ch4/x"),
    ],
    rule_files: [
        (ROOT / "docs" / "chez-meme.toml").read_bytes(),
        *re.split(rb"\n\n\[.*\n", (DATA / "sheets.toml").read_bytes()),
        'preset = "dog"\ndeal = "5-4-4"\n[cartes]\nvalet = "échange"\n4 = "recule de 4"\n'.encode(),
    ],
    rule_sets: [*_rule_sets_of("rules-cases.jsonl"), *_rule_sets_of("rules-cases-wider.jsonl")],
    records: [
        _short_record(),
        _short_record(options=["no-second-lap", "draw", "pieu"]),
        _short_record(Handover("a", Player("Bot", "easy"), Player("Léa")), Help("a", "hint")),
    ],
    frames: [
        framed({"type": "hello", "id": 1, "protocol": 1, "name": "Ada"}) * 2,
        framed(update(events=[{"type": "back", "seat": "a"}]))[4:],
    ],
}
TARGETS = {target.__name__: target for target in SEEDS}
