"""A browser's profile. What must outlast the page's process is in the browser's cookie."""

import base64
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import msgspec

from tock_client.profile.profile import Profile
from tock_client.profile.settings import Settings
from tock_client.profile.tickets import Ticket
from tock_client.words.language import _, languages
from tock_protocol.network import Address
from tock_protocol.record.model import Record
from tock_protocol.text import is_name

# A cookie goes to every port of a machine, so one may have to serve for several servers.
_MOST_SERVERS = 4
_Key = Annotated[str, msgspec.Meta(pattern=r"^[!-~]{1,128}\Z")]


class Cookie(msgspec.Struct):
    """A guest can write anything here, so it names no address and no file."""

    id: _Key = msgspec.field(default_factory=secrets.token_urlsafe)
    settings: Settings = msgspec.field(default_factory=Settings)
    tokens: dict[_Key, _Key] = msgspec.field(default_factory=dict)  # by server

    @classmethod
    def read(cls, text: str | None) -> "Cookie":
        """One that cannot be read is a newcomer's."""
        with suppress(ValueError, msgspec.DecodeError, RecursionError):
            return msgspec.json.decode(base64.urlsafe_b64decode(f"{text}=="), type=cls)
        return cls()

    def written(self) -> str:
        return base64.urlsafe_b64encode(msgspec.json.encode(self)).decode().rstrip("=")


class BrowserProfile(Profile):
    def __init__(self, cookie: Cookie, language: str, server: Address) -> None:
        settings = cookie.settings
        if settings.language not in languages():
            settings.language = language
        if not is_name(settings.name or ""):
            settings.name = None
        super().__init__(settings)
        self.cookie = cookie
        self.changed: Callable[[], None] = lambda: None
        self.last_record = self.record_name = ""
        self._language = language
        for known, token in list(cookie.tokens.items())[-_MOST_SERVERS:]:
            super().keep(
                Ticket(
                    name=self.name, server=known, host=server.host, port=server.port, token=token
                )
            )

    @property
    def name(self) -> str:
        """Only the lessons can be reached without one."""
        return self.settings.name or _("Learner")

    def remember(self, **changes: object) -> None:
        super().remember(**changes)
        self.settings.language = self.settings.language or self._language
        self.changed()

    def keep(self, ticket: Ticket) -> None:
        super().keep(ticket)
        for old in self.tickets()[0][_MOST_SERVERS:]:
            self.forget(old)
        if ticket.token and self.cookie.tokens.get(ticket.server) != ticket.token:
            tokens = self.cookie.tokens | {ticket.server: ticket.token}
            self.cookie.tokens = dict(list(tokens.items())[-_MOST_SERVERS:])
            self.changed()

    def save_record(self, game: str, token: str, text: str) -> Record:
        record = super().save_record(game, token, text)
        self.last_record = text
        self.record_name = f"{record.heading.date.astimezone():%Y-%m-%d-%H%M%S}.tock"
        return record
