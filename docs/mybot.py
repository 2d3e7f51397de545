"""Three bots, each better than the last. Copy this file, and see bots.md."""

from tock_server.sight import Move, Sight


def choose(sight):
    """Any move at all."""
    return sight.dice.choice(sight.moves)


def worth(sight: Sight, position: str) -> int:
    """How far our team is ahead. A pawn is worth more out of camp, and more again at home."""
    total = 0
    for pawn in sight.pawns(position):
        value = pawn.progress + 20 * (pawn.square != "camp") + 30 * pawn.home
        total += value if pawn.seat in sight.team else -value
    return total


def best(sight: Sight) -> Move:
    """The move that leaves the best position."""
    return max(sight.moves, key=lambda move: worth(sight, move.after))


def ahead(sight: Sight) -> Move:
    """The move that leaves the best position now, and after our next card."""

    def promise(move: Move) -> int:
        kept = list(sight.hand)
        if move.card:
            kept.remove(move.card)
        reached = [
            then.after for card in kept for then in sight.moves_from(move.after, sight.seat, card)
        ]
        later = max(worth(sight, position) for position in reached or [move.after])
        return worth(sight, move.after) + later

    return max(sight.moves, key=promise)
