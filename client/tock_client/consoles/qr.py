"""The QR code of the page's address, for any console to draw."""

from functools import lru_cache
from itertools import zip_longest

from tock_client.words.language import _

# The standard asks for 4. Cameras do with 2, and the code then fits beside a menu at 80×24.
_BORDER = 2
_HALVES = {(False, False): "█", (False, True): "▀", (True, False): "▄", (True, True): " "}


@lru_cache(maxsize=8)
def qr_modules(text: str) -> tuple[tuple[bool, ...], ...]:
    """By row, with the border. True is dark."""
    import segno  # takes 50 ms, and most commands show no code

    rows = segno.make_qr(text, error="l").matrix_iter(border=_BORDER)
    return tuple(tuple(map(bool, row)) for row in rows)


def qr_in_blocks(text: str) -> list[str]:
    """For light text on a dark ground. A character is two modules high."""
    rows = qr_modules(text)
    return [
        "".join(_HALVES[halves] for halves in zip(upper, lower, strict=True))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=rows[0])
    ]


def page_in_words(address: str) -> str:
    """Where no code can be drawn."""
    return _("On a phone, open {address}", address=address)
