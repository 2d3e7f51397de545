"""Every message of protocol 1, as the types that both ends use. See docs/protocol.md."""

PROTOCOL = 1
DEFAULT_PORT = 18018
LEVELS = ("random", "greedy", "easy", "normal", "hard")
DEFAULT_LEVEL = "normal"
