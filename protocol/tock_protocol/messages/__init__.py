"""Every message of protocol 1, as the types that both ends use. See docs/protocol.md."""

PROTOCOL = 1
DEFAULT_PORT = 18018
DEFAULT_GRACE = 60  # seconds for which a player may be away before a bot stands in
LEVELS = ("random", "greedy", "easy", "normal", "hard")
DEFAULT_LEVEL = "normal"

# What a client can name in `hello.understands`.
WIDER_RULES = "wider-rules"
CLOCK = "clock"

# Named in `features` by a server that stands by itself, and is not one player's for the evening.
CLUB = "club"

# What every server of this version names in `features`.
FEATURES = (
    WIDER_RULES,
    CLOCK,
    "ask-seat",
    "levels",
    "match",
    "nudge",
    "program",
    "record-2",
    "replay",
    "retry-after",
    "review",
    "seating",
    "sleep",
    "take-back",
    "tls",
)
