"""The aid that counts the squares from a pawn."""

from tock_client.play.overview import resting_scene
from tock_client.play.scene import Scene
from tock_client.play.table import Table
from tock_client.words.board import steps_to_entrance
from tock_client.words.language import _
from tock_client.words.lines import Line
from tock_protocol.board import COLOUR_OF, SEAT_OF
from tock_protocol.messages.update import View

_COUNTS = range(-4, 14)


def countable_pawns(view: View) -> list[int]:
    """The cells of the pawns on the track, one's own first."""
    board = view.resolved.board
    pawns = board.pawns(view.resolved.parse_position(view.position)) if view.position else []
    own = COLOUR_OF.get(view.seat or "")
    return [
        cell
        for cell, _colour in sorted(pawns, key=lambda pawn: (pawn[1] != own, pawn))
        if cell in board.place
    ]


def counting_scene(table: Table, cell: int) -> Scene:
    scene, board = resting_scene(table), table.view.resolved.board
    position = table.view.resolved.parse_position(scene.position)
    colour = board.colour_at(position, cell)
    place, length = board.place[cell], len(board.track)
    counts = {board.track[(place + count) % length]: count for count in _COUNTS}
    to_entrance = steps_to_entrance(board, colour, cell)
    counts |= {
        home: n for n, home in enumerate(board.home[colour], to_entrance + 1) if n in _COUNTS
    }
    scene.marks.trail, scene.marks.fallen = {}, {}
    scene.marks.counts = {board.squares[there]: count for there, count in counts.items()}
    scene.marks.moving.add(board.squares[cell])
    pawn = table.narrator.pawn(scene.position, SEAT_OF[colour], board.squares[cell])
    scene.state = Line(_("Counting from {pawn}.", pawn=pawn), "strong")
    owners = dict(board.pawns(position))
    if near := sorted(count for there, count in counts.items() if count and there in owners):
        scene.detail = Line(_("Pawns at: {counts}", counts=", ".join(map(str, near))))
    return scene
