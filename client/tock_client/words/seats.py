"""Who sits where at a table, and how it is run."""

from collections.abc import Sequence

from tock_client.words.language import _, in_context, listed, yes_or_no
from tock_client.words.lines import Line, fit, width
from tock_client.words.narrator import shown_name
from tock_client.words.rules import level_name
from tock_protocol.messages.fields import TableSettings
from tock_protocol.messages.update import SeatInfo, Spectator, View
from tock_protocol.rules.words import plain

_WIDEST_NAME = 16


def seat_lines(view: View) -> list[Line]:
    names = list(map(_occupant, view.seats))
    column, lines = min(_WIDEST_NAME, max(map(width, names))), []
    for seat, name in zip(view.seats, names, strict=True):
        team = _("team {number}", number=seat.team + 1) if view.rules.team_size > 1 else ""
        parts = (seat.seat.upper(), fit(name, column), team, _notes(view, seat))
        text = "  ".join(filter(None, parts)).rstrip()
        lines.append(Line(text, "" if seat.name else "faint", 1, f"strong side-{seat.seat}", 3))
    return lines


def _occupant(seat: SeatInfo) -> str:
    return shown_name(seat.name) if seat.name else _("free")


def _notes(view: View, seat: SeatInfo) -> str:
    notes = [
        _("you") if seat.seat == view.seat else "",
        _("host") if seat.seat == view.owner_seat else "",
        level_name(seat.bot) if seat.bot else "",
        _("program") if seat.program else "",
        absence(seat),
    ]
    return ", ".join(filter(None, notes))


def absence(seat: SeatInfo, *, briefly: bool = False) -> str:
    if seat.away and seat.bot:
        return in_context("at most 7 letters", "by bot") if briefly else _("away, a bot plays")
    if seat.away:
        return in_context("at most 7 letters", "away") if briefly else _("away")
    if seat.asleep:
        return in_context("at most 7 letters", "asleep") if briefly else _("screen off")
    return ""


def seat_label(seat: SeatInfo) -> str:
    return _("Seat {seat}: {player}", seat=seat.seat.upper(), player=_occupant(seat))


def teammates(seats: Sequence[SeatInfo], seat: SeatInfo, but: str | None = None) -> str:
    """`but` is the seat of someone who would be leaving it."""
    mates = [s for s in seats if s.team == seat.team and s.seat not in (seat.seat, but)]
    names = [_occupant(mate) for mate in mates if mate.name]
    return _("In a team with {players}.", players=listed(names)) if names else ""


def request_in_words(view: View, asker: Spectator) -> str:
    other = next((seat.name for seat in view.seats if seat.seat == asker.asks), None)
    if other is None:
        return _("{player} asks for a free seat.", player=asker.name)
    if plain(other) == plain(asker.name):
        return _("{player} asks for their seat back.", player=asker.name)
    return _("{player} asks for the seat of {other}.", player=asker.name, other=shown_name(other))


def settings_in_words(settings: TableSettings) -> str:
    said = [
        _("Hints: {allowed}", allowed=yes_or_no(settings.hints)),
        _("taking back") if settings.take_back else "",
        match_in_words(settings.best_of) if settings.best_of else "",
        clock_in_words(settings.clock) if settings.clock else "",
    ]
    return "; ".join(filter(None, said))


def match_in_words(best_of: int) -> str:
    return _("best of {count}", count=best_of) if best_of else _("single games")


def clock_in_words(seconds: int) -> str:
    return _("{seconds} s a turn", seconds=seconds) if seconds else _("no time limit")
