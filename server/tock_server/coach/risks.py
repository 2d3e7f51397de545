"""What the opponents could do to a team's pawns with their next card, and the odds of it."""

from collections.abc import Iterator

from tock_protocol.board import EMPTY, Position
from tock_server.coach.facts import Fact, fact, percent
from tock_server.coach.inquiry import Inquiry

HARMFUL_SWAP = 10  # points


def captures(inquiry: Inquiry, position: Position, *, last_card: bool) -> Iterator[Fact]:
    """After one's last card, a player who has none left is a danger too, at the next deal."""
    board, deck = inquiry.engine.board, inquiry.deck
    stakes = [
        (board.squares[cell], board.pawn[mate][cell], stake)
        for mate in inquiry.team
        for cell, stake in inquiry.footings[mate].stakes(position)
    ]
    for opponent in inquiry.opponents if stakes else ():
        cards = inquiry.hand_sizes[opponent]
        struck = {kind: struck_by(inquiry, position, opponent, kind) for kind in deck.effects}
        for square, pawn, stake in stakes:
            kinds = sum(deck.bits[kind] for kind, pawns in struck.items() if pawn & pawns)
            if odds := inquiry.unseen.holds(kinds, cards):
                yield fact("avoids", stake * odds, opponent, square, odds=percent(odds))
            elif kinds and last_card and not cards:
                yield fact("avoids_reach", stake * deck.share(kinds), opponent, square)


def swaps(inquiry: Inquiry, position: Position) -> Iterator[Fact]:
    """Each opponent's most harmful one."""
    engine, deck, now = inquiry.engine, inquiry.deck, inquiry.lead(position)
    swapping = sorted(deck.having("swap", "swap any"))
    for opponent in inquiry.opponents:
        harms = [
            (now - inquiry.lead(after), cell, kind)
            for kind in swapping
            for after, (part, *_) in inquiry.moves(position, opponent, kind).items()
            if part.kind == "swap"
            for cell in (part.source, part.target)
            if engine.board.colour_at(position, cell) in inquiry.team
        ]
        harm, cell, _ = max(harms, default=(0, 0, ""))
        kinds = sum({deck.bits[kind] for _, swapped, kind in harms if swapped == cell})
        odds = inquiry.unseen.holds(kinds, inquiry.hand_sizes[opponent])
        if odds and harm > HARMFUL_SWAP:
            square = engine.board.squares[cell]
            yield fact("avoids_swap", harm * odds, opponent, square, odds=percent(odds))


def struck_by(inquiry: Inquiry, position: Position, player: int, kind: str) -> Position:
    """The pawns that some move of this card would take."""
    struck, anyone = EMPTY, inquiry.engine.board.anyone
    for parts in inquiry.moves(position, player, kind).values():
        for part in parts:
            if part.kind != "swap":
                struck |= ~part.spared & ~anyone[part.source]
    return struck & position
