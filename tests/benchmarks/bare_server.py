"""The yardstick for load: a trio server with no rules and no store.

It answers a move with 600 bytes to four clients, each of which has a queue and a writer.
"""

from collections import defaultdict
from contextlib import suppress

import msgpack
import trio

PADDING = "x" * 540
queues_by_table = defaultdict(list)


def frame(message):
    body = msgpack.packb(message)
    return len(body).to_bytes(4, "big") + body


def tell(queues, turn, mover=None):
    for seat, queue in enumerate(queues):
        prompt = {"id": turn, "moves": [{"move": "fold"}]} if seat == turn % 4 else None
        kind = "ok" if queue is mover else "update"
        queue.send_nowait(frame({"type": kind, "padding": PADDING, "prompt": prompt}))


async def write(stream, queued):
    with suppress(trio.BrokenResourceError):
        async for data in queued:
            await stream.send_all(data)


async def converse(stream):
    queue, queued = trio.open_memory_channel(1000)
    buffer, queues = bytearray(), []
    async with trio.open_nursery() as nursery:
        nursery.start_soon(write, stream, queued)
        with suppress(trio.BrokenResourceError):
            async for data in stream:
                buffer += data
                while len(buffer) >= (end := 4 + int.from_bytes(buffer[:4], "big")):
                    request = msgpack.unpackb(buffer[4:end])
                    del buffer[:end]
                    if request["type"] == "act":
                        tell(queues, request["prompt"] + 1, queue)
                        continue
                    if request["type"] == "join":
                        queues = queues_by_table[request["table"]]
                        queues.append(queue)
                    queue.send_nowait(frame({"type": "ok", "table": str(id(queue))}))
                    if request["type"] == "start":
                        tell(queues, 1)
        nursery.cancel_scope.cancel()


async def main():
    listeners = await trio.open_tcp_listeners(0, host="127.0.0.1")
    print(f"Listening on 127.0.0.1:{listeners[0].socket.getsockname()[1]}", flush=True)
    await trio.serve_listeners(converse, listeners)


if __name__ == "__main__":
    trio.run(main)
