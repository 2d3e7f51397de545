"""`tock-server child ORDERS`: the server of `tock play` and `tock host`."""

import io
import json
import sys
from pathlib import Path
from typing import NoReturn

import msgspec

from tock_protocol.errors import TockError
from tock_protocol.messages.failure import Failure
from tock_protocol.programs.orders import Orders
from tock_protocol.text import printable
from tock_server.serving import ServeFlags, run


def obey(argument: str) -> NoReturn:
    if isinstance(sys.stderr, io.TextIOWrapper):  # the log, which holds the players' names
        sys.stderr.reconfigure(encoding="utf-8", errors="replace")
    orders = Orders.of_argument(argument)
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
