"""`tock-server child`: the server of `tock play` and `tock host`."""

import io
import json
import os
import sys
from pathlib import Path
from typing import NoReturn

import msgspec

from tock_protocol.errors import TockError
from tock_protocol.messages.failure import Failure
from tock_protocol.programs.orders import Orders
from tock_protocol.text import printable


def obey() -> NoReturn:
    try:
        from tock_server.serving import ServeFlags, run  # while `tock` is loading too
    finally:  # so that a failure to load reaches the log
        orders = _take_orders()
    flags = ServeFlags(
        orders.bind,
        orders.port,
        Path(orders.data),
        orders.bot_delay,
        bots={orders.bot.name: orders.bot} if orders.bot else {},
        child=True,
        or_any_port=orders.or_any_port,
        or_without_bots=orders.or_without_bot,
    )
    try:
        run(flags)
    except TockError as error:
        print(json.dumps(msgspec.to_builtins(Failure.of(error))), flush=True)
        sys.exit(printable(str(error)))
    sys.exit()


def _take_orders() -> Orders:
    if not (line := sys.stdin.buffer.readline()):
        sys.exit()
    orders = Orders.of_line(line)
    with Path(orders.log).open("ab") as log:
        os.dup2(log.fileno(), sys.stderr.fileno())
    if isinstance(sys.stderr, io.TextIOWrapper):  # the log holds the players' names
        sys.stderr.reconfigure(encoding="utf-8", errors="replace")
    return orders
