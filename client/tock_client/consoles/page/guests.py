"""The browsers that the page knows, each with its own flow and its own link to the game."""

import logging
import math
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias

import trio

from tock_client.consoles.page import limits
from tock_client.consoles.page.display import Display
from tock_client.consoles.page.limits import Allowance
from tock_client.consoles.page.profile import BrowserProfile, Cookie
from tock_client.words.language import speak_for
from tock_protocol.errors import TockError
from tock_protocol.network import Address

log = logging.getLogger(__name__)


class Visitor(NamedTuple):
    """What a request tells of the browser that makes it."""

    cookie: Cookie
    shared: bool  # whether it is a shared screen
    address: str
    language: str
    host: str  # the page's address, as it knows it


class Guest:
    def __init__(self, visitor: Visitor, server: Address) -> None:
        self.visitor = visitor
        self.profile = BrowserProfile(visitor.cookie, visitor.language, server)
        self.display = Display(self.profile.settings)
        self.profile.changed = self._renew_cookie
        self.life = trio.CancelScope()
        self.ended = trio.Event()
        self.tab: trio.CancelScope | None = None  # of the socket that has the guest now
        self.asleep = False
        self.stirred = trio.Event()  # set when `asleep` changes

    @property
    def seated(self) -> bool:
        return any(ticket.seated for ticket in self.profile.tickets()[0])

    def take_over(self, tab: trio.CancelScope) -> None:
        if self.tab:
            self.tab.cancel()
        self.tab, self.life.deadline = tab, math.inf
        self.display.start_over()

    def let_go(self, tab: trio.CancelScope) -> None:
        if self.tab is tab:
            self.tab = None
            self.sleep(True)
            self.life.relative_deadline = (
                limits.SEATED_SLEEP_SECONDS if self.seated else limits.UNSEATED_SLEEP_SECONDS
            )

    def sleep(self, asleep: bool) -> None:
        if asleep != self.asleep:
            self.asleep = asleep
            self.stirred.set()
            self.stirred = trio.Event()

    def _renew_cookie(self) -> None:
        self.display.pending.keep = True
        self.display.refresh()


GuestFlow: TypeAlias = Callable[[Guest], Awaitable[object]]


class Guests:
    def __init__(self, server: Address, flow: GuestFlow, nursery: trio.Nursery) -> None:
        self._server = server
        self._flow = flow
        self._nursery = nursery
        self._present: dict[tuple[str, bool], Guest] = {}
        self._arrivals = Allowance(*limits.ARRIVALS_AN_ADDRESS)

    def find(self, visitor: Visitor) -> Guest | None:
        guest = self._present.get((visitor.cookie.id, visitor.shared))
        return None if guest is None or guest.life.cancel_called else guest

    def admit(self, visitor: Visitor) -> Guest:
        if guest := self.find(visitor):
            return guest
        neighbours = [g for g in self._staying() if g.visitor.address == visitor.address]
        if not (
            self._arrivals.spend(visitor.address)
            and _make_room(neighbours, limits.BROWSERS_AN_ADDRESS)
        ):
            raise TockError("Too many browsers have come from this device. Close some of them.")
        if not _make_room(self._staying(), limits.BROWSERS):
            raise TockError("This page has all the browsers that it can take. Try again later.")
        guest = self._present[visitor.cookie.id, visitor.shared] = Guest(visitor, self._server)
        self._nursery.start_soon(self._attend, guest)
        return guest

    def _staying(self) -> list[Guest]:
        return [guest for guest in self._present.values() if not guest.life.cancel_called]

    async def _attend(self, guest: Guest) -> None:
        speak_for(guest.profile.settings)
        key = guest.visitor.cookie.id, guest.visitor.shared
        try:
            with guest.life:
                await self._flow(guest)
        except* Exception:  # its browser comes back by its cookie, and no other notices
            log.exception("A guest from %s met a fault", guest.visitor.address)
        finally:
            guest.ended.set()
            if self._present.get(key) is guest:
                del self._present[key]


def _make_room(guests: list[Guest], most: int) -> bool:
    """A browser that has gone gives way, and first the one whose time is nearest its end."""
    if len(guests) < most:
        return True
    gone = [guest for guest in guests if guest.tab is None]
    if gone:
        min(gone, key=lambda guest: guest.life.deadline).life.cancel()
    return bool(gone)
