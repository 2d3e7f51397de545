"""Each player at their arm of the board: name, last card, camp, and whether they are there."""

from collections.abc import Sequence

from tock_client.consoles.screen.drawing.canvas import Box, Canvas
from tock_client.consoles.screen.drawing.geometry import Geometry
from tock_client.consoles.screen.drawing.hand import draw_card_sign
from tock_client.play.scene import Scene
from tock_client.words.board import card_count
from tock_client.words.cards import card_sign
from tock_client.words.language import _, in_context
from tock_client.words.lines import Line, shorten, width
from tock_client.words.seats import absence
from tock_protocol.board import PAWNS
from tock_protocol.messages.update import SeatInfo


def letter_of(scene: Scene, seat: str) -> str:
    """A partner's is a small one, so that it takes no colour to find one's own pawns."""
    return seat if scene.is_partner(seat) else seat.upper()


def pawn_sign(scene: Scene, seat: str) -> str:
    rules = scene.view.resolved
    left, right = "()" if seat in rules.team_of(scene.view.seat or rules.seats[0]) else "[]"
    return left + letter_of(scene, seat) + right


def draw_players(
    canvas: Canvas, scene: Scene, geometry: Geometry, place: Box, out: Sequence[str]
) -> None:
    """`out` has the seat of each pawn that is not in its camp."""
    on_rim = len(geometry.arms) > 4
    for seat in scene.view.seats:
        if (arm := geometry.arms.get(seat.seat)) is None:
            continue
        camp = [box.moved(place.x, place.y) for box in arm.camp]
        _camp(canvas, scene, seat.seat, camp, PAWNS - out.count(seat.seat))
        _name(canvas, scene, seat, arm.plate.moved(place.x, place.y), on_rim, bool(arm.status))
        if arm.status:
            _status(canvas, scene, seat, arm.status.moved(place.x, place.y), on_rim)


def _camp(canvas: Canvas, scene: Scene, seat: str, camp: Sequence[Box], waiting: int) -> None:
    marks = scene.marks
    starting = "camp" in marks.moving and seat in marks.landings.values()
    for place, box in enumerate(camp):
        sign = pawn_sign(scene, seat) if box.width > 1 else letter_of(scene, seat)
        # In a notch, a camp is too near the track to look like the pawns on it.
        resting = "pawn" if camp[0].y == camp[1].y else ""
        style = "pawn moving" if starting and place == waiting - 1 else resting
        text, style = (sign, style) if place < waiting else ("·", "")
        canvas.put(box.x, box.y, text.center(box.width), f"side-{seat} {style}")
        canvas.mark(box, ("square", "camp"))


def _name(
    canvas: Canvas, scene: Scene, seat: SeatInfo, box: Box, on_rim: bool, has_status: bool
) -> None:
    view, letter = scene.view, seat.seat
    card = scene.last_cards.get(letter, "")
    absent = "" if has_status else absence(seat, briefly=True)
    tail = absent or (card and card_sign(card))
    lead = ("►" if on_rim else "► ") if scene.awaits(letter) else ""
    room = box.width - width(lead) - (width(tail) + 1 if tail else 0) - 2 * on_rim
    name = scene.names.get(letter, "")
    yours = _("{player} (you)", player=name)
    own = letter == view.seat and scene.live and not on_rim and width(yours) <= room
    text = lead + (yours if own else shorten(name, room)) + " " * bool(tail)
    x = box.x
    if on_rim:
        x += (box.width - width(text + tail)) // 2
        canvas.put(x - 1, box.y, " " * (width(text + tail) + 2))
    x = canvas.put(x, box.y, text, f"strong side-{letter}")
    if absent:
        canvas.put(x, box.y, tail, "warning")
    elif card:
        draw_card_sign(canvas, x, box.y, card)


def _status(canvas: Canvas, scene: Scene, seat: SeatInfo, box: Box, on_rim: bool) -> None:
    view, letter = scene.view, seat.seat
    room = box.width - on_rim  # so that it touches no square's number
    partner = in_context("at most 7 letters", "partner") if on_rim else _("partner")
    notes = [
        _("you") if on_rim and scene.live and letter == view.seat else "",
        _("program") if seat.program else "",
        partner if scene.live and scene.is_partner(letter) else "",
        _("dealer") if letter == view.dealer else "",
        card_count(view.hand_sizes.get(letter, 0)),
    ]
    if said := absence(seat):
        said = said if width(said) <= room else shorten(absence(seat, briefly=True), room)
        line = Line(said, "warning")
    else:
        for note in filter(None, notes):
            longer = f"{said}, {note}" if said else note
            said = longer if width(longer) <= room else said
        line = Line(said, "faint")
    if on_rim:
        canvas.centred(box, line)
    else:
        canvas.line(box.x, box.y, line, box.width)
