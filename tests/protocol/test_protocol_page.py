"""docs/protocol.md leaves nothing out, and its examples are true."""

import json
import re
import socket
from itertools import combinations, pairwise
from math import dist
from pathlib import Path
from typing import get_args

import msgpack
import pytest

from tests.support.frames import framed
from tests.support.schema import validator
from tock_protocol import framing
from tock_protocol.messages import FEATURES, LEVELS, fields, replies, requests, update
from tock_protocol.messages.events import Event
from tock_protocol.messages.moments import Moment
from tock_protocol.moves import parse_move
from tock_protocol.network import SERVICE_TYPE, service_text
from tock_protocol.rules.catalogue import CHOICES, OPTIONS, PRESETS
from tock_protocol.rules.effects import Kind, parse_effect
from tock_protocol.rules.model import Rules, RuleSet
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve
from tock_protocol.text import MAX_NAME_LENGTH
from tock_server import limits
from tock_server.coach.facts import TEMPLATES
from tock_server.game import obstacles
from tock_server.game.routes import PartKind
from tock_server.sessions.requests import HANDLING

PAGE = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^##+ `?(.+?)`?\n((?:(?!##).*\n)*)", PAGE, re.MULTILINE))

# Those that are random, so the page's differ from the server's.
RANDOM_FIELDS = ("server", "token", "table", "game")


def rows(section, heading):
    """The cells of each row, in the section's tables whose first column has this heading."""
    tables = re.findall(rf"\n\| {heading} \|.*\n\| --- .*\n((?:\|.*\n)+)", SECTIONS[section])
    return [
        [cell.strip() for cell in line.split("|")[1:-1]] for line in "".join(tables).splitlines()
    ]


def quoted(text):
    return set(re.findall("`(.+?)`", text))


def listed(section, heading="field"):
    return {name for first, *_ in rows(section, heading) for name in quoted(first)}


def fields_of(struct, prefix=""):
    return {prefix + field for field in struct.__struct_fields__}


@pytest.mark.parametrize("kind", requests.REQUESTS)
def test_a_request_has_its_fields_and_those_of_its_reply(kind):
    request = requests.REQUESTS[kind]
    asked, answered = fields_of(request) - {"id"}, fields_of(request.reply) - {"id"}
    if kind == "preview":
        asked |= fields_of(requests.Supposed, "suppose.")
        answered |= fields_of(replies.NextPart, "options[].")
    if kind == "replay":
        answered |= fields_of(Moment, "moments[].")
    assert (listed(kind), listed(kind, "reply")) == (asked, answered)

    optional = {
        name for first, *_ in rows(kind, "field") for name in re.findall(r"`(\S+)`\?", first)
    }
    required = validator().schema["$defs"][request.__name__]["required"]
    assert optional - {"suppose.rules"} == fields_of(request) - set(required)


@pytest.mark.parametrize(
    ("section", "expected"),
    [
        ("The update", fields_of(update.Update)),
        ("View", fields_of(update.View)),
        ("Prompt", fields_of(update.Prompt) | fields_of(update.ListedMove, "moves[].")),
        ("Listed table", fields_of(replies.TableInfo)),
        ("Seat", fields_of(update.SeatInfo)),
        ("Settings", fields_of(fields.TableSettings)),
        ("Match", fields_of(update.Match)),
        ("Part", fields_of(fields.MovePart)),
        ("Reason", fields_of(fields.Reason)),
        ("Resolved rules", fields_of(Rules)),
        ("Errors", fields_of(replies.Error)),
    ],
)
def test_an_object_has_its_fields(section, expected):
    assert listed(section) == expected


def test_every_event_is_there_with_its_fields():
    told = {kind.strip("`"): quoted(names) for kind, names, _ in rows("Events", "`type`")}
    assert told == {event.__struct_config__.tag: fields_of(event) for event in get_args(Event)}


def test_every_error_code_is_there():
    assert listed("Errors", "`code`") == set(get_args(replies.ErrorCode))


def test_every_reason_of_a_preview_is_there():
    source = Path(obstacles.__file__).read_text()
    assert listed("Reason", "`code`") == set(re.findall(r'Why\(\s*"(\w+)"', source))


@pytest.mark.parametrize(
    ("section", "words"),
    [
        ("Discovery", [SERVICE_TYPE, *service_text("")]),
        ("Requests", LEVELS),
        ("View", fields_of(update.Spectator)),
        ("Reason", TEMPLATES),
        ("Part", [*get_args(PartKind), *fields_of(fields.Victim)]),
        ("Rule sets", [*fields_of(RuleSet), *PRESETS, *OPTIONS]),
    ],
)
def test_a_section_has_its_words(section, words):
    assert set(words) <= quoted(SECTIONS[section])


