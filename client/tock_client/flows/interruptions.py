"""How a console breaks off the flow that is waiting on it."""


class Interrupted(Exception):
    """Ctrl-C. At a table it leads to a question; anywhere else it quits."""


class EndOfInput(Exception):
    """Nobody is there to answer any more."""
