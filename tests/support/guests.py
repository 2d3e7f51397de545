"""Clients for the server's own tests. They use the wire alone, and block, so tests read in line."""

import socket
from contextlib import suppress
from itertools import count

import msgpack

from tests.support.frames import framed

NAMES = ("Alice", "Bruno", "Chloé", "Denis", "Émile", "Fanny", "Gaël", "Hugo")
PATIENCE_SECONDS = 30


class Guest:
    """After each request, every guest of the room has read all that it brought about."""

    def __init__(self, room, name, address):
        self.name = name
        self.says = dict(room.says)  # in each hello
        self.address = address
        self.token = self.table = None
        self.messages = []
        self.reads = True
        self._room = room
        self._ids = count(1)
        self.connect()

    def connect(self):
        self.socket = self._room.dial(self.address)
        self.connected = True
        self.farewell = None  # the code with which the server ended the connection
        self._buffer = bytearray()

    def hello(self):
        self.welcome = self.ok("hello", protocol=1, name=self.name, token=self.token, **self.says)
        self.token, self.table = self.welcome["token"], self.welcome["table"]
        return self.welcome

    def hang_up(self):
        self.connected = False
        self.socket.close()

    def drop(self):
        self.hang_up()
        self._room.settle()

    def come_back(self):
        self.hang_up()
        self.connect()
        return self.hello()

    # Requests

    def send(self, kind, **fields):
        """Without waiting. A request about a table is about the guest's own, unless it says."""
        identity = next(self._ids)
        self.send_bytes(framed({"type": kind, "id": identity, "table": self.table, **fields}))
        return identity

    def send_bytes(self, data):
        self.socket.settimeout(PATIENCE_SECONDS)
        self.socket.sendall(data)

    def reply_to(self, identity):
        """None if the connection ends first."""
        while True:
            for message in reversed(self.messages):
                if message.get("id") == identity:
                    return message
                if message.get("id") is not None and message["id"] < identity:
                    break
            if not self.connected:
                return None
            self.read()

    def ask(self, kind, **fields):
        reply = self.reply_to(self.send(kind, **fields))
        self._room.settle()
        return reply

    def ok(self, kind, **fields):
        reply = self.ask(kind, **fields)
        assert reply["type"] == "ok", reply
        if kind in ("create", "join", "watch"):
            self.table = reply.get("table") or fields.get("table", self.table)
        return reply

    def refused(self, kind, **fields):
        """The error's code, once it is seen to have changed nothing."""
        before = self._room.everything()
        reply = self.ask(kind, **fields)
        assert reply["type"] == "error", reply
        assert reply["message"] == reply["template"].format_map(reply["values"])
        assert self._room.everything() == before
        assert self.connected
        return reply["code"]

    def answer(self, dice=None):
        """The fields of an `act`: the first listed move, or one at random."""
        moves = self.prompt["moves"]
        listed = dice.choice(moves) if dice else moves[0]
        return {"prompt": self.prompt["id"], "move": listed["move"]}

    def play(self, dice=None):
        self.ok("act", **(act := self.answer(dice)))
        return act

    # What has come

    def read(self, *, wait=True):
        """Whether anything came."""
        self.socket.settimeout(PATIENCE_SECONDS if wait else 0)
        data = b""
        try:
            with suppress(ConnectionError):
                data = self.socket.recv(1 << 20)
        except BlockingIOError:
            return False
        if not data:
            self.hang_up()
        buffer = self._buffer
        buffer += data
        while len(buffer) >= (end := 4 + int.from_bytes(buffer[:4], "big")):
            self.messages.append(message := msgpack.unpackb(buffer[4:end]))
            del buffer[:end]
            if message["type"] == "error" and message["id"] is None:
                self.farewell = message["code"]
        return True

    def read_to_the_end(self):
        while self.connected:
            self.read()
        return self.farewell

    def read_until(self, condition):
        while not condition():
            assert self.connected, self.messages[-1]
            self.read()

    @property
    def updates(self):
        return [message for message in self.messages if message["type"] == "update"]

    @property
    def update(self):
        return next(message for message in reversed(self.messages) if message["type"] == "update")

    @property
    def view(self):
        return self.update["view"]

    @property
    def prompt(self):
        return self.update["prompt"]

    @property
    def events(self):
        """The types of the latest update's events."""
        return [event["type"] for event in self.update["events"]]

    @property
    def names(self):
        return [seat["name"] for seat in self.view["seats"]]

    def heard(self, kind):
        """Every event of that type so far."""
        told = [event for update in self.updates for event in update["events"]]
        return [event for event in told if event["type"] == kind]

    def sees(self, seat):
        return next(info for info in self.view["seats"] if info["seat"] == seat)

    def listing(self):
        return {table["table"]: table for table in self.ok("tables")["tables"]}


class Room:
    """A server, and the guests who have come to it."""

    def __init__(self):
        self.guests = []
        self.says = {}  # what the next guests add to their hello

    def stranger(self, name="Zoé", address=None):
        """Connected, but yet to say hello. With no address, they come over loopback."""
        self.guests.append(guest := Guest(self, name, address))
        return guest

    def guest(self, name="Zoé", address=None, **says):
        guest = self.stranger(name, address)
        guest.says |= says
        guest.hello()
        return guest

    def spectator(self, of, name="Zoé", **fields):
        guest = self.guest(name)
        guest.ok("watch", table=of.table, **fields)
        return guest

    def lobby(self, people=2, password=None, **fields):
        """That many people, seated from `a` on. The first owns the table."""
        guests = [self.guest(name) for name in NAMES[:people]]
        table = guests[0].ok("create", password=password, **fields)["table"]
        for guest in guests:
            guest.ok("join", table=table, password=password)
        return guests

    def game(self, people=4, level=None, **fields):
        """The last seat deals, so `a` plays first."""
        owner, *others = self.lobby(people, **fields)
        owner.ok("start", dealer=owner.view["seats"][-1]["seat"], level=level)
        return [owner, *others]

    def everything(self):
        return [len(guest.updates) for guest in self.guests]

    def close(self):
        for guest in self.guests:
            guest.hang_up()


class Remote(Room):
    """Round a real server, over real sockets."""

    def __init__(self, server):
        super().__init__()
        self.server = server

    def dial(self, address):
        sock = socket.create_connection(("127.0.0.1", self.server.port))
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return sock

    def settle(self):
        """A reply comes after all that was sent before it."""
        for guest in self.guests:
            if guest.connected and guest.token:
                with suppress(ConnectionError):
                    guest.reply_to(guest.send("ping"))


def asked(guests):
    """The first of them who has something to decide."""
    return next((guest for guest in guests if guest.connected and guest.prompt), None)


def play(guests, moves, dice=None):
    for _ in range(moves):
        asked(guests).play(dice)
