"""The wooden board of a scene, in SVG."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from tock_client.consoles.page.drawing.geometry import Geometry, geometry_of
from tock_client.consoles.page.drawing.players import Nameplate, sign_of
from tock_client.consoles.page.drawing.templates import line_through, render_part
from tock_client.play.scene import Scene
from tock_client.words.cards import kinds_of_effect
from tock_client.words.language import _
from tock_client.words.lines import shorten, width
from tock_protocol.board import COLOUR_OF, PAWNS, Board

_PANEL_WIDTH = 88  # of the 100 that a panel is drawn in
_LETTER_WIDTH = 0.6  # of its height, in a wide font


class Pawn(NamedTuple):
    id: str
    seat: str
    square: str
    at: complex
    scale: float = 1.0
    protected: bool = False


class Fitted(NamedTuple):
    text: str
    size: float


class Panel(NamedTuple):
    at: complex
    awaited: bool
    name: Fitted
    note: Fitted
    role: Fitted


def geometry_for(scene: Scene) -> Geometry:
    return geometry_of(scene.view.resolved.board, scene.view.seat or "a")


def pawns_of(scene: Scene, position: str) -> list[Pawn]:
    rules, geometry = scene.view.resolved, geometry_for(scene)
    board, parsed, pawns = rules.board, rules.parse_position(position), []
    for seat in rules.seats:
        cells = board.cells_of(parsed, COLOUR_OF[seat])
        for place, at in enumerate(geometry.arms[seat].camp[: PAWNS - len(cells)]):
            pawns.append(Pawn(f"{seat}-camp{place}", seat, "camp", at, geometry.camp_scale))
        for cell in cells:
            square, fresh = board.squares[cell], cell == board.pieu[COLOUR_OF[seat]]
            pawns.append(
                Pawn(f"{seat}-{square}", seat, square, geometry.points[square], 1.0, fresh)
            )
    return pawns


def draw_board(scene: Scene, players: Sequence[Nameplate], *, numbered: bool) -> Markup:
    rules, marks, geometry = scene.view.resolved, scene.marks, geometry_for(scene)
    points, pawns = geometry.points, pawns_of(scene, scene.position)
    has_centre = "centre" in kinds_of_effect(rules)
    star, aside = rules.sides > 4, geometry.reach / 60  # how far a badge stands from its pawn
    rings, badges, targets = _choices(scene, pawns)
    numbers = {square: _number(square) for square in points} if numbered else {}
    badges += [
        (pawn.at, marks.counts[pawn.square]) for pawn in pawns if marks.counts.get(pawn.square)
    ]
    return render_part(
        "board.html",
        label=_("The board"),
        reach=geometry.reach,
        wood=_wood(rules.board, scene.view.seat or "a", rules.seats, has_centre),
        awaited=[geometry.arms[player.seat] for player in players if player.awaited and star],
        trails={
            seat: _through(geometry, [square for square, its in marks.trail.items() if its == seat])
            for seat in sorted(set(marks.trail.values()))
            if not marks.path
        },
        way=_through(geometry, marks.path | marks.moving) if marks.path else "",
        panels=[_panel(geometry, player) for player in players if not star],
        panel_size=geometry.panel_size,
        sockets=[(at, seat) for seat in rules.seats for at in geometry.arms[seat].camp],
        laid=scene.last_card and sign_of(scene.last_card.card),
        # It leaves the centre's hole free, where the rules have one.
        laid_at=(2.2j if star else 1.25 + 0j) * has_centre,
        laid_scale=(0.11 if star else 0.06) if has_centre else 0.16 if star else 0.105,
        numbers=[(points[square], n) for square, n in (marks.counts or numbers).items() if n],
        pawns=pawns,
        initials={player.seat: player.initial for player in players},
        fallen=[(points[square] + 0.5 - 0.5j, seat) for square, seat in marks.fallen.items()],
        landings=[(points[s], seat) for s, seat in marks.landings.items() if s in points],
        victims=[points[square] for square in sorted(marks.victims)],
        noted=points.get(marks.noted or ""),
        rings=rings,
        badges=[(_beside(at, aside), number) for at, number in badges],
        badge_scale=geometry.reach / 95,
        targets=targets,
    )


@lru_cache(maxsize=64)
def _wood(board: Board, nearest: str, seats: tuple[str, ...], has_centre: bool) -> Markup:
    geometry = geometry_of(board, nearest)
    return render_part(
        "wood.html",
        outline=[point for arm in geometry.arms.values() for point in arm.outline[:-1]],
        holes=[at for square, at in geometry.points.items() if has_centre or square != "centre"],
        arms=[geometry.arms[seat] for seat in seats],
    )


def _choices(
    scene: Scene, pawns: Sequence[Pawn]
) -> tuple[dict[complex, bool], list[tuple[complex, int]], dict[complex, str]]:
    """The rings, and whether each is of the pawn that moves; the badges; what a tap means."""
    moving = [p.at for p in pawns if p.square in scene.marks.moving and p.square != "camp"]
    rings, badges, targets = dict.fromkeys(moving, True), [], {}
    if scene.live and (scene.marks.counts or not scene.call):
        targets = {p.at: f"pawn {p.square}" for p in pawns if p.square != "camp"}
    # Of the pawns in a camp, the last is the one that starts.
    for pawn in {(pawn.seat, pawn.square): pawn for pawn in pawns}.values():
        rows = [n for n, row in enumerate(scene.choices) if row.pawn == (pawn.seat, pawn.square)]
        if rows:
            chosen = next((place for place, n in enumerate(rows) if scene.choices[n].chosen), -1)
            rings[pawn.at] = chosen >= 0 or pawn.at in moving
            # Tapped again, a pawn shows its next move.
            kind, which = scene.choices[rows[(chosen + 1) % len(rows)]].target
            targets[pawn.at] = f"{kind} {which}"
            badges += [(pawn.at, rows[max(chosen, 0)] + 1)] * (len(scene.choices) > 1)
    return rings, badges, targets


def _beside(at: complex, aside: float) -> complex:
    """Toward the middle, so as to stay in the picture."""
    return at + complex(-1 if at.real > 0 else 1, 1 if at.imag < -4 else -1) * (0.55 + aside)


def _number(square: str) -> str:
    """The first square of a side has its letter too."""
    number = square[1:]
    return square if number == "1" else number * number.isdecimal()


def _through(geometry: Geometry, squares: Collection[str]) -> str:
    steps = [pair for pair in geometry.neighbours if pair[0] in squares and pair[1] in squares]
    alone = sorted(set(squares).intersection(geometry.points).difference(*steps))
    pairs = [*steps, *zip(alone, alone, strict=True)]
    return "".join(line_through(geometry.points[square] for square in pair) for pair in pairs)


def _panel(geometry: Geometry, player: Nameplate) -> Panel:
    note = " · ".join(filter(None, [player.holds, player.last_card]))
    lines = _fitted(player.name, 17), _fitted(note, 12.5), _fitted(player.role, 11)
    return Panel(geometry.arms[player.seat].panel, player.awaited, *lines)


def _fitted(text: str, size: float) -> Fitted:
    """SVG neither wraps nor cuts a text."""
    text = shorten(text, 15 if size > 12 else 22)
    return Fitted(text, min(size, _PANEL_WIDTH / _LETTER_WIDTH / max(1, width(text))))
