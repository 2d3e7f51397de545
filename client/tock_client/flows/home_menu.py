"""The menu of the home screen. It needs no loop, so it can be drawn while the rest loads."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from tock_client.flows.menus import Item, Menu
from tock_client.profile.profile import Profile
from tock_client.words.language import _, listed
from tock_client.words.lines import Line, heading
from tock_protocol.network import Address

T = TypeVar("T")


class Club(NamedTuple):
    """A server on which anyone can open a table."""

    address: Address
    features: tuple[str, ...]


class HomeMenu:
    def __init__(self, profile: Profile, *, spoken: bool) -> None:
        self._settings = profile.settings
        self._spoken = spoken
        self._tickets = profile.unfinished_games()

    def build(
        self, tables: Sequence[Item[T] | Line] | None = None, warning: str = ""
    ) -> Menu[T | str]:
        """`tables` is None until the first search of the network has ended."""
        # A menu that is read aloud is read again at each change, so it skips "Looking".
        none = _("Looking...") if tables is None and not self._spoken else _("None yet.")
        found: list[Item[T] | Line] = [heading(_("Tables on this network"))]
        found += tables or [Line(f"   {none}", "faint")]
        # Numbers that are typed must not shift when a table appears.
        items = [*self._items(), *found] if self._spoken else [*found, Line(), *self._items()]
        return Menu("Tock", items, self._welcome(warning), usual=self._usual(tables or ()))

    def _usual(self, tables: Sequence[Item[T] | Line]) -> T | str:
        if self._tickets:
            return "resume"
        if self._settings.has_played:
            return "play"
        # Whoever runs Tock for the first time beside an open table has been asked to join it.
        ways_in = (way.value for way in tables if isinstance(way, Item))
        return next((way for way in ways_in if not isinstance(way, Club)), "learn")

    def _items(self) -> list[Item[str]]:
        resume = Item(_("Resume a game"), "resume", listed(t.table_name for t in self._tickets))
        return [
            Item(_("Play against bots"), "play", _("On this machine alone.")),
            Item(_("Host a table"), "host", _("The others on this network can then join it.")),
            *([resume] if self._tickets else []),
            Item(
                _("Join by address"),
                "address",
                _("When a table does not show here. The host's lobby gives its address."),
            ),
            Item(
                _("Learn to play"),
                "learn",
                _("Short lessons on the real board. It takes about ten minutes."),
            ),
            Item(_("Rules"), "rules"),
            Item(_("Past games"), "past", _("Replay one, move by move.")),
            Item(_("Statistics"), "stats"),
            Item(_("Settings"), "settings", _("Name, language, colours, sound.")),
            Item(_("Quit"), "quit"),
        ]

    def _welcome(self, warning: str) -> list[Line]:
        settings = self._settings
        lines = [
            heading(_("Hello, {player}!", player=settings.name) if settings.name else _("Hello!")),
            Line(),
            Line(
                _(
                    "Tock is a race of pawns, played with cards. Bring your four pawns round the "
                    "board and home, and send the others' back to their camp on the way."
                )
            ),
        ]
        if not settings.has_played:
            lines += [Line(), Line(_("New to Tock? Choose 'Learn to play'."), "strong")]
        return [*lines, Line(), Line(warning, "warning")] if warning else lines
