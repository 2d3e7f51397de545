"""A profile that is kept in a folder, which several `tock` programs may share.

A running program holds its ticket's lock, so a second person on the account never takes it.
"""

import getpass
from contextlib import ExitStack, suppress
from functools import partial
from operator import itemgetter
from pathlib import Path

import msgspec

from tock_client.history.grades import Grade, grade_key
from tock_client.profile.files import (
    delete,
    hold,
    naming_failures,
    read_numbered,
    subfolder,
    write_whole,
)
from tock_client.profile.profile import PastGame, Profile, record_mark
from tock_client.profile.records import load_heading, load_record
from tock_client.profile.settings import FORMAT, Settings
from tock_client.profile.tickets import Ticket
from tock_protocol.errors import TockError
from tock_protocol.programs.flags import load_rules
from tock_protocol.record.model import Heading, Record
from tock_protocol.record.reading import read_record
from tock_protocol.rules.files import write_house_rules
from tock_protocol.rules.model import RuleSet
from tock_protocol.text import is_name

_SETTINGS = "settings.json"
_LAST_RULES = "last-played.toml"
_GRADES = "grades.json"


class _Grades(msgspec.Struct):
    games: dict[str, Grade]
    format: int = FORMAT


def load_settings(home: Path) -> Settings:
    try:
        return read_numbered(home / _SETTINGS, Settings)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()


class FolderProfile(Profile):
    home: Path

    def __init__(self, home: Path, settings: Settings, only_name: str | None = None) -> None:
        super().__init__(settings, only_name)
        self.home = home
        self._noted_rules: RuleSet | None = None
        self._written: dict[str, bytes] = {}

    @property
    def name(self) -> str:
        with suppress(OSError, KeyError):
            if not self.settings.name and is_name(account := getpass.getuser()):
                return account.capitalize()
        return super().name

    def remember(self, **changes: object) -> None:
        """Only what has changed is written over: another `tock` may be running."""
        super().remember(**changes)
        stored = load_settings(self.home)
        if (changed := msgspec.structs.replace(stored, **changes)) != stored:
            content = msgspec.json.format(msgspec.json.encode(changed))
            write_whole(subfolder(self.home) / _SETTINGS, content)

    def note_rules_played(self, rules: RuleSet) -> None:
        super().note_rules_played(rules)
        if rules != self._noted_rules:
            self._noted_rules = rules
            write_whole(subfolder(self.home) / _LAST_RULES, write_house_rules(rules).encode())

    def _rules_last_played(self) -> RuleSet | None:
        return load_rules(str(self.home / _LAST_RULES))

    # Seats: one small file for each

    def tickets(self) -> tuple[list[Ticket], list[TockError]]:
        found, damaged = [], []
        for path in subfolder(self.home, "seats").glob("*.json"):
            try:
                # Another `tock` may have just forgotten it.
                with naming_failures(path), suppress(FileNotFoundError):
                    found.append((path.stat().st_mtime, read_numbered(path, Ticket)))
            except TockError as error:
                damaged.append(error)
        return [ticket for _, ticket in sorted(found, key=itemgetter(0), reverse=True)], damaged

    def keep(self, ticket: Ticket) -> None:
        """Only if it has changed, since this is asked at every move."""
        if (content := msgspec.json.encode(ticket)) != self._written.get(ticket.id):
            write_whole(self._seat_file(ticket), content)
            self._written[ticket.id] = content

    def forget(self, ticket: Ticket) -> None:
        delete(self._seat_file(ticket))

    def take(self, ticket: Ticket, holding: ExitStack) -> bool:
        return hold(self._seat_file(ticket), holding)

    def _seat_file(self, ticket: Ticket) -> Path:
        return subfolder(self.home, "seats") / f"{ticket.id}.json"

    # Records

    def has_record(self, game: str, token: str) -> bool:
        return self._record_file(game, token) is not None

    def save_record(self, game: str, token: str, text: str) -> Record:
        record = read_record(content := text.encode())
        date, mark = record.heading.date.astimezone(), record_mark(game, token)
        new_file = subfolder(self.home, "records") / f"{date:%Y-%m-%d-%H%M%S}-{mark}.tock"
        write_whole(self._record_file(game, token) or new_file, content)
        return record

    def past_games(self) -> tuple[list[PastGame], list[TockError]]:
        games, damaged = [], []
        for path in sorted((self.home / "records").glob("*.tock"), reverse=True):
            try:
                games.append(PastGame(load_heading(path), partial(load_record, path)))
            except TockError as error:
                damaged.append(error)
        return sorted(games, key=lambda game: game.heading.date, reverse=True), damaged

    def _record_file(self, game: str, token: str) -> Path | None:
        return next((self.home / "records").glob(f"*-{record_mark(game, token)}.tock"), None)

    # Grades

    def grades(self) -> dict[str, Grade]:
        with naming_failures(self.home / _GRADES), suppress(FileNotFoundError):
            return read_numbered(self.home / _GRADES, _Grades).games
        return {}

    def keep_grade(self, game: Heading, grade: Grade) -> None:
        grades = _Grades(self.grades() | {grade_key(game): grade})
        write_whole(subfolder(self.home) / _GRADES, msgspec.json.encode(grades))
