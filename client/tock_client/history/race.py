"""How far along the race pawns and teams are."""

from collections.abc import Sequence

from tock_protocol.board import COLOUR_OF
from tock_protocol.messages.fields import MovePart
from tock_protocol.rules.model import Rules


def share_of_race(rules: Rules, team: Sequence[str], position: str) -> float:
    board, colours = rules.board, [COLOUR_OF[seat] for seat in team]
    pawns = board.pawns(rules.parse_position(position))
    whole = sum(board.headway[colour][cell] for colour in colours for cell in board.home[colour])
    return sum(board.headway[colour][cell] for cell, colour in pawns if colour in colours) / whole


def pawns_home(rules: Rules, team: Sequence[str], position: str) -> int:
    pawns, full = rules.parse_position(position), rules.board.full_home
    return sum((pawns & full[COLOUR_OF[seat]]).bit_count() for seat in team)


def headway(rules: Rules, seat: str | None, square: str, position: str = "") -> int:
    """The squares that a pawn of that side has come. The centre counts as none.

    Where the start is the entrance too, only its `position` tells a fresh pawn from one come back.
    """
    square = f"{square}*" if f"{square}*" in position else square
    by_cell = rules.board.headway.get(COLOUR_OF.get(seat or "", 0))
    return by_cell[rules.board.cells.get(square, 0)] if by_cell else 0


def passes_home(rules: Rules, before: str, part: MovePart) -> bool:
    """Whether a pawn goes on along the track from its entrance, with a whole lap to go."""
    come = headway(rules, part.seat, part.source, before)
    return part.kind in ("forward", "push") and headway(rules, part.seat, part.target) < come


def harms(rules: Rules, seat: str | None, before: str, part: MovePart) -> bool:
    """Whether it sends a pawn of that seat's team back to camp, or past its home."""
    team = rules.team_of(seat or "")
    taken = any(victim.seat in team for victim in part.victims)
    return taken or (part.seat in team and passes_home(rules, before, part))
