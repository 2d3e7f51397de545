"""A bot of one's own, as both programs know it."""

import re
from pathlib import Path

from msgspec import Struct

from tock_protocol.text import MAX_NAME_LENGTH, printable

# How long any bot may think about one decision.
PATIENCE_SECONDS = 5
# In a server's log, where `tock` counts it.
MOVED_FOR_BOT = "failed, so greedy moves for it this once"


class BotFile(Struct, frozen=True):
    path: str  # absolute
    function: str

    @property
    def name(self) -> str:
        """What a table calls its level: one word, which gives no folder away."""
        name = printable(f"{Path(self.path).stem}:{self.function}")
        return re.sub(r"[\s=]", "_", name)[:MAX_NAME_LENGTH]

    def __str__(self) -> str:
        return f"{self.path}:{self.function}"
