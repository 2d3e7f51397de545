"""What the typed words do at a table, on one's turn or while waiting."""

from contextlib import suppress

from tock_client.consoles.plain.lines import StandardLines
from tock_client.consoles.plain.words import OFFERS, commands
from tock_client.flows.interruptions import Interrupted
from tock_client.play.hinting import Hinting
from tock_client.play.keys import Binding, dispatch
from tock_client.play.overview import resting_scene, told
from tock_client.play.table import Table
from tock_client.words.board import board_in_words, cards_on_the_table
from tock_client.words.cards import card_name
from tock_client.words.language import _, plural
from tock_client.words.lines import Line
from tock_client.words.moves import capital, squares_in_words
from tock_client.words.results import percent
from tock_client.words.rules import rules_in_full
from tock_protocol.errors import NotationError
from tock_protocol.moves import parse_move

# These become possible at almost every round, and would drown the game.
_ANNOUNCED_ONCE = ("undo", "nudge")


class MenuWanted(Exception):
    pass


class Commands:
    def __init__(self, lines: StandardLines, table: Table) -> None:
        self._lines, self._table = lines, table
        self._hinting = Hinting(table)
        self._announced: dict[str, str] = {}

    async def obey(self, command: str | None) -> bool:
        """Whether it was one."""
        lines, table, view = self._lines, self._table, self._table.view
        match command:
            case "board":
                lines.tell(board_in_words(table.narrator, view.position or ""))
            case "hand":
                lines.say(hand_in_words(table))
            case "score":
                lines.tell(_score(table))
            case "log":
                lines.tell(told(table.narrator, table.journal.entries))
                lines.tell(cards_on_the_table(table.narrator, view))
            case "rules":
                lines.tell(rules_in_full(view.rules, view.resolved))
            case "hint":
                hint = await self._hinting.next()
                lines.say(labelled(hint.title, f"{_spoken(hint.move)}. {hint.text}"))
            case "help":
                lines.tell(map(Line, [help_line(), *self._offers().values()]))
            case "menu":
                raise MenuWanted
            case "quit":
                raise Interrupted
            case str() if command in OFFERS:
                if not await dispatch(table.offers(), OFFERS[command].keys[0]):
                    lines.say(_("That cannot be done now."))
            case _:
                return False
        return True

    def announce_offers(self) -> None:
        """Those that have become possible."""
        offers, before = self._offers(), self._announced
        self._lines.tell(Line(text) for word, text in offers.items() if before.get(word) != text)
        self._announced = {
            word: before[word] for word in _ANNOUNCED_ONCE if word in before
        } | offers

    def _offers(self) -> dict[str, str]:
        return {
            command: _offer(command, binding)
            for binding in self._table.offers()
            for command, control in OFFERS.items()
            if control.keys == binding.control.keys
        }


def _offer(command: str, binding: Binding) -> str:
    action = capital(binding.control.label)
    return _("{action}: type '{word}'.", action=action, word=commands()[command])


def _score(table: Table) -> list[Line]:
    scene, narrator = resting_scene(table), table.narrator
    said = [capital(", ".join(scene.subtitle)) + "."] if scene.subtitle else []
    for team in sorted(scene.teams, key=lambda team: -team.share):
        facts = [
            _("in the lead") if team.leads else "",
            _("{share} of the race", share=percent(team.share)),
            plural("{count} pawn home", "{count} pawns home", team.home),
        ]
        if team.wins is not None:
            facts.append(plural("{count} game won", "{count} games won", team.wins))
        said.append(labelled(narrator.people(team.seats), ", ".join(filter(None, facts)) + "."))
    return list(map(Line, said))


def _spoken(text: str) -> str:
    with suppress(NotationError):
        move = parse_move(text)
        if not move.card:
            return _("Lay down your hand.").rstrip(".")
        if move.kind == "discard":
            return _("discard {card}", card=card_name(move.card))
        parts = [
            squares_in_words(*part) if part.source else _("stops the next player")
            for part in move.parts
        ]
        return ", ".join([card_name(move.card), *parts])
    return text


def hand_in_words(table: Table) -> str:
    cards = table.narrator.cards(table.view.hand)
    return _("Your hand: {cards}.", cards=cards) if cards else _("You hold no card.")


def labelled(subject: str, detail: str) -> str:
    return _("{subject}: {detail}", subject=subject, detail=detail)


def help_line() -> str:
    return _(
        "Answer with a number, or with a move such as 5 a3-a8. An empty line repeats the choices. "
        "You can also type: board, hand, score, log, rules, hint, back, menu, quit."
    )