def test_every_feature_is_there():
    assert listed("Features", "feature") >= {*FEATURES, "seeded", "traced"}


def test_every_effect_and_setting_is_there():
    effects = [parse_effect(text.replace("N", "7")) for text in listed("Effects", "effect")]
    assert {effect.kind for effect in effects} == set(get_args(Kind))
    settings = {name for option in OPTIONS.values() for name in option.settings}
    assert listed("Effects", "setting") == settings


@pytest.mark.parametrize("sides", [4, 6, 8])
@pytest.mark.parametrize("squares", CHOICES["squares"])
def test_the_layout_makes_a_closed_track_with_no_two_squares_in_one_place(sides, squares):
    exec(re.search("```python\n(.+?)```", SECTIONS["The boards"], re.DOTALL)[1], code := {})
    places = code["layout"](sides, squares)
    track = [f"{side}{n}" for side in "abcdefgh"[:sides] for n in range(1, squares + 1)]
    home = [f"a{squares - 2}", "ah1", "ah2", "ah3", "ah4"]
    assert len(places) == sides * (squares + 4)
    for one, following in [*pairwise([*track, "a1"]), *pairwise(home)]:
        assert dist(places[one], places[following]) == pytest.approx(1)
    assert min(dist(*pair) for pair in combinations(places.values(), 2)) > 0.75


def test_every_limit_is_there_with_its_figure():
    actual = {name: value for name, value in vars(limits).items() if name.isupper()}

    def figure(name, form="{:,}", unit=1):
        return form.format(actual.pop(name) // unit)

    assert {what: limit for what, limit, _ in rows("Limits", "what")} == {
        "a client's frame": f"{framing.MAX_CLIENT_FRAME >> 10} KiB",
        "a server's frame": f"{framing.MAX_SERVER_FRAME >> 20} MiB",
        "nesting of maps and lists": f"{framing.MAX_DEPTH} deep",
        "maps and lists in a client's frame": f"{framing.MAX_CLIENT_CONTAINERS:,}",
        "a name": f"{MAX_NAME_LENGTH} characters",
        "any other string field of a request": f"{get_args(fields.Text)[1].max_length:,} "
        "characters",
        "a rule set in a request, as msgpack": figure("RULE_SET_BYTES", "{:,} bytes"),
        "those, before its requests wait": figure("BACKLOG_BYTES_TO_BE_HEARD", "{} KiB", 2**10),
        "unread messages waiting for all clients": figure("ALL_BACKLOGS_BYTES", "{} MiB", 2**20),
        "nudges at a table": figure("SECONDS_A_NUDGE", "one every {} s"),
        "a page of a `replay`": figure("REPLAY_PAGE_MOMENTS", "{:,} moments"),
        "time for a page of a `review`": figure("REVIEW_SECONDS", "{} s"),
        "pages of reviews waiting on a server": figure("WAITING_REVIEW_PAGES"),
        "pages of reviews that a server keeps": figure("KEPT_REVIEW_PAGES"),
        "time from connecting to an accepted `hello`": figure("HELLO_SECONDS", "{} s"),
        "connections to a server": figure("CONNECTIONS"),
        "connections from one address": figure("CONNECTIONS_AN_ADDRESS"),
        "tables on a server": figure("TABLES"),
        "open tables created from one address": figure("TABLES_AN_ADDRESS"),
        "spectators at a table": figure("SPECTATORS"),
        "unread messages waiting for a client": figure("BACKLOG_BYTES", "{} MiB", 2**20),
        "a connection's allowance of requests": figure("REQUEST_BURST", "{:,} points"),
        "refill of that allowance": figure("REQUESTS_A_SECOND", "{} points a second"),
        "wrong passwords from one address (on loopback, from one player)": figure(
            "WRONG_PASSWORDS"
        ),
        "refill of those tries": figure("SECONDS_A_WRONG_PASSWORD", "one every {} s"),
        "moves in a `log`": figure("LOGGED_MOVES"),
        "`records` in the reply to `hello`": figure("LISTED_RECORDS"),
        "a page of a `record`": figure("RECORD_PAGE_CHARACTERS", "{:,} characters"),
        "time that an unfinished table stays open with nobody connected": figure(
            "EMPTY_TABLE_SECONDS", "{} s"
        ),
    }
    costs = {kind.strip("`"): int(points) for kind, points in rows("Limits", "request")}
    prices = {kind: HANDLING[request].cost for kind, request in requests.REQUESTS.items()}
    assert costs == {kind: price for kind, price in prices.items() if price != 1}
    assert figure("POINTS_A_SECOND_OF_WORK", "also costs {} points") in SECTIONS["Limits"]
    assert figure("A_MOVE_EARNS", "earns {} points") in SECTIONS["Limits"]
    assert not actual, "These limits are missing from the page."


def test_the_notation_is_as_the_server_writes_it():
    for move in listed("Notation", "move"):
        assert str(parse_move(move)) == move
    for position in listed("Notation", "position"):
        rules = resolve(read_rule_set({"players": 2 if "x" in position else 4, "options": "pieu"}))
        assert rules.format_position(rules.parse_position(position)) == position


def test_links_within_the_page_lead_somewhere():
    anchors = {title.lower().replace(" ", "-") for title in SECTIONS}
    assert set(re.findall(r"\]\(#(.+?)\)", PAGE)) <= anchors


def exchanges():
    """The arrow, the message and any bytes of each line of the examples, in the page's order."""
    text = "".join(re.findall(r"```exchange\n(.+?)```", PAGE, re.DOTALL))
    for arrow, shown in re.findall("([→←])([^→←]+)", text):
        message, _, octets = shown.partition("bytes:")
        yield arrow, json.loads(message.replace("…", '"…": null')), bytes.fromhex(octets)


def as_shown(real, shown, real_ids):
    """The real value, less what the page leaves out, and with the page's random ids."""
    if isinstance(real, list) and isinstance(shown, list) and len(real) == len(shown):
        return [as_shown(*pair, real_ids) for pair in zip(real, shown, strict=True)]
    if not (isinstance(real, dict) and isinstance(shown, dict)):
        return real
    kept = {"…": None} if "…" in shown else {}
    for key, value in real.items():
        if key == "moves":  # their order is free
            value.sort(key=lambda move: move not in shown[key] or shown[key].index(move))
        if key in RANDOM_FIELDS and value and shown.get(key):
            value = shown[key] if real_ids.setdefault(shown[key], value) == value else value
        if key in shown or "…" not in shown:
            kept[key] = as_shown(value, shown.get(key), real_ids)
    return kept


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=60)


