"""All that one picture of a table shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tock_client.history.story import Story
from tock_client.words.lines import Line
from tock_protocol.messages.fields import MovePart
from tock_protocol.messages.update import View


class CardFace(NamedTuple):
    card: str
    playable: bool = True
    chosen: bool = False
    new: bool = False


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


@dataclass
class Scene:
    view: View
    names: Mapping[str, str]
    position: str
    title: str
    marks: Marks = field(default_factory=Marks)
    cards: Sequence[CardFace] = ()
    cards_title: str = ""
    log: Sequence[Line] = ()
    # Each of these, when there is one, takes the place of the log.
    text: Sequence[Line] = ()
    story: Story | None = None
    footer: Sequence[Line] = ()
    dimmed: bool = False
    live: bool = True  # false in a replay, where the viewer need not be the reader
