"""How a window is shared out at a table: first to the board and the hand, and then to the log."""

from functools import lru_cache
from typing import NamedTuple

from tock_client.consoles.screen.drawing.canvas import Box
from tock_client.consoles.screen.drawing.geometry import Geometry, Scale, geometry_of
from tock_client.consoles.screen.drawing.hand import hand_width
from tock_protocol.board import Shape

# The largest first. A character is twice as high as it is wide, so the first ones are square.
SCALES = (
    Scale(6, 3, (3, 3, 3, 3)),
    Scale(5, 2, (2, 2, 2, 2)),
    Scale(4, 2, (2, 2, 2, 2)),
    Scale(4, 2, (2, 1, 1, 2)),
    Scale(5, 1, (2, 2, 2, 2)),
    Scale(4, 1, (2, 2, 2, 2)),
    Scale(4, 1, (1, 1, 1, 1)),
    Scale(3, 1, (1, 1, 1, 1)),
)
# What the panel and the hand must be left, by the columns from one square to the next.
_NARROWEST_PANEL = {3: 20, 4: 20, 5: 34, 6: 34}
_LOWEST_HAND = {3: 3, 4: 5, 5: 6, 6: 6}
_WIDEST_PANEL, _TALLEST_HAND = 48, 7
_NARROWEST_HAND = 40
_NOWHERE = Box(0, 0, 0, 0)


class Layout(NamedTuple):
    scale: Scale
    board: Box
    standings: Box
    title: Box
    account: Box  # of what has happened. Under the board, the hand takes its share of it
    hand: Box
    steps: Box = _NOWHERE  # to home

    @property
    def in_rows(self) -> bool:
        return self.account.y >= self.board.bottom

    def with_cards(self, count: int) -> "Layout":
        """The hand takes only what they need."""
        hand, account = self.hand, self.account
        if self.in_rows:
            columns = hand_width(count, hand._replace(width=hand.width // 2))
            account = account.after(columns + 1)
        else:
            columns = hand_width(count, hand)
            hand = hand.moved((hand.width - columns) // 2 if hand.x == self.board.x else 0, 0)
        return self._replace(hand=hand._replace(width=columns), account=account)

    def without_standings(self) -> "Layout":
        """Their room goes to the account, for a long text."""
        board, title, account, hand = self.board, self.title, self.account, self.hand
        if self.in_rows:
            board, title, hand = (box.moved(0, -self.board.y) for box in (board, title, hand))
            account = account.below(-self.board.y)
        else:
            account = account.joined(self.steps) if self.steps.x == account.x else account
            account, title = account.below(-account.y), _NOWHERE if title.x == account.x else title
        return Layout(self.scale, board, _NOWHERE, title, account, hand)

    def without_hand(self) -> "Layout":
        account, hand = self.account, self.hand
        if self.in_rows:
            return self._replace(account=account.joined(hand), hand=_NOWHERE)
        if hand.y >= account.bottom:
            return self._replace(account=account.above(-hand.height), hand=_NOWHERE)
        return self


@lru_cache(maxsize=16)
def lay_out(shape: Shape, teams: int, width: int, height: int) -> Layout:
    for scale in SCALES:
        board = geometry_of(shape, "a", scale)
        beside = width - board.width - 1 >= _NARROWEST_PANEL[scale.across]
        stacks = height - board.height - 1 >= _LOWEST_HAND[scale.across]
        if beside and stacks:
            return _stacked(scale, board, width, height)
        if beside and board.height <= height:
            layout = _side_by_side(scale, board, teams, width, height)
            if layout.hand.width >= _NARROWEST_HAND and layout.hand.height > 3:
                return layout
        if stacks and board.width <= width and shape.sides == 8:
            break
    return _in_rows(scale, board, width, height)


def _columns(board: Geometry, width: int, y: int) -> tuple[Box, Box]:
    """The board and a panel as high, centred together."""
    spare = width - board.width
    gap = 1 if spare < 30 else 2
    columns = min(spare - 1 if gap == 1 else spare - 2 * gap, _WIDEST_PANEL)
    place = Box((spare - gap - columns + 1) // 2, y, board.width, board.height)
    return place, Box(place.right + gap, y, columns, board.height)


def _stacked(scale: Scale, board: Geometry, width: int, height: int) -> Layout:
    """The standings above the board, and the hand under it."""
    spare = height - board.height - 1
    hand_rows = min(spare - (spare > 6), _TALLEST_HAND)
    place, panel = _columns(board, width, 1 + (spare - hand_rows + 1) // 2)
    standings = Box(place.x + 1, 0, panel.right - place.x - 1, max(1, place.y - 1))
    hand = Box(place.x, height - hand_rows, place.width, hand_rows)
    panel = panel._replace(height=height - panel.y)
    title, account = panel._replace(height=1), panel.below(1 + (panel.height > 20))
    steps = account.below(account.height - 2)
    return Layout(scale, place, standings, title, account.above(3), hand, steps)


def _side_by_side(scale: Scale, board: Geometry, teams: int, width: int, height: int) -> Layout:
    """The standings above the panel, and the hand under it. Both fill a cross's corners."""
    place, panel = _columns(board, width, (height - board.height) // 2)
    column = panel = panel._replace(y=0, height=height)
    top, bottom = teams + 3, height - _TALLEST_HAND + 1
    title, steps, standings = panel._replace(height=1), _NOWHERE, panel.below(2)
    if len(board.arms) == 4:
        own, left, _far, right = (arm.plate.moved(place.x, place.y) for arm in board.arms.values())
        standings = column = panel.after(right.x - panel.x)
        top, bottom = left.y, max(right.y + 3, height - _TALLEST_HAND)
        title, steps = (
            left._replace(y=0, height=top),
            own._replace(y=bottom, height=height - bottom),
        )
        if top > teams + 2:
            standings, title, top = standings.below(1), title.below(1), teams + 2
    standings = standings._replace(height=top - standings.y)
    account = panel._replace(y=top, height=bottom - top)
    return Layout(scale, place, standings, title, account, column.below(bottom), steps)


def _in_rows(scale: Scale, board: Geometry, width: int, height: int) -> Layout:
    """For the widest board: the hand and the account share the rows under it."""
    gap = int(height - board.height > 8)
    place = Box((width - board.width) // 2, 1 + gap, board.width, board.height)
    under = Box(place.x, place.bottom + gap, width - 2 * place.x, height - place.bottom - gap)
    middle = board.middle.moved(place.x, place.y)
    title = Box(middle.x + 1, middle.y + middle.height // 2, middle.width // 2 - 9, 1)
    hand = under._replace(height=min(under.height, _TALLEST_HAND))
    return Layout(scale, place, Box(1, 0, width - 1, 1), title, under, hand)
