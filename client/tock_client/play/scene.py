"""All that one picture of a table shows. A console only draws it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tock_client.history.story import Story
from tock_client.play.keys import Control, Target
from tock_client.words.lines import Line
from tock_protocol.messages.fields import MovePart
from tock_protocol.messages.update import View


class CardFace(NamedTuple):
    card: str
    does: str = ""  # in a few words
    playable: bool = True
    why_not: str = ""  # in a few words
    chosen: bool = False
    new: bool = False


class Offer(NamedTuple):
    """One answer to the question being asked, for a console that has buttons."""

    label: str
    target: Target
    chosen: bool
    harmful: bool
    pawn: tuple[str, str] | None = None  # the seat and square of the one that it picks


class Standing(NamedTuple):
    seats: tuple[str, ...]
    names: str
    home: int  # pawns
    share: float  # of the whole race, from 0 to 1
    wins: int | None  # games at this table, once it has finished one or plays a match
    leads: bool


class LaidCard(NamedTuple):
    seat: str
    card: str


@dataclass
class Marks:
    """What is drawn over the position. Squares are named as in the notation."""

    moving: set[str] = field(default_factory=set)
    path: set[str] = field(default_factory=set)
    landings: dict[str, str] = field(default_factory=dict)  # whose pawn lands there
    victims: set[str] = field(default_factory=set)
    trail: dict[str, str] = field(default_factory=dict)  # whose pawn has just passed
    fallen: dict[str, str] = field(default_factory=dict)  # whose pawn has just been taken there
    counts: dict[str, int] = field(default_factory=dict)
    noted: str | None = None  # what the text calls "the marked square", whatever else is on it
    walker: tuple[str, str, str] | None = None  # whose pawn, from where, and where it is now

    def preview(self, part: MovePart) -> None:
        self.moving.add(part.source)
        self.path.update(part.path)
        self.landings[part.target] = part.seat
        self.victims.update(victim.square for victim in part.victims)
        if part.other:
            self.landings[part.source] = part.other

    def leave_trail(self, part: MovePart) -> None:
        self.trail |= dict.fromkeys((part.source, *part.path, part.target), part.seat)
        self.fallen |= {victim.square: victim.seat for victim in part.victims}


@dataclass
class Scene:
    view: View
    names: Mapping[str, str]
    position: str
    title: str  # the table's name
    subtitle: Sequence[str] = ()  # "game 2 of 3", "deal 7"
    marks: Marks = field(default_factory=Marks)
    teams: Sequence[Standing] = ()
    last_card: LaidCard | None = None
    last_cards: Mapping[str, str] = field(default_factory=dict)  # by seat
    cards: Sequence[CardFace] = ()
    cards_title: str = ""

    log: Sequence[Line] = ()  # its last lines
    fresh: int = 0  # how many of those have come since the player's last turn
    news: Sequence[Line] = ()  # what has happened to the player since then
    # Each of these, when there is one, takes the place of the log.
    text: Sequence[Line] = ()
    story: Story | None = None
    result: str = ""  # who has won, once the game is over
    score: str = ""  # then, how the match stands

    call: str = ""  # "YOUR TURN", when the player has something to decide
    state: Line = field(default_factory=Line)  # the move being shown, or who is awaited
    ordinal: str = ""  # "1 of 2": which move that is, for a console that has no buttons
    detail: Line = field(default_factory=Line)  # what it would do, or why it cannot be done
    seconds_left: int | None = None  # on the clock of whoever is awaited
    choices: Sequence[Offer] = ()  # the moves of the card, or the pawns that share a count
    counts: Sequence[Offer] = ()  # the steps that the chosen pawn can take
    controls: Sequence[Control] = ()

    numbered: bool = False  # the text names squares, so they show their numbers
    dimmed: bool = False
    live: bool = True  # false in a replay, where the viewer need not be the reader

    def awaits(self, seat: str) -> bool:
        return self.view.state == "playing" and (seat == self.view.turn or seat in self.view.givers)

    def is_partner(self, seat: str) -> bool:
        """Of the viewer."""
        viewer = self.view.seat
        return viewer not in (None, seat) and viewer in self.view.resolved.team_of(seat)
