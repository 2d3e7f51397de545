"""How the pawns of a picture have come to where they are, for the script to walk them."""

from collections.abc import Iterable, Sequence

from tock_client.consoles.page.drawing.board import geometry_for, pawns_of
from tock_client.consoles.page.messages import Walk
from tock_client.play.scene import Scene
from tock_protocol.messages.events import Played

# In milliseconds. A move is over before a bot makes the next.
_STEP = 110
_LONGEST_MOVE = 700
_LEAP = 350


def walks_of(scene: Scene, moves: Sequence[Played]) -> list[Walk]:
    geometry, walks, now = geometry_for(scene), [], 0
    parts = [part for move in moves for part in move.parts if part.target]
    step = min(_STEP, _LONGEST_MOVE // max(1, sum(len(part.path) for part in parts)))

    def walk(pawn: str, points: Iterable[complex], delay: int, duration: int) -> None:
        rounded = [(round(point.real, 2), round(point.imag, 2)) for point in points]
        walks.append(Walk(pawn, rounded, delay, duration))

    for part in parts:
        in_camp = [pawn for pawn in pawns_of(scene, part.after) if pawn.square == "camp"]
        source, target = geometry.points.get(part.source), geometry.points[part.target]
        if source is None:
            source = geometry.arms[part.seat].camp[sum(p.seat == part.seat for p in in_camp) % 4]
        way = [source, *(geometry.points[square] for square in part.path[:-1]), target]
        duration = max(_LEAP, step * len(part.path)) if len(way) == 2 else step * len(part.path)
        walk(f"{part.seat}-{part.target}", way, now, duration)
        if part.other:
            walk(f"{part.other}-{part.source}", [target, source], now, duration)
        now += duration
        for victim in part.victims:
            in_camp.remove(pawn := [p for p in in_camp if p.seat == victim.seat][-1])
            walk(pawn.id, [geometry.points[victim.square], pawn.at], now, _LEAP)
    return walks