def read_frame(incoming):
    length = incoming.read(4)
    return length + incoming.read(int.from_bytes(length, "big"))


@pytest.fixture
def server(serve):
    return serve("--seed", "1", "--bot-delay", "600")


def test_the_exchanges_are_what_a_server_says(server):
    real_ids, steps = {}, list(exchanges())
    assert len(steps) > 20
    with connect(server) as link, link.makefile("rb") as incoming:
        for arrow, shown, octets in steps:
            if arrow == "→":
                if "table" in shown:
                    shown["table"] = real_ids[shown["table"]]
                link.sendall(frame := framed(shown))
            else:
                real = msgpack.unpackb((frame := read_frame(incoming))[4:])
                validator().validate(real)
                assert as_shown(real, shown, real_ids) == shown
            assert octets in (b"", frame)


def test_the_shortest_path_finishes_a_game(serve):
    *opening, act = re.findall(r'^ *(\{"type".*)', SECTIONS["The shortest path"], re.MULTILINE)
    table, answered, view = None, set(), {"state": None}
    with connect(serve()) as link, link.makefile("rb") as incoming:
        link.sendall(framed(json.loads(opening.pop(0))))
        while view["state"] != "over":
            message = msgpack.unpackb(read_frame(incoming)[4:])
            assert message["type"] != "error"
            table, view = message.get("table", table), message.get("view", view)
            if message["type"] == "ok" and opening:
                request = json.loads(opening.pop(0).replace("T}", f'"{table}"}}'))
                # For a quick game. Each request ignores the field that it does not know.
                link.sendall(framed(request | {"rules": {"players": 2}, "level": "greedy"}))
            if (prompt := message.get("prompt")) and prompt["id"] not in answered:
                answered.add(prompt["id"])
                text = act.replace("prompt.id", str(prompt["id"]))
                text = text.replace("prompt.moves[0].move", json.dumps(prompt["moves"][0]["move"]))
                link.sendall(framed(json.loads(text)))
    assert view["winners"]


def test_other_protocols_are_told_what_the_port_speaks(server):
    unframed = msgpack.packb({"type": "ping", "id": 1})
    for sent in (b"GET / HTTP/1.1\r\n\r\n", b'{"type": "ping"}\n', unframed):
        with connect(server) as link, link.makefile("rb") as incoming:
            link.sendall(sent)
            error = msgpack.unpackb(read_frame(incoming)[4:])
            assert (error["id"], error["code"], incoming.read()) == (None, "bad_frame", b"")
            assert "msgpack" in error["message"]
