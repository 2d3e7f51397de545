"""The cards in a hand, in as much room as there is."""

from collections.abc import Sequence

from tock_client.consoles.screen.drawing.canvas import Box, Canvas
from tock_client.play.scene import CardFace
from tock_client.words.cards import SUIT_SIGNS, rank_letter
from tock_protocol.cards import RANK_OF

# Corners, then the top and the side.
_PLAYABLE, _UNPLAYABLE, _CHOSEN, _CHOSEN_UNPLAYABLE = "╭╮╰╯─│", "╭╮╰╯╌┊", "╔╗╚╝═║", "╔╗╚╝╌┊"


def hand_height(count: int, width: int) -> int:
    if count * 5 <= width:
        return 3
    return 4 if count * 4 <= width else -(-count // (width // 5))


def draw_hand(canvas: Canvas, box: Box, cards: Sequence[CardFace]) -> None:
    framed = len(cards) * 4 <= box.width and hand_height(len(cards), box.width) <= box.height
    wide = len(cards) * 5 <= box.width
    for place, face in enumerate(cards):
        rank, suit = rank_letter(RANK_OF[face.card]), SUIT_SIGNS[face.card[-1]]
        if framed:
            rows = [f"{rank:<2}{suit}"] if wide else [f"{rank:<2}", f" {suit}"]
            spot = Box(box.x + place * (len(rows[0]) + 2), box.y, len(rows[0]) + 2, len(rows) + 2)
            _framed(canvas, spot, face, rows)
        else:
            row, column = divmod(place, box.width // 5)
            spot = Box(box.x + column * 5, box.y + row, 5, 1)
            _bare(canvas, spot, face, f"{rank:>2}{suit}")
        canvas.mark(spot, ("hand", place))


def _ink(face: CardFace) -> str:
    return (
        "faint" if not face.playable else "strong red-card" if face.card[-1] in "HD" else "strong"
    )


def _framed(canvas: Canvas, box: Box, face: CardFace, rows: list[str]) -> None:
    edges = [[_UNPLAYABLE, _PLAYABLE], [_CHOSEN_UNPLAYABLE, _CHOSEN]][face.chosen][face.playable]
    top_left, top_right, bottom_left, bottom_right, top, side = list(edges)
    style = "heading" if face.chosen else "card" if face.playable else "rim"
    edge = top * (box.width - 2)
    canvas.put(box.x, box.y, top_left + (f"{edge[:-1]}+" if face.new else edge) + top_right, style)
    for y, text in enumerate(rows, box.y + 1):
        x = canvas.put(box.x, y, side, style)
        canvas.put(canvas.put(x, y, text, _ink(face)), y, side, style)
    canvas.put(box.x, box.y + box.height - 1, bottom_left + edge + bottom_right, style)


def _bare(canvas: Canvas, box: Box, face: CardFace, text: str) -> None:
    left, right = "[]" if face.chosen else "  " if face.playable else "┊┊"
    shown = left + text + ("+" if face.new else right)
    canvas.put(box.x, box.y, shown, "chosen" if face.chosen else _ink(face))
