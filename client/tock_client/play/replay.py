"""Stepping through a finished game, as the engine has retold it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from tock_client.play import keys
from tock_client.play.journal import TURNS, Entry, Journal
from tock_client.play.keys import STEP, Binding, Control, bind
from tock_client.play.overview import scene_of
from tock_client.play.scene import Scene
from tock_client.play.views import view_of_game
from tock_client.words.events import logged, turn
from tock_client.words.language import _
from tock_client.words.lines import Line
from tock_client.words.narrator import Narrator, told_apart
from tock_protocol.errors import N_
from tock_protocol.messages import events
from tock_protocol.messages.moments import Moment
from tock_protocol.record.model import Record, RecordError

_SHOWN = (*TURNS, events.Dealt, events.Gave, events.Drew, events.Joined)
_LOGGED = 40

_BACK = Control(("left",), "←", N_("back"), button=True)
_ON = Control(("right", "enter"), "→", N_("next"), button=True)
_DEAL = Control(("up", "down"), "↑↓", N_("deal"), minor=True)
_ENDS = Control(("home", "end"), "", "", minor=True)
_RUN = Control((" ",), N_("Space"), N_("run"), button=True)
_CAPTURE = Control(("x",), "X", N_("capture"), button=True)
_SEAT = Control(("tab",), N_("Tab"), N_("seat"), minor=True)
_HANDS = Control(("o",), "O", N_("hands"), button=True)
REVIEW = Control(("r",), "R", N_("review"), button=True)


class Step(NamedTuple):
    """A moment, with what was on the table then."""

    moment: Moment
    position: str
    dealt: events.Dealt | None
    names: dict[str, str]

    @property
    def event(self) -> events.Event:
        return self.moment.event


def _steps(record: Record, moments: Iterable[Moment]) -> list[Step]:
    """The heading names those who held the seats at the end, so a handover is read backward."""
    moments, heading = list(moments), record.heading
    names = {seat: player.name for seat, player in heading.players.items()}
    for moment in reversed(moments):
        if isinstance(left := moment.event, events.Left) and left.seat:
            names[left.seat] = left.name
    steps, position, dealt = [], heading.opening, None
    for moment in moments:
        match event := moment.event:
            case events.Played():
                position = event.position
            case events.Dealt():
                dealt = event
            case events.Joined(seat, name):
                names = names | {seat: name}
        if isinstance(event, _SHOWN):
            steps.append(Step(moment, position, dealt, told_apart(names)))
    return steps


class Replay:
    def __init__(
        self, record: Record, moments: Iterable[Moment], *, spoken: bool, notation: bool = False
    ) -> None:
        self.record = record
        self.heading = heading = record.heading
        self.steps = _steps(record, moments)
        if not self.steps:
            raise RecordError("This record holds no move.")
        self.place = 0
        self.seat = heading.you or heading.resolved.seats[0]
        self.open_hands = heading.you is None
        self.running = False
        self._style = spoken, notation

    def narrator(self, place: int = -1) -> Narrator:
        return Narrator(self.heading.resolved, self.steps[place].names, None, *self._style)

    @property
    def at_end(self) -> bool:
        return self.place == len(self.steps) - 1

    def step(self, change: int) -> None:
        self.place = min(max(self.place + change, 0), len(self.steps) - 1)
        self.running &= not self.at_end

    def to_deal(self, direction: int) -> None:
        self._seek(direction, lambda event: isinstance(event, events.Dealt))

    def to_capture(self) -> None:
        self._seek(1, lambda e: isinstance(e, events.Played) and any(p.victims for p in e.parts))

    def _seek(self, direction: int, wanted: Callable[[events.Event], bool]) -> None:
        self.step(direction)
        while 0 < self.place < len(self.steps) - 1 and not wanted(self.steps[self.place].event):
            self.step(direction)

    def _next_seat(self, _key: str) -> None:
        seats = self.heading.resolved.seats
        self.seat = seats[(seats.index(self.seat) + 1) % len(seats)]

    def bindings(self) -> list[Binding]:
        run = _RUN.saying(N_("stop")) if self.running else _RUN
        return [
            bind(_BACK, lambda _key: self.step(-1)),
            bind(_ON, lambda _key: self.step(1)),
            bind(_DEAL, lambda key: self.to_deal(STEP[key])),
            bind(_ENDS, lambda key: self.step(len(self.steps) * (-1 if key == "home" else 1))),
            bind(run, lambda _key: setattr(self, "running", not (self.running or self.at_end))),
            bind(_CAPTURE, lambda _key: self.to_capture()),
            bind(_SEAT, self._next_seat),
            bind(_HANDS, lambda _key: setattr(self, "open_hands", not self.open_hands)),
            bind(REVIEW),
            bind(keys.BACK.saying(N_("leave"))),
        ]

    def scene(self) -> Scene:
        """The present moment, as the chosen seat saw it."""
        heading, (moment, position, dealt, _names) = self.heading, self.steps[self.place]
        narrator, hands, rules = self.narrator(self.place), moment.hands, heading.resolved
        hand = () if self.open_hands else hands[self.seat]
        view = replace(
            view_of_game(heading.rules, rules, heading.players, self.seat, position, hand),
            hand_sizes={seat: len(hand) for seat, hand in hands.items()},
            dealer=dealt.dealer if dealt else None,
            turn=getattr(moment.event, "seat", None),
            name=heading.table,
            deal=dealt.number if dealt else 0,
        )
        places = range(max(0, self.place - _LOGGED), self.place + 1)
        journal = Journal(Entry(self.steps[n].event, self.steps[n].names) for n in places)
        scene = scene_of(view, narrator, journal)
        scene.log, scene.live = list(map(self.told, places)), False
        if self.open_hands:
            scene.text = [self.hand(seat, self.place) for seat in rules.seats]
        else:
            scene.cards_title = narrator.name(self.seat)
        count = _("{number} of {count}", number=self.place + 1, count=len(self.steps))
        ending = narrator.result(heading.winners) if self.at_end else ""
        scene.state, scene.detail = scene.log[-1], Line(f"{count}   {ending}".strip(), "heading")
        scene.controls = [each.control for each in self.bindings() if each.control.label]
        return scene

    def hand(self, seat: str, place: int) -> Line:
        narrator = self.narrator(place)
        name, cards = narrator.name(seat), narrator.cards(self.steps[place].moment.hands[seat])
        text = f"{name} {_('holds {cards}', cards=cards) if narrator.spoken else cards}"
        return Line(text, lead=len(name), lead_style=f"side-{seat}", hang=2)

    def told(self, place: int) -> Line:
        moment, narrator = self.steps[place].moment, self.narrator(place)

        def card_if_seen(*seats: str) -> str:
            seen = self.open_hands or self.seat in seats
            return narrator.card(moment.card) if seen and moment.card else _("a card")

        match event := moment.event:
            case events.Drew(seat):
                line = turn(narrator, seat, _("draws {card}", card=card_if_seen(seat)))
            case events.Gave(seat, receiver):
                gift, name = card_if_seen(seat, receiver), narrator.name(receiver)
                gives = _("gives {card} to {player}", card=gift, player=name)
                line = turn(narrator, seat, gives, "bot" in moment.help)
            case _ if isinstance(event, TURNS):
                line = logged(narrator, replace(event, bot="bot" in moment.help)) or Line()
            case _:
                line = logged(narrator, event) or Line()
        notes = {"hint": _("after a hint"), "take-back": _("after a take-back")}
        helped = [note for kind, note in notes.items() if kind in moment.help]
        return line._replace(text=f"{line.text} ({', '.join(helped)})") if helped else line
