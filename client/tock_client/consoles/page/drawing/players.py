"""What is shown of each player, and of a card."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import wcwidth

from tock_client.play.scene import Scene
from tock_client.words.board import card_count
from tock_client.words.cards import SUIT_SIGNS, card_name, card_sign, rank_letter
from tock_client.words.language import _
from tock_client.words.seats import absence
from tock_protocol.cards import RANK_OF
from tock_protocol.messages.update import SeatInfo

_NOT_AS_EMOJI = "\N{VARIATION SELECTOR-15}"


class Sign(NamedTuple):
    rank: str
    suit: str
    red: bool
    name: str


class Nameplate(NamedTuple):
    seat: str
    name: str
    initial: str
    awaited: bool
    away: bool
    role: str
    holds: str
    last_card: str


def sign_of(card: str) -> Sign:
    suit = card[-1]
    rank = rank_letter(RANK_OF[card])
    return Sign(rank, SUIT_SIGNS[suit] + _NOT_AS_EMOJI, suit in "HD", card_name(card))


def nameplates_of(scene: Scene) -> list[Nameplate]:
    """In the order of play, from the reader on."""
    view, initials = scene.view, _initials(scene.names)
    return [
        Nameplate(
            info.seat,
            scene.names.get(info.seat, ""),
            initials.get(info.seat, info.seat.upper()),
            scene.awaits(info.seat),
            info.away or info.asleep,
            _role(scene, info),
            card_count(view.hand_sizes.get(info.seat, 0)) if view.state == "playing" else "",
            card_sign(card) if (card := scene.last_cards.get(info.seat)) else "",
        )
        for info in sorted(view.seats, key=lambda info: info.seat < (view.seat or ""))
    ]


def _role(scene: Scene, info: SeatInfo) -> str:
    own = info.seat == scene.view.seat
    if info.away or (info.asleep and not own):
        return absence(info)
    if info.program:
        return _("program")
    if not scene.live:
        return ""
    return _("you") if own else _("partner") if scene.is_partner(info.seat) else ""


def _initials(names: Mapping[str, str]) -> dict[str, str]:
    """Names that begin alike and end in a number, as bots' do, go by that number."""
    firsts = {seat: next(wcwidth.iter_graphemes(name.upper()), "") for seat, name in names.items()}
    counts = Counter(firsts.values())
    return {
        seat: names[seat][-1] if counts[first] > 1 and names[seat][-1].isdecimal() else first
        for seat, first in firsts.items()
    }
