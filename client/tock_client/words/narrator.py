"""What happens at a table, in words: signs for the screen, or whole words to be read aloud."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from tock_client.words.cards import card_name, card_sign
from tock_client.words.language import _, listed, plural, translate
from tock_client.words.lines import Line
from tock_protocol.errors import N_
from tock_protocol.messages import events
from tock_protocol.messages.fields import MovePart, Reason
from tock_protocol.rules.model import Rules


def told_apart(names: Mapping[str, str]) -> dict[str, str]:
    """Two people may have one name."""
    counts = Counter(names.values())
    return {
        seat: f"{name} {seat.upper()}" if counts[name] > 1 else name for seat, name in names.items()
    }


def part_in_words(source: str, target: str, swaps: bool) -> str:
    if source == "camp":
        return _("starts a pawn on {square}", square=target)
    if swaps:
        return _("swaps {source} with {target}", source=source, target=target)
    return _("{source} to {target}", source=source, target=target)


@dataclass(frozen=True)
class Narrator:
    rules: Rules
    names: Mapping[str, str]
    you: str | None
    spoken: bool

    def name(self, seat: str | None) -> str:
        return self.names.get(seat or "", (seat or "?").upper())

    def people(self, seats: Iterable[str]) -> str:
        return listed(map(self.name, seats))

    def card(self, card: str) -> str:
        return card_name(card) if self.spoken else card_sign(card)

    def cards(self, cards: Iterable[str]) -> str:
        return (", " if self.spoken else " ").join(map(self.card, cards))

    def part(self, part: MovePart) -> str:
        source, target = part.source, part.target
        if not self.spoken:
            return f"{source}{'↔' if part.kind == 'swap' else '→'}{target}"
        if part.kind == "backward":
            return _("{source} back to {target}", source=source, target=target)
        return part_in_words(source, target, part.kind == "swap")

    def effects(self, part: MovePart) -> tuple[str, bool]:
        """What a part of one's own move will do, and whether that harms one's team."""
        team = self.rules.team_of(self.you or "")
        harms = [victim for victim in part.victims if victim.seat in team]
        missed = part.seat in team and self._passes_home(part)
        said = [self._victim(victim.seat, victim.square, team) for victim in harms]
        if missed:
            said.append(_("Passes its home and goes round again."))
        if part.home:
            said.append(_("Brings a pawn home."))
        said += [self._victim(v.seat, v.square, team) for v in part.victims if v not in harms]
        if part.other and part.seat == self.you:
            said.append(_("Changes places with {player}.", player=self.name(part.other)))
        elif part.other:
            said.append(_("Swaps {players}.", players=self.people([part.seat, part.other])))
        elif part.seat != self.you:
            said.append(_("Moves {player}'s pawn.", player=self.name(part.seat)))
        return " ".join(said), bool(harms or missed)

    def _victim(self, seat: str, square: str, team: Sequence[str]) -> str:
        if seat == self.you:
            return _("Takes your own pawn on {square}.", square=square)
        if seat in team:
            return _(
                "Takes your partner {player} on {square}.", player=self.name(seat), square=square
            )
        return _("Takes {player} on {square}.", player=self.name(seat), square=square)

    @staticmethod
    def _passes_home(part: MovePart) -> bool:
        return part.kind == "forward" and f"{part.seat}17" in part.path

    def reason(self, reason: Reason) -> str:
        # A template from the wire is only ever a key into our own translations.
        if (template := translate(reason.template)) != reason.template:
            with suppress(KeyError):
                return template.format(player=self.name(reason.seat), square=reason.square)
        return reason.message

    def result(self, winners: Sequence[str]) -> str:
        if not winners:
            return _("The game is drawn: nobody wins.")
        return plural("{names} wins!", "{names} win!", len(winners), names=self.people(winners))

    def event(self, event: events.Event) -> Line | None:
        """None for what is not worth a line."""
        match event:
            case events.Played(seat, card, _move, parts, _position, bot):
                return self.turn(seat, self._play(card, parts), bot)
            case events.Discarded(seat, card, skipped, bot):
                template = (
                    N_("is skipped and discards {card}") if skipped else N_("discards {card}")
                )
                return self.turn(seat, _(template, card=self.card(card)), bot)
            case events.Folded(seat, cards, bot):
                return self.turn(seat, _("folds {cards}", cards=self.cards(cards)), bot)
            case events.Dealt(dealer, _count, number):
                return Line(
                    _("Deal {number}, by {player}", number=number, player=self.name(dealer)),
                    "faint",
                )
            case events.Ended(winners):
                return Line(self.result(winners), "strong")
        news = self._news(event)
        return Line(news, "faint") if news else None

    def turn(self, seat: str, what: str, bot: bool = False) -> Line:
        name = self.name(seat)
        text = f"{name} {what}" + (_(", played by a bot") if bot else "")
        return Line(f"{text}." if self.spoken else text, lead=len(name), lead_style=f"side-{seat}")

    def _play(self, card: str, parts: Sequence[MovePart]) -> str:
        moved = (", " if self.spoken else " ").join(map(self.part, parts))
        said = [
            _("plays {card}: {move}", card=card_name(card), move=moved)
            if self.spoken
            else f"{card_sign(card)} {moved}"
        ]
        if taken := Counter(sorted(victim.seat for part in parts for victim in part.victims)):
            victims = (
                f"{self.name(seat)} ({count})" if count > 1 else self.name(seat)
                for seat, count in taken.items()
            )
            said.append(_("takes {players}", players=listed(victims)))
        if any(part.home for part in parts):
            said.append(_("comes home"))
        return ", ".join(said)

    def _news(self, event: events.Event) -> str | None:
        match event:
            case events.Joined(seat, name):
                return _("{player} takes seat {seat}.", player=name, seat=seat.upper())
            case events.Watching(name):
                return _("{player} is watching.", player=name)
            case events.Left(str(seat), name):  # by their own choice, or by the owner's
                return _("{player} no longer has seat {seat}.", player=name, seat=seat.upper())
            case events.Left(None, name):
                return _("{player} has left.", player=name)
            case events.Away(seat):
                return _("{player} is away.", player=self.name(seat))
            case events.Back(seat) if seat != self.you:
                return _("{player} is back.", player=self.name(seat))
            case events.StoodIn(seat):
                return _("A bot plays for {player}.", player=self.name(seat))
            case events.Paused(seat, True):
                return _("{player} has paused the game.", player=self.name(seat))
            case events.Paused(seat, False):
                return _("{player} has resumed the game.", player=self.name(seat))
        return None
