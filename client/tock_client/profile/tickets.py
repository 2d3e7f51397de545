"""The way back to a seat."""

import secrets

import msgspec

from tock_client.profile.settings import FORMAT
from tock_protocol.network import Address
from tock_protocol.programs.bot_file import BotFile

PAGE_PORT = 18019


class OwnServer(msgspec.Struct, frozen=True):
    """How to start one's own server again."""

    folder: str
    announced: bool
    bot_delay: float
    bot: BotFile | None = None


class Ticket(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    id: str = msgspec.field(default_factory=lambda: secrets.token_hex(6))
    name: str
    server: str
    host: str
    port: int
    token: str | None = None
    own: OwnServer | None = None
    table: str | None = None
    table_name: str = ""
    state: str | None = None  # the table's, when last seen
    seated: bool = False
    level: str | None = None  # of the bots that take the free seats, if this player has chosen it
    page_port: int | None = None  # where a host serves the page for this table
    seen: tuple[str, int] | None = None  # a game, and how many of its turns the player saw

    @property
    def address(self) -> Address:
        return Address(self.host, self.port)

    @property
    def unfinished(self) -> bool:
        return self.state in ("lobby", "playing") and (self.seated or self.own is not None)
