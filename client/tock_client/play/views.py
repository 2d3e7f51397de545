"""A view that no server has sent, for a lesson or a replay."""

from collections.abc import Mapping, Sequence

from tock_protocol.messages.update import SeatInfo, View
from tock_protocol.record.model import Player
from tock_protocol.rules.model import Rules, RuleSet


def view_of_game(
    asked: RuleSet,
    rules: Rules,
    players: Mapping[str, Player],
    seat: str,
    position: str,
    hand: Sequence[str],
) -> View:
    """It is that seat's turn, the last seat has dealt, and everyone holds as many cards."""
    return View(
        state="playing",
        seat=seat,
        seats=tuple(
            SeatInfo(side, rules.team_number(side), player.name, player.bot, connected=True)
            for side, player in players.items()
        ),
        rules=asked,
        resolved=rules,
        owner=False,
        paused=False,
        position=position,
        hand=tuple(hand),
        discards=(),
        hand_sizes=dict.fromkeys(rules.seats, len(hand)),
        dealer=rules.seats[-1],
        turn=seat,
        winners=None,
    )
