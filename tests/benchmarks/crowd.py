"""Many tables of four clients that answer at once, at random, as cheaply as can be."""

import selectors
import socket
import ssl
import time
from random import Random

import msgspec

from tock_protocol.framing import frame


class Listed(msgspec.Struct):
    move: str


class Prompt(msgspec.Struct):
    id: int
    moves: list[Listed]


class View(msgspec.Struct):
    state: str
    owner: bool
    game: str | None = None


class Message(msgspec.Struct):
    type: str
    table: str | None = None
    message: str = ""
    view: View | None = None
    prompt: Prompt | None = None


_decode = msgspec.msgpack.Decoder(Message).decode


class Client:
    def __init__(self, port, tls=None):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls:
            self.socket = tls.wrap_socket(self.socket)
        self.prompt = None
        self.replies_due = 0
        self.finished_game = None
        self._answered = None
        self._buffer = bytearray()

    def send(self, kind, **fields):
        self.replies_due += 1
        self.socket.sendall(frame({"type": kind, "id": 1, **fields}))

    def receive(self):
        """The messages that one read completes."""
        data = self.socket.recv(1 << 16)
        assert data, "the server has closed a connection"
        buffer, messages = self._buffer, []
        buffer += data
        while len(buffer) >= (end := 4 + int.from_bytes(buffer[:4], "big")):
            messages.append(message := _decode(buffer[4:end]))
            del buffer[:end]
            assert message.type != "error", message.message
            self.replies_due -= message.type == "ok"
            if message.prompt and message.prompt.id != self._answered:
                self.prompt = message.prompt
            if message.view and message.view.state == "over" and message.view.owner:
                self.finished_game = message.view.game
                self.send("start", table=message.table)
        return messages

    def wait_for(self, kind):
        while True:
            for message in self.receive():
                if message.type == kind:
                    return message

    def answer(self, dice):
        prompt, self.prompt, self._answered = self.prompt, None, self.prompt.id
        self.send("act", prompt=prompt.id, move=dice.choice(prompt.moves).move)


class Crowd:
    def __init__(self, port, tables, *, encrypted=False):
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        self._dice = Random(1)
        self._selector = selectors.DefaultSelector()
        self.clients = []
        for _ in range(tables * 4):
            self.clients.append(client := Client(port, tls if encrypted else None))
            self._selector.register(client.socket, selectors.EVENT_READ, client)
            client.send("hello", protocol=1, name=f"Player {len(self.clients)}")
            client.wait_for("ok")
        owners = self.clients[::4]
        for owner in owners:
            owner.send("create")
        self.tables = [owner.wait_for("ok").table for owner in owners]
        for seat in range(4):
            self._ask_all(self.clients[seat::4], "join", self.tables)
        self._ask_all(owners, "start", self.tables)

    @staticmethod
    def _ask_all(clients, kind, tables):
        for client, table in zip(clients, tables, strict=True):
            client.send(kind, table=table)
        for client in clients:
            client.wait_for("ok")

    def play(self, moves):
        """Every table plays as fast as it is answered, until that many moves have been sent."""
        ready = self.clients
        while True:
            for client in ready:
                if client.prompt and moves:
                    client.answer(self._dice)
                    moves -= 1
            if not moves:
                return self._wait_for_replies()
            ready = self._read(60)
            assert ready, "the server has stopped answering"

    def settle(self):
        while self._read(0.002) or not any(client.prompt for client in self.clients):
            pass

    def time_a_move(self):
        """At a single table: the seconds from an `act` until the other three have its update."""
        mover = next(client for client in self.clients if client.prompt)
        began = time.perf_counter()
        mover.answer(self._dice)
        for client in self.clients:
            if client is not mover:
                client.wait_for("update")
        return time.perf_counter() - began

    def _read(self, patience):
        ready = [key.data for key, _ in self._selector.select(patience)]
        for client in ready:
            client.receive()
        return ready

    def _wait_for_replies(self):
        for client in self.clients:
            while client.replies_due:
                client.receive()
        while self._read(0.05):
            pass

    def close(self):
        for client in self.clients:
            client.socket.close()
