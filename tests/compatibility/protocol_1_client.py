"""A client of protocol 1, frozen. If a change breaks it, the change breaks other people's too.

It imports nothing of ours, and checks every field that protocol 1 promises. Like any good client,
it lets through the fields, messages and events that it does not know.
"""

import socket

import msgpack

# A shape is a type, None, a tuple of alternatives, [the shape of each item] or a map of shapes.
TEXT_OR_NIL = (str, None)
RULE_SET = {"preset": str, "options": [str], "players": int, "team_size": int}
RESOLVED = {
    "sides": int,
    "seats": [str],
    "teams": [[str]],
    "packs": int,
    "deal": [int],
    "cards": {"A": [str]},
    "settings": [str],
}
SEAT = {
    "seat": str,
    "team": int,
    "name": TEXT_OR_NIL,
    "bot": TEXT_OR_NIL,
    "connected": bool,
    "away": bool,
    "stand_in_after": (float, int, None),
}
TABLE = {
    "name": str,
    "state": str,
    "rules": RULE_SET,
    "resolved": RESOLVED,
    "seats": [SEAT],
    "hints": bool,
}
PART = {
    "kind": str,
    "seat": str,
    "source": str,
    "target": str,
    "path": [str],
    "victims": [{"seat": str, "square": str}],
    "home": bool,
    "other": TEXT_OR_NIL,
    "after": str,
}
REASON = {"code": str, "message": str, "template": str, "seat": TEXT_OR_NIL, "square": TEXT_OR_NIL}
VIEW = TABLE | {
    "game": TEXT_OR_NIL,
    "seat": TEXT_OR_NIL,
    "spectators": [{"id": str, "name": str}],
    "owner": bool,
    "owner_seat": TEXT_OR_NIL,
    "seeded": bool,
    "paused": bool,
    "position": TEXT_OR_NIL,
    "hand": [str],
    "received": TEXT_OR_NIL,
    "hand_sizes": {"a": int},
    "discards": [str],
    "deal": int,
    "dealer": TEXT_OR_NIL,
    "givers": [str],
    "turn": TEXT_OR_NIL,
    "skipped": bool,
    "winners": ([str], None),
}
UPDATE = {
    "table": str,
    "seq": int,
    "events": [{"type": str}],
    "view": VIEW,
    "prompt": ({"id": int, "kind": str, "moves": [{"move": str, "after": str}]}, None),
}
EVENTS = {
    "join": {"seat": str, "name": str},
    "watch": {"name": str},
    "leave": {"seat": TEXT_OR_NIL, "name": str},
    "away": {"seat": str},
    "back": {"seat": str},
    "stand_in": {"seat": str},
    "configure": {},
    "start": {"position": str},
    "shuffle": {},
    "deal": {"dealer": str, "count": int, "number": int},
    "give": {"seat": str, "to": str},
    "play": {"seat": str, "card": str, "move": str, "parts": [PART], "position": str, "bot": bool},
    "discard": {"seat": str, "card": str, "skipped": bool, "bot": bool},
    "fold": {"seat": str, "cards": [str], "bot": bool},
    "draw": {"seat": str},
    "pause": {"seat": str, "paused": bool},
    "over": {"winners": [str]},
    "reopen": {},
    "stall": {"message": str},
}
REPLIES = {
    "hello": {
        "protocol": int,
        "server": str,
        "features": [str],
        "token": str,
        "table": TEXT_OR_NIL,
        "seat": TEXT_OR_NIL,
        "records": [str],
        "addresses": [str],
    },
    "tables": {"tables": [TABLE | {"table": str, "locked": bool}], "more": int},
    "create": {"table": str},
    "join": {"seat": str},
    "add_bot": {"seat": str},
    "preview": {"options": [{"move": str, "part": PART, "left": int}], "reason": (REASON, None)},
    "hint": {"move": str, "reason": REASON},
    "log": {"events": [{"type": str}], "earlier": int, "seq": int},
    "record": {"text": str, "more": bool},
}
ERROR = {"id": (int, None), "code": str, "message": str}


def fits(value, shape):
    match shape:
        case None:
            return value is None
        case tuple():
            return any(fits(value, alternative) for alternative in shape)
        case [item]:
            return type(value) is list and all(fits(each, item) for each in value)
        case dict():
            return type(value) is dict and all(
                key in value and fits(value[key], inner) for key, inner in shape.items()
            )
    return type(value) is shape


class Client:
    def __init__(self, port):
        self._socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self._incoming = self._socket.makefile("rb")
        self._id = 0
        self.update = None
        self.events_seen = set()

    def close(self):
        self._incoming.close()
        self._socket.close()

    def ask(self, kind, **fields):
        reply = self._exchange(kind, fields)
        assert reply["type"] == "ok", reply
        assert fits(reply, REPLIES.get(kind, {})), reply
        return reply

    def refusal(self, kind, **fields):
        return self._exchange(kind, fields).get("code")

    def last_words(self):
        while (message := self._receive())["type"] != "error":
            pass
        assert message["id"] is None
        assert self._incoming.read() == b""
        return message["code"]

    def wait_for(self, wanted):
        while not (self.update and wanted(self.update)):
            self._receive()
        return self.update

    def play_out(self):
        answered = None

        def needs_attention(update):
            prompt = update["prompt"]
            return update["view"]["state"] == "over" or (prompt and prompt["id"] != answered)

        while prompt := self.wait_for(needs_attention)["prompt"]:
            answered = prompt["id"]
            self.ask("act", prompt=answered, move=prompt["moves"][-1]["move"])
        return self.update["view"]

    def _exchange(self, kind, fields):
        self._id += 1
        body = msgpack.packb({"type": kind, "id": self._id, **fields})
        self._socket.sendall(len(body).to_bytes(4, "big") + body)
        while (message := self._receive())["type"] not in ("ok", "error"):
            pass
        assert message["id"] == self._id, message
        return message

    def _receive(self):
        length = int.from_bytes(self._incoming.read(4), "big")
        message = msgpack.unpackb(self._incoming.read(length))
        assert fits(message, {"update": UPDATE, "error": ERROR}.get(message["type"], {})), message
        for event in message.get("events", ()):
            assert fits(event, EVENTS.get(event["type"], {})), event
            self.events_seen.add(event["type"])
        if message["type"] == "update":
            assert not self.update or message["seq"] >= self.update["seq"]
            self.update = message
        return message
