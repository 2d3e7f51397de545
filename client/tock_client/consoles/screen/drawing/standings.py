"""Who leads: each team's share of the race, its pawns home and its games won."""

from collections.abc import Sequence

from tock_client.consoles.screen.drawing.canvas import Box, Canvas
from tock_client.consoles.screen.drawing.chart import draw_bar
from tock_client.play.scene import Standing
from tock_client.words.language import plural
from tock_client.words.lines import shorten, width

_SHORTEST_NAMES, _SHORTEST_BAR, _LONGEST_BAR = 10, 5, 24
_PERCENT, _GAP = 5, 2


def draw_standings(canvas: Canvas, box: Box, teams: Sequence[Standing]) -> None:
    """A row a team or, in a box too low for that, all on one."""
    in_rows = len(teams) <= box.height
    longest = max(width(team.names) for team in teams)

    def spare(names: int, counts: Sequence[str]) -> int:
        """For each team, with its names cut to that width."""
        if in_rows:
            return box.width - names - _PERCENT - max(map(width, counts))
        texts = [f"{shorten(team.names, names)} {team.share:.0%}" for team in teams]
        return (box.width + _GAP - sum(map(width, [*texts, *counts]))) // len(teams) - _GAP

    ways, fewest = _counts(teams), min(longest, _SHORTEST_NAMES)
    counts = next((way for way in ways if spare(fewest, way) >= 0), ways[-1])
    least = _SHORTEST_BAR + 1 if spare(fewest, counts) > _SHORTEST_BAR else 0
    names = next((n for n in range(longest, 1, -1) if spare(n, counts) >= least), 1)
    bar = min(spare(names, counts), _LONGEST_BAR) - 1 if least else 0
    x, y = box.x, box.y
    for team, count in zip(teams, counts, strict=True):
        colour, percent = f"side-{team.seats[0]}", f"{team.share:.0%}"
        end = canvas.put(x, y, shorten(team.names, names), f"strong {colour}")
        x = x + names if in_rows else end
        draw_bar(canvas, Box(x + 1, y, bar, 1), team.share, colour)
        x += bar + bool(bar) + (_PERCENT - len(percent) if in_rows else 1)
        x = canvas.put(x, y, percent, f"{colour} pawn" if team.leads else "")
        x = canvas.put(x, y, count) + _GAP + spare(names, counts) - bar - bool(bar)
        x, y = (box.x, y + 1) if in_rows else (x, y)


def _counts(teams: Sequence[Standing]) -> list[list[str]]:
    """Ways to give each team's pawns home and games won, each shorter than the last."""
    home = [plural("{count} home", "{count} home", team.home) for team in teams]
    won = [
        "" if team.wins is None else "  " + plural("{count} won", "{count} won", team.wins)
        for team in teams
    ]
    stars = [f" {team.wins}★" if team.wins else "" for team in teams]
    return [
        [f"  {pawns}{games}" for pawns, games in zip(home, won, strict=True)],
        [f" {team.home}⌂{games}" for team, games in zip(teams, stars, strict=True)],
        stars,
    ]
