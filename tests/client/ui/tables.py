"""Tables in set-up positions, with the real rules behind their previews and no server."""

from random import Random

from msgspec.structs import replace

from tests.support.positions import sight_of
from tock_client.play.chooser import Chooser
from tock_client.play.controls import Controls
from tock_client.play.journal import Entry
from tock_client.play.table import Hint, Reader, Table
from tock_client.play.views import view_of_game
from tock_client.profile.settings import Settings
from tock_client.words.language import speak_for
from tock_protocol.board import COLOUR_OF
from tock_protocol.messages.events import Folded, Played
from tock_protocol.messages.replies import Previewed
from tock_protocol.messages.update import ListedMove, Prompt
from tock_protocol.record.model import Player
from tock_protocol.rules.reading import read_rule_set
from tock_protocol.rules.resolve import resolve
from tock_server.coach.hints import hints
from tock_server.game import referee
from tock_server.game.engine import engine_for
from tock_server.game.narration import spell

NAMES = ("Léa", "Papi", "Mémé", "Hugo", "Zoé", "Marc", "Inès", "Bot 1")


def use_language(language):
    speak_for(Settings(language=language))


class SetUp(Table):
    def __init__(self, position, hand="", seat="a", names=NAMES, **rules):
        asked = read_rule_set(rules)
        resolved, cards = resolve(asked), tuple(hand.split())
        players = {side: Player(name) for side, name in zip(resolved.seats, names, strict=False)}
        view = view_of_game(asked, resolved, players, seat, position, cards)
        view = replace(view, name="Chez Mémé", deal=7, hints=True)
        super().__init__(Reader(Settings(), False, lambda: None), view)
        self.controls, self.played, self.hints_asked = Controls(self), [], 0

    async def press(self, *keys):
        for key in keys:
            await self.controls.press(key)
        return self.controls.scene()

    async def see(self, *turns):
        """Each is a seat and its move, such as "b 5S b1-b6"."""
        for seat, *words in map(str.split, turns):
            if words[0] == "fold":
                event = Folded(seat, tuple(words[1:]))
            else:
                parts = []
                for count in range(1, len(words)):
                    options = (await self.preview(" ".join(words[:count]), seat)).options
                    parts += [o.part for o in options if o.move.split()[-1] == words[count]][:1]
                event = Played(seat, words[0], " ".join(words), tuple(parts), parts[-1].after)
                self.change(position=event.position)
            self.journal.entries.append(Entry(event, self.names))

    def change(self, **fields):
        self.show(replace(self.view, **fields))

    def change_seat(self, seat, **fields):
        seats = (replace(each, **fields) if each.seat == seat else each for each in self.view.seats)
        self.change(seats=tuple(seats))

    async def preview(self, move, seat=None):
        rules, colour = self.view.resolved, COLOUR_OF[seat or self.view.seat]
        position = rules.parse_position(self.view.position)
        return Previewed(
            *referee.preview(engine_for(rules), position, colour, move, self.names), id=0
        )

    async def ask(self, kind="play"):
        hand, free = self.view.hand, "free-discard" in self.view.resolved.settings
        if kind == "play":
            moves = [option.move for card in hand for option in (await self.preview(card)).options]
            moves += [f"discard {card}" for card in hand] * free
        else:
            moves = ["fold"] if kind == "fold" else [f"{kind} {card}" for card in hand]
        prompt = Prompt(1, kind, tuple(ListedMove(move, "") for move in moves))
        self.chooser = await Chooser.prepared(self.view, prompt, self.preview)
        return self.chooser

    async def play(self, move):
        self.played.append(move)

    async def hints(self):
        self.hints_asked += 1
        view = self.view
        sight = sight_of(view.position, " ".join(view.hand), seat=view.seat)
        return [
            Hint(spell(sight, choice), why.told(self.names), loss)
            for choice, why, loss in hints(sight, Random(0))
        ]
