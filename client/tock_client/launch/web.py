"""The page's process: that of `tock web`, or a child of `tock host`."""

import gc
import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Sequence
from contextlib import nullcontext

import trio

from tock_client.consoles.page.serving import serve_page
from tock_client.consoles.qr import qr_in_blocks
from tock_client.flows.servers import Running, address_for_phones
from tock_client.flows.trusting import how_to_trust
from tock_client.launch.flags import Flags
from tock_client.launch.page_child import handed_listener
from tock_client.launch.printing import print_lines
from tock_client.launch.servers import LocalServers
from tock_client.library.errors import Untrusted
from tock_client.library.tasks import background
from tock_client.profile.tickets import OwnServer, Ticket
from tock_client.words.language import _
from tock_client.words.lines import Line
from tock_protocol.messages import DEFAULT_PORT
from tock_protocol.network import Address, parse_address
from tock_protocol.programs.flags import DEFAULT_BOT_DELAY

_OBJECTS_BETWEEN_COLLECTIONS = 5000  # `tock` sets many more, to start quickly
_OWN_FOLDER = "web"
_LOG_FORMAT = "%(asctime)s %(levelname)s %(message)s"


async def run_web(
    flags: Flags, listener: socket.socket, address: Address | None, names: Sequence[str]
) -> None:
    """With no address, for a server of its own, whose games go on at the next start."""
    logging.basicConfig(format=_LOG_FORMAT)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    servers, bound = LocalServers(flags.profile()), Address(*listener.getsockname()[:2])
    own = OwnServer(_OWN_FOLDER, not bound.is_loopback, DEFAULT_BOT_DELAY)
    ticket = Ticket(name="", server="", host="", port=DEFAULT_PORT)
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        starting = (
            nullcontext(await _trusted(servers, address))
            if address
            else servers.for_old_table(ticket, own)
        )
        async with starting as server, background() as nursery:
            nursery.start_soon(serve_page, listener, server, names, True)
            _invite(flags, bound)
            await anext(signals)


async def _trusted(servers: LocalServers, address: Address) -> Running:
    """Whoever runs the page answers for the server's certificate. No phone is asked."""
    server = (await servers.ask(address)).server_id
    ticket = Ticket(name="Visitor", server=server, host=address.host, port=address.port)
    try:
        async with servers.connect(ticket) as client:
            servers.certificates.keep(server, client.fingerprint)
            return Running(address, server, fingerprint=client.fingerprint)
    except Untrusted as change:
        raise how_to_trust(change, servers.certificates.file(server)) from None


def _invite(flags: Flags, bound: Address) -> None:
    url = address_for_phones(bound)
    shown = url or f"http://127.0.0.1:{bound.port}"
    flags.plain |= not sys.stdout.isatty()
    print_lines(flags, [Line(_("Phones open {address}", address=shown))])
    print_lines(flags, [Line(_("A shared screen opens {address}", address=f"{shown}/watch"))])
    if not url:
        flags.warn(_("This machine is on no network. Connect it, and others can join."))
    elif not (flags.plain or flags.settings.ascii):
        print(*(f"\x1b[97;40m{row}\x1b[0m" for row in qr_in_blocks(url)), sep="\n")


def _run_as_child(address: str, server: str, fingerprint: str) -> None:
    def end_with_parent() -> None:
        sys.stdin.read()
        os._exit(0)  # it keeps nothing

    logging.basicConfig(format=_LOG_FORMAT)
    listener = handed_listener()
    threading.Thread(target=end_with_parent, daemon=True).start()
    running = Running(parse_address(address), server, fingerprint=fingerprint or None)
    trio.run(serve_page, listener, running, (), False)


if __name__ == "__main__":
    _run_as_child(*sys.argv[1:])
