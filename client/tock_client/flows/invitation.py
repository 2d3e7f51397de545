"""What the lobby and the table's menu say of the way to a table, and of how safe the link is."""

from contextlib import suppress

import trio

from tock_client.flows.session import Session
from tock_client.library.discovery import Reach, reach_of
from tock_client.words.language import _
from tock_client.words.lines import Line
from tock_protocol.errors import TockError
from tock_protocol.fingerprints import short_code
from tock_protocol.messages import DEFAULT_PORT
from tock_protocol.network import DUPLICATED, UNANNOUNCED, Address

_LOOK_EVERY_SECONDS = 3
_MOST_ADDRESSES = 3


class Invitation:
    def __init__(self, session: Session) -> None:
        self._session = session
        client = session.client
        self._reach = Reach(client.addresses, client.features, client.fingerprint)
        self._knows_the_code = not session.ticket.own  # or that there is none

    async def follow(self) -> None:
        """A host's own link is plain, so their code is asked for. The Wi-Fi may come up late."""
        ticket = self._session.ticket
        while ticket.own and ticket.own.announced:
            with suppress(TockError):
                self._take(await reach_of(ticket.address))
            await trio.sleep(_LOOK_EVERY_SECONDS)

    def _take(self, reach: Reach) -> None:
        before, self._reach, console = self._reach, reach, self._session.user.console
        knew, self._knows_the_code = self._knows_the_code, True
        if knew and reach == before:
            return
        if console.spoken and reach == before._replace(fingerprint=reach.fingerprint):
            console.narrate(self._encryption())  # rather than read out the whole menu again
        else:
            console.refresh()

    def lines(self) -> list[Line]:
        ticket, addresses = self._session.ticket, self._reach.addresses
        if ticket.own and not ticket.own.announced:
            return []
        if not self._session.user.profile.home:  # a phone types no command
            return self._encryption()
        if ticket.own and not addresses:
            unplugged = _("This machine is on no network. Connect it, and others can join.")
            return [Line(unplugged, "warning")]
        hosts = addresses if ticket.address.is_loopback and addresses else [ticket.host]
        typed = [
            host if ticket.port == DEFAULT_PORT else Address(host, ticket.port) for host in hosts
        ]
        return [
            *self._encryption(),
            self._how_it_is_found(),
            *(Line(f"  tock join {address}", "strong") for address in typed[:_MOST_ADDRESSES]),
        ]

    def _how_it_is_found(self) -> Line:
        if DUPLICATED in self._reach.features:
            return Line(_("A copy of this server hides it on the network. Others type:"), "warning")
        if UNANNOUNCED in self._reach.features:
            return Line(_("This table cannot be announced on the network. Others type:"), "warning")
        return Line(_("On a computer, type 'tock join', or else:"))

    def _encryption(self) -> list[Line]:
        session = self._session
        if session.user.servers.is_relayed:
            return [Line(_("This page is not encrypted."), "faint")]
        if fingerprint := session.client.fingerprint or self._reach.fingerprint:
            return [Line(_("Encrypted. Code: {code}", code=short_code(fingerprint)), "faint")]
        return [Line(_("This link is not encrypted."), "warning")] if self._knows_the_code else []
