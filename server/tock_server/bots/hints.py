"""What the best bot would do in a player's place, and why.

The reason is read off the move, not out of the bot: it is the most telling thing that is true.
"""

from collections.abc import Iterator
from random import Random

from tock_protocol.board import COLOUR_OF, Position
from tock_protocol.cards import RANK_OF
from tock_protocol.errors import N_
from tock_server.bots import BOTS
from tock_server.bots.deck import deck_for
from tock_server.bots.standing import standings_for
from tock_server.game.engine import Engine
from tock_server.game.narration import Why
from tock_server.game.routes import Part
from tock_server.game.sight import Choice, Sight

_TEMPLATES = {
    "wins": N_("It wins the game."),
    "takes": N_("It takes {player}."),
    "comes_home": N_("It brings a pawn home."),
    "starts": N_("It starts a pawn."),
    "saves_lap": N_("It backs up close to home, which saves a lap."),
    "swaps_ahead": N_("The swap gains ground for your team."),
    "escapes": N_("It gets the pawn on {square} out of reach."),
    "fills_home": N_("It moves a pawn deeper into its home."),
    "only_move": N_("It is your only move."),
    "advances": N_("It moves a pawn on to {square}."),
    "best": N_("No other move looks better."),
    "partner_comes_home": N_("It could let {player} bring a pawn home."),
    "partner_starts": N_("It could let {player} start a pawn."),
    "partner_takes": N_("It could let {player} take a pawn."),
    "partner_saves_lap": N_("It could let {player} back up close to home."),
    "spare": N_("It is the card that you can best spare."),
    "no_move": N_("None of your cards can be played."),
}


def hint(sight: Sight, dice: Random) -> tuple[Choice, Why]:
    choice = BOTS["hard"](sight, dice)
    return choice, explain(sight, choice)


def explain(sight: Sight, choice: Choice) -> Why:
    match sight.decision:
        case "play":
            return next(_reasons_to_play(sight, choice))
        case "give":
            return _reason_to_give(sight, choice.card)
        case "discard":
            return _why("spare")
        case "fold":
            return _why("no_move")


def _why(code: str, colour: int | None = None, square: str | None = None) -> Why:
    return Why(code, _TEMPLATES[code], colour, square)


def _reasons_to_play(sight: Sight, choice: Choice) -> Iterator[Why]:
    engine, before, after = sight.engine, sight.position, choice.after
    board, team = engine.board, engine.teams.team[sight.colour]
    if engine.teams.has_won(after, sight.colour):
        yield _why("wins")
    yield from _feats(engine, sight.colour, before, after, choice.parts)
    gained = _ground(engine, team, after) - _ground(engine, team, before)
    if choice.parts[0].kind == "swap" and gained > 0:
        yield _why("swaps_ahead")
    # A later part of a split can take the pawn that an earlier one moved.
    unharmed = all(board.count(after, mate) >= board.count(before, mate) for mate in team)
    own_parts = [part for part in choice.parts if part.colour in team and unharmed]
    for part in own_parts:
        if _is_safe(engine, after, part.target) and _can_be_taken(engine, before, part.source):
            yield _why("escapes", square=board.squares[part.source])
    if any(part.source in board.home[part.colour] for part in own_parts):
        yield _why("fills_home")
    if len({(RANK_OF[other.card], other.after) for other in sight.choices()}) == 1:
        yield _why("only_move")
    for part in own_parts:
        if part.kind == "forward" and _gain(engine, part) > 0:
            yield _why("advances", square=board.squares[part.target])
    yield _why("best")


def _reason_to_give(sight: Sight, card: str) -> Why:
    engine, partner = sight.engine, COLOUR_OF[sight.engine.rules.receiver(sight.seat)]
    moves = engine.moves(sight.position, partner, card)
    feats = {
        feat.code
        for after, parts in moves.items()
        for feat in _feats(engine, partner, sight.position, after, parts)
    }
    for code in ("comes_home", "starts", "saves_lap", "takes"):
        if code in feats:
            return _why(f"partner_{code}", partner)
    return _why("spare")


def _feats(
    engine: Engine, colour: int, before: Position, after: Position, parts: tuple[Part, ...]
) -> Iterator[Why]:
    """What a move does that anyone at the table would notice."""
    board = engine.board
    for opponent in engine.teams.opponents[colour]:
        if board.count(after, opponent) < board.count(before, opponent):
            yield _why("takes", opponent)
    for part in parts:
        if part.comes_home:
            yield _why("comes_home")
        elif part.kind == "start":
            yield _why("starts")
        elif part.kind == "backward" and _saves_lap(engine, part):
            yield _why("saves_lap")


def _saves_lap(engine: Engine, part: Part) -> bool:
    return _gain(engine, part) >= len(engine.board.track) - engine.rules.squares


def _gain(engine: Engine, part: Part) -> int:
    headway = engine.board.headway[part.colour]
    return headway[part.target] - headway[part.source]


def _ground(engine: Engine, team: tuple[int, ...], position: Position) -> int:
    return sum(
        engine.board.headway[colour][cell] * (1 if colour in team else -1)
        for cell, colour in engine.board.pawns(position)
    )


def _is_safe(engine: Engine, position: Position, cell: int) -> bool:
    """Whether no card could capture this pawn, even with nothing in the way."""
    colour, standings = engine.board.colour_at(position, cell), standings_for(engine)
    if cell not in dict(standings[colour].stakes(position)):
        return True
    pushed_onto = {
        part.target
        for effects in deck_for(engine).effects.values()
        for effect in effects
        if effect.pushes
        for source, pushed in engine.board.pawns(position)
        for part in engine.routes.parts(effect, pushed, source)
    }
    opponents = engine.teams.opponents[colour]
    return cell not in pushed_onto and not any(
        cell in standings[opponent].of(position).reach for opponent in opponents
    )


def _can_be_taken(engine: Engine, position: Position, cell: int) -> bool:
    """Whether some card would let an opponent's pawn capture this one."""
    board, deck = engine.board, deck_for(engine)
    colour = board.colour_at(position, cell)
    return not _is_safe(engine, position, cell) and any(
        board.colour_at(after, cell) != colour
        and board.count(after, colour) < board.count(position, colour)
        for opponent in engine.teams.opponents[colour]
        for kind, bit in deck.bits.items()
        if standings_for(engine)[opponent].of(position).reach.get(cell, 0) & bit
        for after, parts in engine.moves(position, opponent, kind).items()
        if parts[0].kind != "push"
    )
