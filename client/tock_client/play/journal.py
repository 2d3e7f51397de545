"""What has happened in the game on a table, kept as events so that it can be told in any words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tock_protocol.messages import events

TURNS = (events.Played, events.Discarded, events.Folded)
LOGGED = (*TURNS, events.Dealt, events.Ended)  # what a server's log holds of the lines told


class Entry(NamedTuple):
    event: events.Event
    names: Mapping[str, str]  # of those who had the seats then


class Journal:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = list(entries)

    @property
    def turns(self) -> list[Entry]:
        return [entry for entry in self.entries if isinstance(entry.event, TURNS)]

    def take_back(self, turns: int) -> None:
        places = [n for n, entry in enumerate(self.entries) if isinstance(entry.event, TURNS)]
        for place in places[::-1][:turns]:
            del self.entries[place]

    def since_turn_of(self, seat: str | None) -> Sequence[Entry]:
        """A move that a bot made for the player is not one that they saw."""
        for place in reversed(range(len(self.entries))):
            event = self.entries[place].event
            if isinstance(event, TURNS) and event.seat == seat and not event.bot:
                return self.entries[place + 1 :]
        return self.entries if seat else ()
