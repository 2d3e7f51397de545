"""The board and the cards on the table, described."""

from collections import defaultdict

from tock_client.words.language import _, plural
from tock_client.words.lines import Line, heading
from tock_client.words.narrator import Narrator
from tock_protocol.board import COLOUR_OF, PAWNS, Board
from tock_protocol.cards import in_order
from tock_protocol.messages.update import View
from tock_protocol.rules.model import Rules


def steps_to_entrance(board: Board, colour: int, cell: int) -> int:
    """A pawn that has just started cannot turn in, even where its home opens from its start."""
    lap = len(board.track)
    steps = (board.place[board.entrance[colour]] - board.place[cell]) % lap
    return steps or lap * (cell == board.pieu[colour])


def steps_to_home(rules: Rules, position: str, seat: str) -> dict[str, str]:
    """For each of a side's pawns on the track, nearest first, the counts that bring it home."""
    board, colour = rules.board, COLOUR_OF[seat]
    cells = board.cells_of(rules.parse_position(position), colour)
    home = board.home[colour]
    room = next((depth for depth, cell in enumerate(home) if cell in cells), PAWNS)
    distances = sorted(
        (steps_to_entrance(board, colour, cell), cell) for cell in cells if cell in board.place
    )

    def counts(distance: int) -> str:
        if room < 2:
            return str(distance + 1) if room else _("home is blocked")
        return _("{fewest} to {most}", fewest=distance + 1, most=distance + room)

    return {board.squares[cell]: counts(distance) for distance, cell in distances}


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
                pawns.append(_("{square}, at home", square=square))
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
