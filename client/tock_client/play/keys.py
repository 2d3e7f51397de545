"""Each key at a table, described once: for its action, the footer, the help and a button."""

from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple, TypeAlias

from tock_client.words.language import _, translate
from tock_protocol.errors import N_

# What was clicked or tapped, such as ("card", 2) or ("square", "b7").
Target: TypeAlias = tuple[str, int | str]
# A key's name, a character typed, or a target.
Key: TypeAlias = str | Target


class Control(NamedTuple):
    keys: tuple[str, ...]
    sign: str  # how its keys are written
    label: str
    help: str = ""
    button: bool = False  # whether it needs one where there is no keyboard
    minor: bool = False  # the first to go from a footer that is too long

    def saying(self, label: str) -> "Control":
        return self._replace(label=label)

    def worded(self, **values: object) -> "Control":
        label = _(self.label, **({"player": ""} | values))
        return self._replace(sign=translate(self.sign), label=label, help=translate(self.help))


class Binding(NamedTuple):
    control: Control  # in the player's language
    run: Callable[[str], object] | None  # given the key; None for what only a console can do


def bind(control: Control, run: Callable[[str], object] | None = None, **values: object) -> Binding:
    return Binding(control.worded(**values), run)


async def dispatch(bindings: Iterable[Binding], key: str) -> Binding | None:
    """Run the first that has this key, and say which it was."""
    key = key.lower()
    found = next((binding for binding in bindings if key in binding.control.keys), None)
    if found and found.run and isinstance(outcome := found.run(key), Awaitable):
        await outcome
    return found


STEP = {"left": -1, "right": 1, "up": -1, "down": 1}

CARD = Control(
    ("left", "right"),
    "←→",
    N_("card"),
    N_("Pick a card. Or type its rank: A, 2 to 9, 0 for the 10, J, Q, K, X."),
)
MOVE = Control(
    ("up", "down"), "↑↓", N_("move"), N_("Pick one of that card's moves. The board shows it first.")
)
STEPS = Control(("left", "right", *"1234567890"), "←→", N_("or digit: steps"))
ENTER = Control(
    ("enter",),
    N_("Enter"),
    N_("play"),
    N_("Play what the board shows, or settle one part of it."),
    button=True,
)
BACK = Control(("escape",), N_("Esc"), N_("back"), button=True)
MENU = Control(
    ("escape",),
    N_("Esc"),
    N_("menu"),
    N_("Go one step back. With nothing to undo, open the menu."),
    button=True,
)
COUNT = Control(("tab",), N_("Tab"), N_("count"), N_("Count the squares from a pawn."), minor=True)
LOG = Control(
    ("l",), "L", N_("log"), N_("See every move so far, and the cards laid down."), True, True
)
HINT = Control(
    ("h",),
    "H",
    N_("hint"),
    N_("Get a hint, if the table allows them. Again, for the next best."),
    button=True,
)
DISCARD = Control(
    ("t",), "T", N_("discard"), N_("Throw the card away, if the rules allow that."), button=True
)
TAKE_BACK = Control(
    ("u",), "U", N_("take back"), N_("Take your last move back, if the table allows it."), True
)
NUDGE = Control(("p",), "P", N_("nudge"), N_("Nudge the player whose turn it is."), button=True)
MOVE_FOR = Control(
    ("b",),
    "B",
    N_("bot moves for {player}"),
    N_("As the host, have a bot make one move for a player who keeps the table waiting."),
    button=True,
)
GIVE_SEAT = Control(
    ("y",), "Y", N_("seat {player}"), N_("As the host, give the seat that someone asks for."), True
)
DECLINE_SEAT = Control(("n",), "N", N_("refuse"), N_("As the host, refuse it."), button=True)
HELP = Control(("?",), "?", N_("help"), button=True)

EXPLAINED = (
    *(CARD, MOVE, ENTER, MENU, COUNT, LOG, HINT),
    *(DISCARD, TAKE_BACK, NUDGE, MOVE_FOR, GIVE_SEAT, DECLINE_SEAT),
)
