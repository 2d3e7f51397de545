"""The board: squares, pawns, the move being shown, and each side's name and camp."""

from functools import lru_cache

from tock_client.consoles.screen.drawing.canvas import Box, Canvas
from tock_client.consoles.screen.drawing.geometry import Scale, shape_of
from tock_client.play.scene import Scene
from tock_client.words.board import card_count
from tock_client.words.language import _, in_context
from tock_client.words.lines import Line, shorten, width
from tock_protocol.board import PAWNS, SEAT_OF
from tock_protocol.messages.update import SeatInfo


@lru_cache(maxsize=2)
def bare_board(sides: int, seat: str, scale: Scale, place: Box, columns: int, rows: int) -> Canvas:
    """The ground, the track and the rim, which no key changes."""
    canvas, shape = Canvas(columns, rows), shape_of(sides, seat, scale)
    for ground, boxes in (("board", shape.ground), ("track", shape.band)):
        for box in boxes:
            canvas.paint(box.moved(place.x, place.y), ground)
    for (x, y), character in shape.rim.items():
        canvas.put(place.x + x, place.y + y, character, "rim")
    return canvas


class BoardPainter:
    def __init__(self, canvas: Canvas, scene: Scene, x: int, y: int, scale: Scale) -> None:
        self._canvas, self._scene, self._x, self._y = canvas, scene, x, y
        self._view = view = scene.view
        self._rules = rules = view.resolved
        self._shape = shape_of(rules.sides, view.seat or rules.seats[0], scale)
        self._team = rules.team_of(view.seat or rules.seats[0])
        board = rules.board
        cells = board.pawns(rules.parse_position(scene.position))
        self._pawns = {board.squares[cell]: SEAT_OF[colour] for cell, colour in cells}
        self._under_pieu = {
            board.squares[cell] for cell, _colour in cells if "*" in board.names[cell]
        }
        if scene.marks.walker:
            seat, source, square = scene.marks.walker
            self._pawns.pop(source, None)
            self._pawns[square] = seat
        self._out = [SEAT_OF[colour] for _cell, colour in cells]

    def paint(self) -> None:
        """On a canvas that is a copy of the `bare_board`."""
        shape = self._shape
        for square, box in shape.squares.items():
            self._square(square, self._placed(box))
        for seat in self._view.seats:
            if arm := shape.arms.get(seat.seat):
                if arm.status:
                    self._on_rim(seat, self._placed(arm.plate), self._placed(arm.status))
                else:
                    self._beside(seat, self._placed(arm.plate))

    def _placed(self, box: Box) -> Box:
        return box.moved(self._x, self._y)

    def _square(self, square: str, box: Box) -> None:
        text, style = self._marked(square) or self._bare(square)
        if text.strip():
            padded = text.center(box.width) if box.width != 4 else f"{text} "
            for y in range(box.y, box.y + box.height):
                self._canvas.put(box.x, y, padded if y == box.y else " " * box.width, style)
            self._canvas.mark(box, ("square", square))

    def _marked(self, square: str) -> tuple[str, str] | None:
        marks, seat = self._scene.marks, self._pawns.get(square)
        if fallen := (
            seat if square in marks.victims else None if seat else marks.fallen.get(square)
        ):
            return f"×{fallen.upper()}×", "victim"
        if landing := marks.landings.get(square):
            return f">{landing.upper()}<", f"side-{landing} landing"
        if seat:
            moving = " moving" if square in marks.moving or square in marks.trail else ""
            pawn = self._pawn(seat, under_pieu=square in self._under_pieu)
            return pawn, f"side-{seat} pawn{moving}"
        if square in marks.counts:
            return f"{marks.counts[square]:>2} ", "count"
        if square in marks.path:
            return " • ", "path"
        if square in marks.trail:
            return " · ", f"strong side-{marks.trail[square]}"
        return None

    def _bare(self, square: str) -> tuple[str, str]:
        side, number = square[0], square[1:]
        if square == "centre":
            used = any("centre" in effects for effects in self._rules.cards.values())
            return (" ◇ " if used else ""), "faint"
        in_use = side in self._rules.seats
        if number.startswith("h"):
            return (" ○ " if in_use else ""), f"side-{side}"
        if self._scene.marks.counts:
            return " · ", "faint"
        style = f"side-{side}" if in_use and number in ("16", "18") else ""
        return f"{square if number in ('1', '7') else number:>2} ", style

    def _pawn(self, seat: str, *, under_pieu: bool = False) -> str:
        left, right = "**" if under_pieu else "()" if seat in self._team else "[]"
        return f"{left}{seat.upper()}{right}"

    def _name(self, seat: str, columns: int, *, full: bool) -> str:
        view = self._view
        lead = ("► " if full else "►") if seat == view.turn or seat in view.givers else ""
        name = self._scene.names.get(seat, "")
        if full and seat == view.seat and self._scene.live:
            yours = _("{player} (you)", player="")
            return lead + shorten(name, columns - width(lead + yours)) + yours
        return lead + shorten(name, columns - len(lead))

    def _camp(self, seat: str, x: int, y: int, pawn: str, gap: str) -> None:
        waiting, marks = PAWNS - self._out.count(seat), self._scene.marks
        starting = "camp" in marks.moving and seat in marks.landings.values()
        self._canvas.mark(Box(x, y, PAWNS * len(pawn), 1), ("square", "camp"))
        for place in range(PAWNS):
            style = "pawn moving" if starting and place == waiting - 1 else "pawn"
            text, style = (pawn, style) if place < waiting else (gap, "")
            x = self._canvas.put(x, y, text, f"side-{seat} {style}")

    def _beside(self, seat: SeatInfo, box: Box) -> None:
        canvas, view, letter = self._canvas, self._view, seat.seat
        canvas.put(box.x, box.y, self._name(letter, box.width, full=True), f"strong side-{letter}")
        self._camp(letter, box.x, box.y + 1, self._pawn(letter), " · ")
        cards = card_count(view.hand_sizes.get(letter, 0))
        notes = [Line(f"{cards}, {_('dealer')}" if letter == view.dealer else cards, "faint")]
        if seat.away:
            notes.append(Line(_("away, a bot plays") if seat.bot else _("away"), "warning"))
        elif self._is_partner(letter):
            notes.append(Line(_("your partner"), "faint"))
        for y, note in enumerate(notes, box.y + 2):
            canvas.line(box.x, y, note, box.width)

    def _on_rim(self, seat: SeatInfo, rim: Box, status: Box) -> None:
        letter = seat.seat
        name = f" {self._name(letter, rim.width - PAWNS - 3, full=False)} "
        on_top = rim.y < status.y
        name_x = rim.x if on_top else rim.x + rim.width - width(name)
        self._canvas.put(name_x, rim.y, name, f"strong side-{letter}")
        camp_x = rim.x + rim.width - PAWNS - 1 if on_top else rim.x + 1
        self._camp(letter, camp_x, rim.y, letter.upper(), "·")
        word = shorten(self._status(seat), status.width)
        indent = (status.width - width(word)) // 2
        self._canvas.put(status.x + indent, status.y, word, "warning" if seat.away else "faint")

    def _status(self, seat: SeatInfo) -> str:
        view, cards = self._view, self._view.hand_sizes.get(seat.seat, 0)
        if seat.away:
            return _("away")
        if seat.seat == view.seat and self._scene.live:
            return _("you")
        if self._is_partner(seat.seat):
            return in_context("at most 9 letters", "partner")
        if seat.seat == view.dealer:
            return _("dealer")
        return card_count(cards)

    def _is_partner(self, seat: str) -> bool:
        return self._scene.live and self._view.seat not in (None, seat) and seat in self._team
