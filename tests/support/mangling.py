"""Good input, damaged a little, for seeded fuzzing."""

_INTRUDERS = [*"0123456789abchx-=_/,:*[]{}.\"' \n\0é²٣İ\u202e", "true", "1e9", "9" * 5000]


def mangled(dice, good):
    """Text or bytes with a few pieces dropped, doubled, replaced or added."""
    for _ in range(dice.randint(1, 3)):
        start = dice.randrange(len(good) + 1)
        end = start + dice.choice([0, 1, 1, 4])
        intruder = dice.choice(_INTRUDERS) if isinstance(good, str) else dice.randbytes(1)
        good = good[:start] + dice.choice([good[:0], good[start:end] * 2, intruder]) + good[end:]
    return good
