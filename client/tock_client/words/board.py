"""The board and the cards on the table, described."""

from collections import defaultdict

from tock_client.words.language import _, plural
from tock_client.words.lines import Line, heading
from tock_client.words.narrator import Narrator, square_in_words
from tock_protocol.board import COLOUR_OF, PAWNS, Board
from tock_protocol.cards import in_order
from tock_protocol.messages.fields import MovePart
from tock_protocol.messages.update import View
from tock_protocol.rules.model import Rules


def steps_to_entrance(board: Board, colour: int, cell: int) -> int:
    """A pawn that has just started cannot turn in, even where its home opens from its start."""
    lap = len(board.track)
    steps = (board.place[board.entrance[colour]] - board.place[cell]) % lap
    return steps or lap * (cell == board.pieu[colour])


def _counts_home(rules: Rules, position: str, seat: str) -> dict[str, range]:
    """For each of a side's pawns on the track, nearest first, the counts that bring it home."""
    board, colour = rules.board, COLOUR_OF[seat]
    cells = board.cells_of(rules.parse_position(position), colour)
    home = board.home[colour]
    room = next((depth for depth, cell in enumerate(home) if cell in cells), PAWNS)
    distances = sorted(
        (steps_to_entrance(board, colour, cell), cell) for cell in cells if cell in board.place
    )
    return {board.squares[cell]: range(far + 1, far + room + 1) for far, cell in distances}


def steps_to_home(rules: Rules, position: str, seat: str) -> dict[str, str]:
    def worded(counts: range) -> str:
        if len(counts) < 2:
            return str(counts[0]) if counts else _("home is blocked")
        return _("{fewest} to {most}", fewest=counts[0], most=counts[-1])

    return {square: worded(each) for square, each in _counts_home(rules, position, seat).items()}


def way_left(rules: Rules, part: MovePart) -> str:
    """For the pawn that has made that part of a move, if it is still on the track."""
    counts = _counts_home(rules, part.after, part.seat).get(part.target)
    if not counts:
        return "" if counts is None else _("Its home is blocked.")
    if len(counts) == 1:
        return plural(
            "{count} step to home from there.", "{count} steps to home from there.", *counts
        )
    return _("Steps to home from there: {fewest} to {most}.", fewest=counts[0], most=counts[-1])


def board_in_words(narrator: Narrator, position: str) -> list[Line]:
    rules, board = narrator.rules, narrator.rules.board
    places = defaultdict(list)
    for cell, colour in board.pawns(rules.parse_position(position)):
        places[colour].append(cell)
    lines = []
    for seat in rules.seats:
        colour, steps, pawns = COLOUR_OF[seat], steps_to_home(rules, position, seat), []
        for cell in sorted(places[colour], key=board.headway[colour].__getitem__, reverse=True):
            square = board.squares[cell]
            if cell in board.home[colour]:
                pawns.append(square_in_words(square))
            elif square in steps:
                pawns.append(
                    _("{square} (steps to home: {steps})", square=square, steps=steps[square])
                )
            else:
                pawns.append(square)
        if camp := PAWNS - len(pawns):
            pawns.append(_("{count} in camp", count=camp))
        who = _("{player}, side {side}", player=narrator.name(seat), side=seat)
        if seat == narrator.you:
            who = _("{player} (you)", player=who)
        elif seat in rules.team_of(narrator.you or ""):
            who = _("{player} (your partner)", player=who)
        lines.append(Line(_("{subject}: {detail}.", subject=who, detail="; ".join(pawns))))
    return lines


def card_count(count: int) -> str:
    return plural("{count} card", "{count} cards", count)


def cards_on_the_table(narrator: Narrator, view: View) -> list[Line]:
    held = [
        Line(_("{subject}: {detail}", subject=narrator.name(seat), detail=card_count(size)))
        for seat, size in view.hand_sizes.items()
    ]
    return [
        heading(_("Laid down since the shuffle")),
        Line(narrator.cards(in_order(view.discards)) or _("Nothing yet.")),
        Line(),
        heading(_("Cards in hand")),
        *held,
    ]
