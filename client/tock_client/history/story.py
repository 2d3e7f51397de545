"""The story of one game: who led when, who took whom, and who really had bad cards."""

from dataclasses import dataclass
from typing import NamedTuple

from tock_client.history.timeline import moments
from tock_protocol.board import COLOUR_OF, Position
from tock_protocol.cards import RANK_OF
from tock_protocol.record.model import Deal, Draw, Fold, Record
from tock_protocol.rules.model import Rules


@dataclass
class Tally:
    captures: int = 0
    losses: int = 0
    folds: int = 0
    starters: int = 0  # cards dealt or drawn that can start a pawn
    expected_starters: float = 0


class Story(NamedTuple):
    tallies: dict[str, Tally]
    # For each team, its share of the whole race after each move.
    progress: dict[tuple[str, ...], list[float]]


def story_of(record: Record) -> Story:
    rules = record.heading.resolved
    starting = [card for card in rules.all_cards() if "start" in rules.cards[RANK_OF[card]]]
    chance = len(starting) / len(rules.all_cards())
    tallies = {seat: Tally() for seat in rules.seats}
    positions = [record.heading.opening]
    for moment in moments(record):
        dealt: dict[str, tuple[str, ...]] = {}
        match moment.entry:
            case Deal(_, hands):
                dealt = hands
            case Draw(seat, card):
                dealt = {seat: (card,)}
            case Fold(seat):
                tallies[seat].folds += 1
        for seat, cards in dealt.items():
            tallies[seat].starters += sum(card in starting for card in cards)
            tallies[seat].expected_starters += chance * len(cards)
        if moment.played:
            positions.append(moment.position)
            tallies[moment.played.seat].captures += len(moment.victims)
            for victim in moment.victims:
                tallies[victim.seat].losses += 1
    parsed = [rules.parse_position(position) for position in positions]
    return Story(tallies, {team: _shares(rules, team, parsed) for team in rules.teams})


def _shares(rules: Rules, team: tuple[str, ...], positions: list[Position]) -> list[float]:
    board, colours = rules.board, [COLOUR_OF[seat] for seat in team]
    whole = sum(board.headway[colour][cell] for colour in colours for cell in board.home[colour])
    return [
        sum(board.headway[colour][cell] for cell, colour in board.pawns(p) if colour in colours)
        / whole
        for p in positions
    ]
