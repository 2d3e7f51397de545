"""Stand-ins for a terminal that has only ASCII."""

from tock_protocol.text import without_accents

_STAND_INS = str.maketrans(
    dict(
        zip(
            "♠♥♦♣★⌂→←↑↓↖↗↙↘↔►•·∘○◎◇×…░─│╭╮╰╯═║╔╗╚╝╌┊┤└’«»\xa0",
            'SHDC*h><^v\\//\\=>*.,o@+x~.-|++++=#####.:++\'"" ',
            strict=True,
        )
    )
    | dict(zip("▁▂▃▄▅▆▇█", "_.,-=+*#", strict=True))
    | {"œ": "oe", "Œ": "OE", "æ": "ae", "ß": "ss"}
)


def in_ascii(text: str) -> str:
    return without_accents(text.translate(_STAND_INS)).encode("ascii", "replace").decode()
