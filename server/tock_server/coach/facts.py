"""The facts that can be given as a reason, in words. *It* is the move that is advised."""

from math import isclose
from typing import NamedTuple

from tock_protocol.errors import N_
from tock_server.game.narration import Why

TEMPLATES = {
    # What the move does.
    "wins": N_("It wins the game."),
    "takes": N_("It takes {player}."),
    "takes_further": N_("It takes the pawn on {square}, which is worth more."),
    "comes_home": N_("It brings a pawn home."),
    "goes_deep": N_("It puts a pawn as deep in its home as it can go."),
    "fills_home": N_("It moves a pawn deeper into its home."),
    "starts": N_("It starts a pawn."),
    "saves_lap": N_("It backs up close to home, which saves a lap."),
    "swaps_ahead": N_("The swap gains ground for your team."),
    "sets_back": N_("It sends {player}'s pawn on {square} far from its home."),
    "plays_again": N_("It gives you a new card and another turn."),
    "stops": N_("It makes {player} discard instead of playing."),
    # Where it leaves the pawns.
    "in_range": N_("It leaves a pawn on {square}, where {odds}% of the cards would bring it home."),
    "in_range_by_two": N_(
        "It leaves the last pawn on {square}, where {odds}% of the cards would line it up for home."
    ),
    "threatens": N_("It leaves {odds}% of the cards able to take {player} on {square}."),
    "holds_up": N_("It keeps a pawn on {square}, where it holds up {player}."),
    "sheltered": N_("It keeps a pawn on {square}, where nobody can take it."),
    "shortcut": N_("It leaves a pawn on {square}, where backing up would save it most of a lap."),
    # What it leaves in the hand.
    "next_comes_home": N_("It leaves you the right count to come home, with your {card}."),
    "next_starts": N_("It leaves you your {card} to start a pawn."),
    "next_takes": N_("It leaves you your {card} to take {player}."),
    "next_saves_lap": N_("It leaves you your {card} to back up close to home."),
    "next_swaps_ahead": N_("It leaves you your {card} for a swap that gains ground."),
    "next_fills_home": N_("It leaves you your {card} to move a pawn deeper into its home."),
    "next_lines_up": N_(
        "It leaves you your {card} to reach {square}, where {odds}% of the cards bring a pawn home."
    ),
    "later_comes_home": N_("It leaves you the cards to bring a pawn home in {turns} moves."),
    "later_lines_up": N_(
        "It leaves you the cards to reach {square} in {turns} moves, where {odds}% of the cards "
        "bring a pawn home."
    ),
    "later_takes": N_("It leaves you the cards to take {player} in {turns} moves."),
    "keeps_start": N_("It keeps your {card}, which can start a pawn."),
    "keeps_swap": N_("It keeps your {card} for a swap later."),
    "keeps_split": N_("It keeps your {card}, whose count can be shared out to fit."),
    "keeps_sweep": N_("It keeps your {card}, which takes every pawn that it passes."),
    "keeps_backward": N_("It keeps your {card}, which can back a pawn up to its home."),
    "keeps_short": N_("It keeps your {card}: small counts are the ones that fit in a home."),
    "gift_comes_home": N_("It lets {player} bring a pawn home with the {card} that you gave."),
    "gift_takes": N_("It lets {player} take a pawn with the {card} that you gave."),
    "gift_combines": N_(
        "It lets {player} play the {card} that you gave, after which you can bring that pawn home."
    ),
    # What the other move would have brought.
    "escapes": N_(
        "It gets the pawn off {square}, where {player} has a {odds}% chance of holding a card "
        "to take it."
    ),
    "avoids": N_(
        "It avoids a risk on {square}, where {player} would have a {odds}% chance of holding a "
        "card to take the pawn."
    ),
    "avoids_reach": N_("It leaves no pawn in {player}'s reach on {square} for the next deal."),
    "avoids_swap": N_(
        "It avoids a costly swap on {square}, which {player} would have a {odds}% chance of "
        "holding a card for."
    ),
    "spares": N_("It spares {player}'s pawn on {square}, which another move would take."),
    "keeps_ground": N_("It keeps the pawn on {square} from losing its way home."),
    "clears_way": N_("It clears the way for {player}."),
    "door_open": N_("It leaves the door of the home open for the next pawn."),
    "not_stuck": N_("It does not leave you holding your {card} with no good move for it."),
    "while_it_plays": N_("It uses your {card} now, before it is left with no good move."),
    # Gifts and discards.
    "no_use": N_("You have no good move for that card, as the board stands."),
    "partner_comes_home": N_("It could let {player} bring a pawn home."),
    "partner_starts": N_("It could let {player} start a pawn."),
    "partner_takes": N_("It could let {player} take a pawn."),
    "partner_saves_lap": N_("It could let {player} back up close to home."),
    "partner_swaps_ahead": N_("It could let {player} gain ground with a swap."),
    "partner_fills_home": N_("It could let {player} move a pawn deeper into its home."),
    "partner_lines_up": N_(
        "It could let {player} reach {square}, where {odds}% of the cards bring a pawn home."
    ),
    "partner_plays": N_("It is a card that {player} has a good move for."),
    "keeps_further": N_("It keeps your {card}, which gains you more ground."),
    "partner_further": N_("It gains {player} more ground than your {card} would."),
    "twin": N_("You have another card like it."),
    # With nothing to tell it from another.
    "only_move": N_("It is your only move."),
    "no_move": N_("None of your cards can be played."),
    "either_order": N_("Your {card} can follow: in either order, the two end in the same place."),
    "advances": N_("It moves a pawn on to {square}."),
    "spare": N_("It is the card that you can best spare."),
    "best": N_("It is a fair move."),
}


class Fact(NamedTuple):
    points: float  # about what the bots would give it. They only decide which fact is told
    why: Why


def fact(
    code: str,
    points: float,
    colour: int | None = None,
    square: str | None = None,
    *,
    card: str | None = None,
    odds: int | None = None,
    turns: int | None = None,
) -> Fact:
    return Fact(points, Why(code, TEMPLATES[code], colour, square, card, odds, turns))


def percent(share: float) -> int:
    """Only what is sure is 100."""
    return 100 if isclose(share, 1) else min(99, max(1, round(100 * share)))
