import time
from collections import Counter
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from tests.support.mangling import mangled
from tests.support.needs import require
from tests.support.records import played
from tests.support.samples import SHEETS
from tock_protocol.errors import TockError
from tock_protocol.record.model import Handover, Help, Player, Record
from tock_protocol.record.reading import MAX_RECORD_BYTES, content_of, read_heading, read_record
from tock_protocol.record.writing import write_record
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve

# Written by the first release. Every later one must read it as it is.
SAVED = (Path(__file__).parents[1] / "data" / "format-1.tock").read_bytes().replace(b"\r", b"")
RECORD = read_record(SAVED)
SAVED_2 = (Path(__file__).parents[1] / "data" / "format-2.tock").read_bytes().replace(b"\r", b"")


def with_line(number, text):
    lines = SAVED.split(b"\n")
    return b"\n".join([*lines[: number - 1], text, *lines[number:]])


def number_of(start):
    return next(n for n, line in enumerate(SAVED.split(b"\n"), 1) if line.startswith(start))


def test_a_record_of_format_1_opens_whole():
    heading = RECORD.heading
    assert (heading.table, heading.you, heading.winners) == ("Léa's table", "c", ("b", "d"))
    assert heading.players["b"] == Player("Bot 1", "normal")
    assert heading.resolved.cards["A"] == ("start", "1", "11")
    assert RECORD.entries[-1].position.endswith("dh1,dh2,dh3,dh4")
    assert write_record(RECORD).encode() == SAVED


def test_a_record_of_format_2_opens_whole():
    heading = (record := read_record(SAVED_2)).heading
    assert heading.rules == read_rule_set({"preset": "dog", "name": "Au chalet", "squares": 12})
    assert heading.resolved == resolve(heading.rules)
    assert heading.players["d"] == Player("Finch", program=True)
    assert heading.notes == {"a": ("hint", "take-back"), "b": ("handover",), "c": ("bot",)}
    assert Help("c", "bot", "normal") in record.entries
    assert Handover("b", Player("Hugo"), Player("Bot 1", "easy")) in record.entries
    assert read_heading(SAVED_2) == heading
    assert write_record(record).encode() == SAVED_2


def test_the_first_releases_rules_are_written_in_format_1_unless_more_is_asked_for():
    players = RECORD.heading.players | {"a": Player("Léa", program=True)}
    noted = Record(replace(RECORD.heading, players=players), (Help("a", "hint"), *RECORD.entries))
    assert write_record(noted).encode() == SAVED
    for asked in (2, 9):
        read = read_record(write_record(noted, asked).encode())
        assert read == replace(noted, heading=replace(noted.heading, notes={"a": ("hint",)}))


@pytest.mark.parametrize("name", SHEETS)
def test_a_record_keeps_its_rules(name):
    record, _, _ = played(SHEETS[name], Random(0), most=30)
    assert read_record(write_record(record).encode()).heading == record.heading


@pytest.mark.parametrize(
    "content",
    [bytes(MAX_RECORD_BYTES + 1), SAVED.replace(b"a fold\n", b"a fold\n" * 20_000)],
    ids=len,
)
def test_a_file_too_long_to_be_a_game_is_not_parsed(content):
    with pytest.raises(TockError, match="not a record"):
        read_record(content)


@pytest.mark.parametrize("size", [0, 100_000, MAX_RECORD_BYTES])
def test_a_file_that_could_be_a_record_is_read_whole(size):
    assert len(content_of(BytesIO(bytes(size)))) == size


def test_a_longer_file_is_read_only_until_that_is_known():
    content = content_of(BytesIO(bytes(2 * MAX_RECORD_BYTES)))
    assert MAX_RECORD_BYTES < len(content) < 1.01 * MAX_RECORD_BYTES


@pytest.mark.parametrize(
    "journey",
    [
        lambda text: b"\xef\xbb\xbf" + text,
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: b"\n\n" + text.replace(b"\n", b"\n\n"),
        lambda text: text.replace(b"\n\n", b"\n"),
        lambda text: text.replace(b"\n", b" \t\n"),
        lambda text: text.replace(b"  ", b" "),
        lambda text: text.rstrip(),
    ],
)
def test_a_record_that_has_travelled_reads_the_same(journey):
    assert read_record(journey(SAVED)) == RECORD
    assert read_heading(journey(SAVED)) == RECORD.heading


