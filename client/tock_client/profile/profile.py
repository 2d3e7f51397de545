"""A profile that lives in memory, as a guest's on the page does. It can reach no file."""

import hashlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict

from tock_client.history.grades import Grade
from tock_client.profile.settings import Settings
from tock_client.profile.tickets import Ticket
from tock_protocol.errors import RulesError, TockError
from tock_protocol.record.model import Heading, Record
from tock_protocol.record.reading import read_record
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve

_MOST_RECORDS = 3  # in memory


class PastGame(NamedTuple):
    heading: Heading
    read: Callable[[], Record]


class Profile:
    # Only a player who has a folder may name a file, or keep one.
    home: Path | None = None

    def __init__(self, settings: Settings, only_name: str | None = None) -> None:
        self.settings = settings
        self.only_name = only_name  # if given, whose seats may be taken back
        self.drafted_rules: RuleSet | None = None  # as a form was left, or as last played
        self._tickets: dict[str, Ticket] = {}
        self._held: set[str] = set()
        self._records: dict[str, bytes] = {}

    @property
    def name(self) -> str:
        return self.settings.name or "Tock"

    def remember(self, **changes: object) -> None:
        for setting, value in changes.items():
            setattr(self.settings, setting, value)

    # Rules

    def rules_for_a_form(self) -> RuleSet:
        """Those last played, unless others have been chosen since."""
        with suppress(RulesError):  # a later server's may have words that are unknown here
            if latest := self.drafted_rules or self._rules_last_played():
                resolve(rules := read_rule_set(asdict(latest)))
                return rules
        return read_rule_set({})

    def note_rules_played(self, rules: RuleSet) -> None:
        self.drafted_rules = rules

    def _rules_last_played(self) -> RuleSet | None:
        return None

    # Seats

    def tickets(self) -> tuple[list[Ticket], list[TockError]]:
        """The latest first, and what is wrong with each one that had to be passed over."""
        return list(reversed(self._tickets.values())), []

    def keep(self, ticket: Ticket) -> None:
        self._tickets.pop(ticket.id, None)
        self._tickets[ticket.id] = ticket

    def forget(self, ticket: Ticket) -> None:
        self._tickets.pop(ticket.id, None)

    def take(self, ticket: Ticket, holding: ExitStack) -> bool:
        """Hold it until the stack closes. False if it is in use."""
        if free := ticket.id not in self._held:
            self._held.add(ticket.id)
            holding.callback(self._held.remove, ticket.id)
        return free

    def free_tickets(self, wanted: Callable[[Ticket], object]) -> list[Ticket]:
        """Those that are not in use."""
        with ExitStack() as holding:
            return [t for t in self.tickets()[0] if wanted(t) and self.take(t, holding)]

    def seats(self, wanted: Callable[[Ticket], object]) -> list[Ticket]:
        """The free tickets that this player may take back."""
        return self.free_tickets(lambda t: self.only_name in (None, t.name) and wanted(t))

    def unfinished_games(self) -> list[Ticket]:
        return self.seats(lambda ticket: ticket.unfinished)

    # Records

    def has_record(self, game: str, token: str) -> bool:
        return record_mark(game, token) in self._records

    def save_record(self, game: str, token: str, text: str) -> Record:
        record = read_record(content := text.encode())
        self._records[record_mark(game, token)] = content
        self._records = dict(list(self._records.items())[-_MOST_RECORDS:])
        return record

    def past_games(self) -> tuple[list[PastGame], list[TockError]]:
        """The latest first, and what is wrong with each record that had to be passed over."""
        readers = [partial(read_record, content) for content in reversed(self._records.values())]
        return [PastGame(read().heading, read) for read in readers], []

    # Grades: what is kept of each review

    def grades(self) -> dict[str, Grade]:
        """By `grade_key`."""
        return {}

    def keep_grade(self, game: Heading, grade: Grade) -> None:
        """They are for the statistics, which only a folder has."""


def record_mark(game: str, token: str) -> str:
    """Tells one player's copy of a game. Being a hash, it lets no server choose a path."""
    return hashlib.sha256(f"{game} {token}".encode()).hexdigest()[:10]
