"""An open prompt, as its table holds it."""

from dataclasses import dataclass
from functools import cached_property

from tock_protocol.messages.update import Prompt
from tock_protocol.moves import parse_move
from tock_server.game import referee
from tock_server.game.narration import list_moves
from tock_server.game.sight import Choice, Sight


@dataclass
class OpenPrompt:
    id: int
    sight: Sight
    bot_due: float  # when a bot in this seat may answer

    @cached_property
    def prompt(self) -> Prompt:
        """Written only when a person needs it."""
        return Prompt(self.id, self.sight.decision, list_moves(self.sight))

    def choice(self, text: str) -> Choice:
        """Most answers are copied from the prompt, and need no parsing or checking."""
        for place, listed in enumerate(self.prompt.moves):
            if listed.move == text:
                return self.sight.choices()[place]
        return referee.check(self.sight, parse_move(text))