@pytest.mark.parametrize("name", ['"', 'x" bot hard', "end 0", "../../x", "a\\nb", "you: a", "王"])
def test_no_name_breaks_the_format(name):
    heading = RECORD.heading
    players = dict.fromkeys(heading.players, Player(name))
    named = replace(heading, table=name, players=players, rules=replace(heading.rules, name=name))
    assert read_record(write_record(replace(RECORD, heading=named)).encode()).heading == named
    handover = Handover("a", Player(name), Player(f'{name} to "b"', "easy"))
    noted = write_record(replace(RECORD, entries=(handover, *RECORD.entries)), 2)
    assert read_record(noted.encode()).entries[0] == handover


@pytest.mark.parametrize(
    ("start", "damage", "cause"),
    [
        (b"Tock", b"Dear Papi,", "not a record"),
        (b"Tock", b"Tock record 3", "later version"),
        (b"date", b"date: yesterday", "cannot be read"),
        (b"table", b'table: "\\u001b[2J"', "control characters"),
        (b"table", b'table: "L\xe9a"', "not in UTF-8"),
        (b"player b", b'player b: "Bot 1" bot normal you: c', "cannot be read"),
        (b"teams", b"teams: a c, a d", "cannot be read"),
        (b"packs", b"packs: 0", "cannot be read"),
        (b"card 7", b"card 7: spilt 7", "Unknown effect"),
        (b"winners", b"winners: z", "cannot be read"),
        (b"winners", b"winners: a", "cannot be read"),
        (b"a holds", b"a holds KH 1X", "not a card"),
        (b"a give", b"a give X", "cannot be read"),
        (b"a fold", b"a 5S a1-a6 > a6/-/-", "4 fields"),
        (b"a fold", b"a 5S a1-g6 > a6/-/-/-", "cannot be read"),
        (b"a fold", b"a discard AS", "does not hold"),
    ],
)
def test_a_damaged_record_names_its_line(start, damage, cause):
    number = number_of(start)
    for read in (read_record, read_heading):
        with pytest.raises(TockError, match=f"^line {number}: .*{cause}"):
            read(with_line(number, damage))


def test_a_record_that_is_cut_short_or_lacks_a_line_says_so():
    with pytest.raises(TockError, match="cut short"):
        read_heading(SAVED[: len(SAVED) // 2])
    with pytest.raises(TockError, match="this deal finds cards still in hand"):
        read_heading(with_line(number_of(b"a fold"), b""))
    with pytest.raises(TockError, match="does not fit the winners"):
        read_heading(with_line(SAVED.count(b"\n") - 2, b""))
    with pytest.raises(TockError, match="no line 'packs:'"):
        read_record(with_line(number_of(b"packs"), b""))


def test_a_mangled_record_is_read_or_refused_and_nothing_else():
    first_deal = RECORD.entries[:12]
    unwon = replace(RECORD, heading=replace(RECORD.heading, winners=()), entries=first_deal)
    dice, short, outcomes = Random(8), write_record(unwon).encode(), Counter()
    assert read_record(short) == unwon
    for _ in range(600):
        try:
            read_record(mangled(dice, short))
            outcomes["read"] += 1
        except TockError as error:
            outcomes["refused at a line" if error.line else "refused"] += 1
    assert outcomes.keys() == {"read", "refused at a line"}


def test_a_record_reads_the_same_in_another_time_zone(monkeypatch):
    require(hasattr(time, "tzset"), "changing the time zone needs POSIX")
    with monkeypatch.context() as montreal:
        montreal.setenv("TZ", "EST5EDT")
        time.tzset()
        written = write_record(read_record(SAVED))
    time.tzset()
    assert written.encode() == SAVED


def test_a_name_in_a_later_unicode_than_this_pythons_is_a_name():
    for name in ("\U0001fa77", "\U0001fbff"):  # a pink heart, and one that is yet to be assigned
        record = replace(RECORD, heading=replace(RECORD.heading, table=name))
        assert read_heading(write_record(record).encode()).table == name


def test_two_lines_that_were_joined_are_damage_to_both_readers():
    joined = SAVED.replace(b"\na fold", b" a fold", 1)
    for read in (read_record, read_heading):
        with pytest.raises(TockError, match=f"^line {number_of(b'a fold') - 1}: "):
            read(joined)


def test_the_checksum_spares_the_moves_from_being_parsed(monkeypatch):
    monkeypatch.delattr("tock_protocol.record.reading.read_record")
    for content in (SAVED, b"\xef\xbb\xbf" + SAVED.replace(b"\n", b"\r\n")):
        assert read_heading(content) == RECORD.heading
