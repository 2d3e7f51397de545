"""A move in words: one that has been made, and one that is being weighed."""

from collections import Counter
from collections.abc import Sequence

from tock_client.history.race import harms, passes_home
from tock_client.words.language import _, listed
from tock_client.words.narrator import Narrator, square_in_words
from tock_protocol.messages.fields import MovePart


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def squares_in_words(source: str, target: str, swaps: bool) -> str:
    if source == "camp":
        return _("starts a pawn on {square}", square=target)
    if swaps:
        return _("swaps {source} with {target}", source=source, target=target)
    if source == "centre":
        return _("centre to {target}", target=target)
    if target == "centre":
        return _("{source} to centre", source=source)
    return _("{source} to {target}", source=square_in_words(source), target=square_in_words(target))


def _by_squares(narrator: Narrator, part: MovePart) -> str:
    source, target = part.source, part.target
    if part.kind == "stop":
        return _("stops the next player")
    if not narrator.spoken:
        return f"{source}{'↔' if part.kind == 'swap' else '→'}{target}"
    if part.kind == "backward":
        return _("{source} back to {target}", source=source, target=square_in_words(target))
    return squares_in_words(source, target, part.kind == "swap")


# A move that has been made


def deeds(narrator: Narrator, seat: str, parts: Sequence[MovePart]) -> str:
    """What the player at that seat has done, to follow their name and card."""
    outcomes = [_("takes {pawns}", pawns=taken)] if (taken := _taken(narrator, parts)) else []
    outcomes += [_("comes home")] if any(part.home for part in parts) else []
    if narrator.spoken:
        moved = [_aloud(narrator, part) for part in parts]
    elif narrator.notation:
        moved = [" ".join(_by_squares(narrator, part) for part in parts)]
    elif len(parts) > 1:
        moved = [_("shares {steps}", steps="+".join(str(len(part.path)) for part in parts))]
    else:
        plain = [part for part in parts if not (outcomes and part.kind == "forward")]
        moved = [_deed(narrator, seat, part) for part in plain]
    return ", ".join(moved + outcomes)


def _taken(narrator: Narrator, parts: Sequence[MovePart]) -> str:
    victims = [victim for part in parts for victim in part.victims]
    if narrator.spoken:
        return listed(_on(narrator, victim.seat, victim.square) for victim in victims)
    counts = Counter(sorted(victim.seat for victim in victims))
    return listed(narrator.pawns_of(seat, count) for seat, count in counts.items())


def _on(narrator: Narrator, seat: str, square: str) -> str:
    return _("{pawn} on {square}", pawn=narrator.pawns_of(seat), square=square)


def _aloud(narrator: Narrator, part: MovePart) -> str:
    """A pawn that another player moves is named, since the listener cannot see whose it is."""
    if part.other:
        first = (part.seat, part.source, part.target)
        second = (part.other, part.target, part.source)
        if part.seat == narrator.you:
            first, second = second, first
        return _(
            "swaps {first} with {second}, which is now on {square}",
            first=_on(narrator, *first[:2]),
            second=_on(narrator, *second[:2]),
            square=second[2],
        )
    if part.kind == "push":
        pawn = _on(narrator, part.seat, part.source)
        return _("pushes {pawn} to {square}", pawn=pawn, square=part.target)
    return _by_squares(narrator, part)


def _deed(narrator: Narrator, seat: str, part: MovePart) -> str:
    steps, pawn, own = len(part.path), narrator.pawns_of(part.seat), part.seat == seat
    if part.other and seat in (part.seat, part.other):
        return _("swaps with {pawn}", pawn=narrator.pawns_of(part.other) if own else pawn)
    if part.other:
        return _("swaps {first} and {second}", first=pawn, second=narrator.pawns_of(part.other))
    match part.kind:
        case "start":
            return _("starts a pawn") if own else _("starts {pawn}", pawn=pawn)
        case "backward":
            return _("goes back {steps}", steps=steps)
        case "push":
            return _("pushes {pawn} by {steps}", pawn=pawn, steps=steps)
        case "centre":
            return _("goes to the centre")
        case "leave":
            return _("leaves the centre")
        case "forward" if own:
            return _("moves {steps}", steps=steps)
        case "forward":
            return _("moves {pawn} by {steps}", pawn=pawn, steps=steps)
    return _by_squares(narrator, part)


# A move that is being weighed


def proposal(narrator: Narrator, position: str, part: MovePart) -> str:
    """Which pawn would go, and how. `position` is the one before it does."""
    if narrator.spoken or narrator.notation or part.kind == "stop":
        return _by_squares(narrator, part)
    pawn, steps = narrator.pawn(position, part.seat, part.source), len(part.path)
    if part.other:
        other = narrator.pawn(position, part.other, part.target)
        return _("{first} with {second}", first=pawn, second=other)
    match part.kind:
        case "start":
            return pawn
        case "backward":
            return _("{pawn}, back {steps}", pawn=pawn, steps=steps)
        case "centre":
            return _("{pawn}, to the centre", pawn=pawn)
        case "leave":
            return _("{pawn}, out on side {side}", pawn=pawn, side=part.target[0].upper())
    return _("{pawn}, by {steps}", pawn=pawn, steps=steps)


def consequences(narrator: Narrator, position: str, part: MovePart) -> str:
    """What a part of one's own move would do, with the harm first."""
    rules, you = narrator.rules, narrator.you
    team = rules.team_of(you or "")
    friends = [victim for victim in part.victims if victim.seat in team]
    foes = [victim for victim in part.victims if victim not in friends]
    said = [_victim(narrator, victim.seat, victim.square) for victim in friends]
    if harms(rules, you, position, part) and passes_home(rules, position, part):
        said.append(_("Passes its home and goes round again."))
    if part.home:
        said.append(_("Brings a pawn home."))
    said += [_victim(narrator, victim.seat, victim.square) for victim in foes]
    if part.other and part.seat == you:
        said.append(_("Changes places with {player}.", player=narrator.name(part.other)))
    elif part.other:
        said.append(_("Swaps {players}.", players=narrator.people([part.seat, part.other])))
    elif part.kind == "stop":
        said.append(_("They must discard a card."))
    elif part.seat != you:
        said.append(_("Moves {player}'s pawn.", player=narrator.name(part.seat)))
    return " ".join(said)


def _victim(narrator: Narrator, seat: str, square: str) -> str:
    name = narrator.name(seat)
    if seat == narrator.you:
        whom = _("your own pawn")
    elif seat in narrator.rules.team_of(narrator.you or ""):
        whom = _("your partner {player}", player=name)
    else:
        whom = _("{opponent}", opponent=name)  # French takes a pawn, never a person
    if narrator.spoken or narrator.notation:
        whom = _("{pawn} on {square}", pawn=whom, square=square)
    return _("Takes {pawn}.", pawn=whom)
