"""Cards: those of a hand, in as much room as there is, and those that have been laid down."""

from collections.abc import Sequence

from tock_client.consoles.screen.drawing.canvas import Box, Canvas
from tock_client.play.scene import CardFace
from tock_client.words.cards import SUIT_SIGNS, card_sign, card_tersely, rank_letter
from tock_client.words.lines import Line, width, wrap
from tock_protocol.cards import RANK_OF
from tock_protocol.rules.model import Rules

# Corners, then the top and the side.
_PLAYABLE, _UNPLAYABLE, _CHOSEN, _CHOSEN_UNPLAYABLE = "╭╮╰╯─│", "╭╮╰╯╌┊", "╔╗╚╝═║", "╔╗╚╝╌┊"
# By the rows that a card has.
_WIDEST = {3: 5, 4: 10, 5: 12, 6: 12, 7: 12}
_NARROWEST = 5
_NARROWEST_WORDED = 7


def hand_width(count: int, box: Box) -> int:
    return min(box.width, count * _card_width(count, box))


def _card_width(count: int, box: Box) -> int:
    return max(_NARROWEST, min(box.width // max(1, count), _WIDEST.get(box.height, _NARROWEST)))


def draw_hand(canvas: Canvas, box: Box, cards: Sequence[CardFace], rules: Rules) -> None:
    columns = _card_width(len(cards), box)
    rows = box.height if columns >= _NARROWEST_WORDED else min(box.height, 4)
    framed, across = len(cards) * columns <= box.width and box.height >= 3, box.width // columns
    for place, face in enumerate(cards):
        if framed:
            spot = Box(box.x + place * columns, box.bottom - rows, columns, rows)
            _card(canvas, spot, face, card_tersely(rules, face.card))
        else:
            spot = Box(box.x + place % across * columns, box.y + place // across, columns, 1)
            _bare(canvas, spot, face)
        canvas.mark(spot, ("hand", place))


def draw_laid_card(canvas: Canvas, room: Box, card: str, style: str) -> None:
    """At the centre of the room, framed in its player's colour if there is height for that."""
    sign = card_sign(card)
    rows, columns = (5, 7) if room.height >= 5 else (3, 5) if room.height >= 3 else (1, 5)
    box = Box(
        room.x + (room.width - columns) // 2, room.y + (room.height - rows) // 2, columns, rows
    )
    if rows > 1:
        _frame(canvas, box, _PLAYABLE, style)
        _face(canvas, box.inside(), CardFace(card), "")
    else:
        canvas.put(box.x, box.y, f"{sign[:-1]:<2}{sign[-1]}".center(columns), f"card {_suit(card)}")


def draw_card_sign(canvas: Canvas, x: int, y: int, card: str) -> None:
    canvas.put(x, y, card_sign(card), f"card {_suit(card)}")


def _suit(card: str) -> str:
    return "red-suit" if card[-1] in "HD" else "black-suit"


def _card(canvas: Canvas, box: Box, face: CardFace, words: str) -> None:
    edges = [[_UNPLAYABLE, _PLAYABLE], [_CHOSEN_UNPLAYABLE, _CHOSEN]][face.chosen][face.playable]
    _frame(canvas, box, edges, "heading" if face.chosen else "rim")
    if face.new:
        canvas.put(box.right - 2, box.y, "+", "heading")
    _face(canvas, box.inside(), face, words if box.width >= _NARROWEST_WORDED else "")


def _frame(canvas: Canvas, box: Box, edges: str, style: str) -> None:
    top_left, top_right, bottom_left, bottom_right, top, side = list(edges)
    canvas.put(box.x, box.y, top_left + top * (box.width - 2) + top_right, style)
    for y in range(box.y + 1, box.bottom - 1):
        canvas.put(box.x, y, side + " " * (box.width - 2) + side, style)
    canvas.put(box.x, box.bottom - 1, bottom_left + top * (box.width - 2) + bottom_right, style)


def _face(canvas: Canvas, box: Box, face: CardFace, words: str) -> None:
    """The rank, the suit beside or under it, and last as many of the words as fit."""
    canvas.paint(box, ("chosen-card" if face.chosen else "card") if face.playable else "dead-card")
    rank, suit = rank_letter(RANK_OF[face.card]), SUIT_SIGNS[face.card[-1]]
    ink, margin = _suit(face.card) if face.playable else "", int(box.width > 7)
    tall = box.height > 2 or (box.height == 2 and not words)
    canvas.put(box.x + margin, box.y, rank if tall else f"{rank:<2}{suit}", ink)
    if tall:
        canvas.centred(box.below(1 + (box.height > 4)), Line(suit, ink))
    while words and len(rows := wrap(Line(words), box.width)) > max(
        1, box.height - 2 - (box.height > 4)
    ):
        words = words.rpartition(" ")[0]
    if words and box.height > 1 and width(max(words.split(), key=width)) <= box.width:
        for y, row in enumerate(rows, box.bottom - len(rows)):
            canvas.centred(box._replace(y=y), row)


def _bare(canvas: Canvas, box: Box, face: CardFace) -> None:
    left, right = "[]" if face.chosen else "  " if face.playable else "┊┊"
    canvas.put(box.x, box.y, f"{left}   {'+' if face.new else right}", "heading" * face.chosen)
    _face(canvas, Box(box.x + 1, box.y, 3, 1), face, "")
