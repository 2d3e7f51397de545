"""What a player sets once."""

import msgspec

FORMAT = 1  # of the settings and the seats


class Settings(msgspec.Struct):
    format: int = FORMAT
    name: str | None = None
    language: str | None = None
    ascii: bool = False
    bell: bool = True
    animate: bool = True
    has_played: bool = False
    theme: str = "dark"
    notation: bool = False  # moves as squares, not as words
    numbers: bool = False  # on the squares
    play_forced: bool = False  # folds and only moves are played without asking
