"""What the opponents could do to a team's pawns with their next card, and the odds of it."""

from collections.abc import Iterator

from tock_protocol.board import EMPTY, Position
from tock_server.bots.outlook import Outlook
from tock_server.coach.facts import Fact, fact, percent

HARMFUL_SWAP = 10  # points


def captures(outlook: Outlook, position: Position, *, last_card: bool) -> Iterator[Fact]:
    """After one's last card, a player who has none left is a danger too, at the next deal."""
    board, deck = outlook.engine.board, outlook.deck
    stakes = [
        (board.squares[cell], board.pawn[mate][cell], stake)
        for mate in outlook.team
        for cell, stake in outlook.standings[mate].stakes(position)
    ]
    for opponent in outlook.opponents if stakes else ():
        cards = outlook.hand_sizes[opponent]
        struck = {kind: struck_by(outlook, position, opponent, kind) for kind in deck.effects}
        for square, pawn, stake in stakes:
            kinds = sum(deck.bits[kind] for kind, pawns in struck.items() if pawn & pawns)
            if odds := outlook.unseen.holds(kinds, cards):
                yield fact("avoids", stake * odds, opponent, square, odds=percent(odds))
            elif kinds and last_card and not cards:
                yield fact("avoids_reach", stake * deck.share(kinds), opponent, square)


def swaps(outlook: Outlook, position: Position) -> Iterator[Fact]:
    """Each opponent's most harmful one."""
    engine, deck, now = outlook.engine, outlook.deck, outlook.lead(position)
    swapping = sorted(deck.having("swap", "swap any"))
    for opponent in outlook.opponents:
        harms = [
            (now - outlook.lead(after), cell, kind)
            for kind in swapping
            for after, (part, *_) in engine.moves(position, opponent, kind).items()
            if part.kind == "swap"
            for cell in (part.source, part.target)
            if engine.board.colour_at(position, cell) in outlook.team
        ]
        harm, cell, _ = max(harms, default=(0, 0, ""))
        kinds = sum({deck.bits[kind] for _, swapped, kind in harms if swapped == cell})
        odds = outlook.unseen.holds(kinds, outlook.hand_sizes[opponent])
        if odds and harm > HARMFUL_SWAP:
            square = engine.board.squares[cell]
            yield fact("avoids_swap", harm * odds, opponent, square, odds=percent(odds))


def struck_by(outlook: Outlook, position: Position, player: int, kind: str) -> Position:
    """The pawns that some move of this card would take."""
    struck, anyone = EMPTY, outlook.engine.board.anyone
    for parts in outlook.engine.moves(position, player, kind).values():
        for part in parts:
            if part.kind != "swap":
                struck |= ~part.spared & ~anyone[part.source]
    return struck & position
