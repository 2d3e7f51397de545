"""Colours, all from the 256 palette. The background is set too, so a light terminal works.

Colour only adds: whatever it says, a shape, a word or reverse video says as well.
"""

_HUES = {
    "a": "#5fd7ff",
    "b": "#ff8787",
    "c": "#87d787",
    "d": "#ffd75f",
    "e": "#d7afff",
    "f": "#ffaf5f",
    "g": "#5fd7af",
    "h": "#ff87d7",
}

STYLES = {
    "page": "bg:#121212 #d0d0d0",
    "board": "bg:#262626 #808080",
    "track": "bg:#444444 #bcbcbc",
    "rim": "#808080",
    "bar": "bg:#303030 #eeeeee",
    "faint": "#9e9e9e",
    "strong": "bold #ffffff",
    "heading": "bold #ffd787",
    "warning": "bold #ffaf5f",
    "chosen": "bold reverse #ffd787 bg:#121212",
    **{f"side-{seat}": hue for seat, hue in _HUES.items()},
    "pawn": "bold reverse bg:#121212",
    "moving": "underline",
    "path": "bold #ffffff bg:#6c6c6c",
    "landing": "bold bg:#000000",
    "victim": "bold #ffffff bg:#d70000",
    "count": "bold #ffffff",
    "card": "#eeeeee",
    "red-card": "#ff8787",
    "dimmed": "nobold #6c6c6c bg:#1c1c1c",
}
