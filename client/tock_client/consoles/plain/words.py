"""The words that can be typed in place of a number, in English or in the player's language."""

from tock_client.play import keys
from tock_client.words.language import in_context, plural
from tock_protocol.text import without_accents

# The words for what a table offers now and then.
OFFERS = {
    "undo": keys.TAKE_BACK,
    "nudge": keys.NUDGE,
    "bot": keys.MOVE_FOR,
    "yes": keys.GIVE_SEAT,
    "no": keys.DECLINE_SEAT,
}


def commands() -> dict[str, str]:
    return {
        "back": in_context("typed word", "back"),
        "board": in_context("typed word", "board"),
        "hand": in_context("typed word", "hand"),
        "help": in_context("typed word", "help"),
        "hint": in_context("typed word", "hint"),
        "log": in_context("typed word", "log"),
        "menu": in_context("typed word", "menu"),
        "quit": in_context("typed word", "quit"),
        "rules": in_context("typed word", "rules"),
        "score": in_context("typed word", "score"),
        "undo": in_context("typed word", "undo"),
        "nudge": in_context("typed word", "nudge"),
        "bot": in_context("typed word", "bot"),
        "yes": in_context("typed word", "yes"),
        "no": in_context("typed word", "no"),
    }


def command_in(line: str) -> str | None:
    typed = without_accents(line).strip().lower()
    spellings = {without_accents(word): name for name, word in commands().items()}
    return (spellings | {name: name for name in commands()} | {"?": "help"}).get(typed)


def picked(line: str, count: int) -> int | None:
    """The place of the choice whose number was typed."""
    word = line.strip().rstrip(".")
    return int(word) - 1 if word.isdecimal() and 1 <= int(word) <= count else None


def how_to_pick(count: int) -> str:
    return plural(
        "Type {count}, or nothing to hear the choice again.",
        "Type a number from 1 to {count}, or nothing to hear the choices again.",
        count,
    )
