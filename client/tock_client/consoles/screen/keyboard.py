"""What a terminal sends, as the names of keys. Whatever we do not know is dropped whole."""

import re
from collections.abc import Callable
from contextlib import suppress

from prompt_toolkit.filters import Filter
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.mouse import load_mouse_bindings
from prompt_toolkit.keys import Keys

_ALWAYS = ("enter", "c-c", "c-z", "c-l")
_MOVING = ("up", "down", "left", "right", "tab", "backspace", "pageup", "pagedown", "home", "end")

# What can follow an escape in one sequence: a control, a string, a keypad's key, or a key with Alt.
_SEQUEL = re.compile(r"\[\[?[0-?]*[ -/]*[@-~]?|[\]P^_].*?(?:\x07|\x1b\\)|O[ -~]|[^\x00-\x1f]")
_KEYPAD = {"OM": "enter"} | {f"O{letter}": str(digit) for digit, letter in enumerate("pqrstuvwxy")}


def key_bindings(send: Callable[[str], None], typing: Filter) -> KeyBindings:
    """While `typing`, characters and moving keys are left to the text field."""
    bindings = KeyBindings()

    def sent(name: str) -> object:
        send(name)
        return NotImplemented  # or the old picture would be drawn again, before the new one

    def sends(name: str) -> Callable[[KeyPressEvent], object]:
        return lambda _event: sent(name)

    for name in _ALWAYS:
        bindings.add(name, eager=True)(sends(name))
    for name in _MOVING:
        bindings.add(name, filter=~typing, eager=True)(sends(name))

    @bindings.add(Keys.Any, filter=~typing)
    def _character(event: KeyPressEvent) -> object:
        return sent(event.data) if len(event.data) == 1 and event.data.isprintable() else None

    @bindings.add(Keys.Escape, eager=True)
    def _escape(event: KeyPressEvent) -> None:
        """prompt-toolkit gives a sequence that it does not know as Esc, then its characters."""
        waiting = event.key_processor.input_queue
        if len(event.data) > 1:  # one that it does know, such as an arrow with Alt
            return
        found = _SEQUEL.match("".join(press.data for press in waiting))
        sequel, taken = found[0] if found else "", ""
        while len(taken) < len(sequel):
            taken += waiting.popleft().data
        if name := _KEYPAD.get(sequel) if sequel else "escape":
            send(name)

    @bindings.add(Keys.Vt100MouseEvent)
    def _mouse(event: KeyPressEvent) -> None:
        with suppress(KeyError, ValueError):  # its table of old-style reports lacks the modifiers
            usual_mouse.call(event)

    [usual_mouse] = load_mouse_bindings().get_bindings_for_keys((Keys.Vt100MouseEvent,))
    return bindings
