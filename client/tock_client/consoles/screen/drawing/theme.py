"""Colours, all from the 256 palette. The background is set too, so any terminal shows them alike.

Colour only adds: whatever it says, a shape, a word or reverse video says as well.
"""

from typing import NamedTuple

from tock_protocol.board import SEATS


class Palette(NamedTuple):
    page: str
    bar: str
    board: str
    track: str
    path: str
    ink: str
    strong: str
    faint: str
    rim: str
    accent: str
    warning: str
    victim: str
    sides: str  # one colour each


_PALETTES = {
    "dark": Palette(
        page="#121212",
        bar="#303030",
        board="#262626",
        track="#444444",
        path="#6c6c6c",
        ink="#d0d0d0",
        strong="#ffffff",
        faint="#a8a8a8",
        rim="#808080",
        accent="#ffd787",
        warning="#ffaf5f",
        victim="#d70000",
        sides="#5fd7ff #ff8787 #87d787 #ffd75f #d7afff #ffaf5f #5fd7af #ff87d7",
    ),
    "light": Palette(
        page="#eeeeee",
        bar="#dadada",
        board="#ffffd7",
        track="#ffd7af",
        path="#d7af5f",
        ink="#303030",
        strong="#000000",
        faint="#585858",
        rim="#875f5f",
        accent="#5f0087",
        warning="#af0000",
        victim="#000000",
        sides="#005fd7 #d70000 #005f00 #875f00 #8700d7 #af5f00 #005f5f #af0087",
    ),
    "contrast": Palette(
        page="#000000",
        bar="#000000",
        board="#000000",
        track="#000000",
        path="#0000d7",
        ink="#ffffff",
        strong="#ffffff",
        faint="#ffffff",
        rim="#ffffff",
        accent="#ffff00",
        warning="#ffaf00",
        victim="#af0000",
        sides="#00ffff #ff8787 #00ff00 #ffff00 #d7afff #ffaf00 #afffd7 #ff87ff",
    ),
}


def styles_of(theme: str) -> dict[str, str]:
    """Of two styles on one character, the later wins. A theme that we lack is the dark one."""
    colours = _PALETTES.get(theme, _PALETTES["dark"])
    return {
        "page": f"bg:{colours.page} {colours.ink}",
        "bar": f"bg:{colours.bar} {colours.strong}",
        "board": f"bg:{colours.board} {colours.faint}",
        "track": f"bg:{colours.track} {colours.faint}",
        "rim": colours.rim,
        "hole": f"bold {colours.ink}",
        "faint": colours.faint,
        "strong": f"bold {colours.strong}",
        "heading": f"bold {colours.accent}",
        "warning": f"bold {colours.warning}",
        "chosen": f"bold reverse {colours.accent} bg:{colours.page}",
        "alarm": f"bold reverse {colours.warning} bg:{colours.page}",
        **{f"side-{seat}": hue for seat, hue in zip(SEATS, colours.sides.split(), strict=True)},
        "pawn": f"bold reverse bg:{colours.page}",
        "moving": "underline",
        "path": f"bold {colours.strong} bg:{colours.path}",
        "landing": f"bold bg:{colours.page}",
        "victim": f"bold #ffffff bg:{colours.victim}",
        "card": "bg:#ffffff #000000",
        "chosen-card": "bg:#ffd787 #000000",
        "dead-card": f"bg:{colours.board} {colours.faint}",
        "black-suit": "bold #000000",
        "red-suit": "bold #870000" if theme == "contrast" else "bold #d70000",
        "code": "bg:#000000 #ffffff",  # for a camera
        "dimmed": f"nobold {colours.rim} bg:{colours.page}",
    }
