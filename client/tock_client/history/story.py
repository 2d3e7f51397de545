"""The story of one game: who led when, who took whom, and who really had bad cards."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from tock_client.history.race import share_of_race
from tock_protocol.board import SEAT_OF
from tock_protocol.moves import parse_move
from tock_protocol.record.model import Deal, Draw, Fold, Play, Record
from tock_protocol.rules.model import Rules


@dataclass
class Deeds:
    captures: int = 0
    losses: int = 0
    folds: int = 0
    starters: int = 0  # cards dealt or drawn that can start a pawn
    expected_starters: float = 0


class Story(NamedTuple):
    deeds: dict[str, Deeds]
    # For each team, its share of the whole race after each move.
    progress: dict[tuple[str, ...], list[float]]


def story_of(record: Record) -> Story:
    rules = record.heading.resolved
    cards = rules.all_cards()
    starting = [card for card in cards if "start" in (e.kind for e in rules.effects(card))]
    deeds = {seat: Deeds() for seat in rules.seats}
    positions = [record.heading.opening]
    for entry in record.entries:
        dealt: dict[str, tuple[str, ...]] = {}
        match entry:
            case Deal(_, hands):
                dealt = hands
            case Draw(seat, card):
                dealt = {seat: (card,)}
            case Fold(seat):
                deeds[seat].folds += 1
            case Play(seat, move, after):
                for victim, count in _taken(rules, positions[-1], move, after).items():
                    deeds[seat].captures += count
                    deeds[victim].losses += count
                positions.append(after)
        for seat, hand in dealt.items():
            deeds[seat].starters += sum(card in starting for card in hand)
            deeds[seat].expected_starters += len(hand) * len(starting) / len(cards)
    progress = {team: [share_of_race(rules, team, p) for p in positions] for team in rules.teams}
    return Story(deeds, progress)


def _taken(rules: Rules, before: str, move: str, after: str) -> Counter[str]:
    """By seat, the pawns that were out of camp, or came out, and no longer are."""

    def out(position: str) -> Counter[str]:
        pawns = rules.board.pawns(rules.parse_position(position))
        return Counter(SEAT_OF[colour] for _cell, colour in pawns)

    started = Counter(part.target[0] for part in parse_move(move).parts if part.source == "camp")
    return out(before) + started - out(after)
