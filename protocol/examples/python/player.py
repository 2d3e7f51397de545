"""A Tock player on a socket and msgpack alone. It knows no rules: it plays at random.

It joins a table that has a free seat or, if there is none, plays against bots.
"""

import argparse
import json
import random
import socket
from collections import deque
from typing import Any

import msgpack

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--host", default="127.0.0.1")
parser.add_argument("--port", type=int, default=18018)
parser.add_argument("--rules", type=json.loads, help='for a new table, such as {"players": 2}')
flags = parser.parse_args()

link = socket.create_connection((flags.host, flags.port))
incoming = link.makefile("rb")
unread_updates: deque[Any] = deque()


def read(count: int) -> bytes:
    if len(data := incoming.read(count)) < count:
        raise SystemExit("The server has gone.")
    return data


def receive() -> Any:
    message = msgpack.unpackb(read(int.from_bytes(read(4), "big")))
    if message["type"] == "update":
        unread_updates.append(message)
    elif message["type"] == "error" and message["code"] != "stale_prompt":
        raise SystemExit(message["message"])
    return message


def ask(kind: str, **fields: Any) -> Any:
    # One request at a time, so one id will do. Updates may come before the reply.
    body = msgpack.packb({"type": kind, "id": 1, **fields})
    link.sendall(len(body).to_bytes(4, "big") + body)
    while (message := receive())["type"] not in ("ok", "error"):
        pass
    return message


def has_room(table: Any) -> bool:
    free = any(seat["name"] is None for seat in table["seats"])
    return free and table["state"] == "lobby" and not table["locked"]


# It only picks from the listed moves, so no board is too wide for it.
ask("hello", protocol=1, name="Python example", understands=["wider-rules"], program=True)
if table := next(filter(has_room, ask("tables")["tables"]), None):
    ask("join", table=table["table"])
else:
    table = ask("create", rules=flags.rules)
    ask("join", table=table["table"])
    ask("start", table=table["table"], level="greedy")

answered = None
while True:
    while not unread_updates:
        receive()
    update = unread_updates.popleft()
    if update["view"]["state"] == "over":
        break
    if (prompt := update["prompt"]) and prompt["id"] != answered:
        answered = prompt["id"]
        ask("act", prompt=answered, move=random.choice(prompt["moves"])["move"])
print("Winners:", " ".join(update["view"]["winners"]) or "nobody")
