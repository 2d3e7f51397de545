"""Every limit of the server, each well above real use. docs/protocol.md lists them."""

CONNECTIONS = 10_000
CONNECTIONS_AN_ADDRESS = 128
TABLES = 2_000
TABLES_AN_ADDRESS = 32
SPECTATORS = 50
HELLO_SECONDS = 10
BACKLOG_BYTES = 8 * 1024 * 1024
ALL_BACKLOGS_BYTES = 128 * 1024 * 1024
# With more than this unread, a client's requests wait until it has read it all.
BACKLOG_BYTES_TO_BE_HEARD = 64 * 1024
REQUEST_BURST = 1000
REQUESTS_A_SECOND = 200
# On top of its price, for work whose length a client can choose.
POINTS_A_SECOND_OF_WORK = 200
# What each move gives back, so that a quick game never runs short.
A_MOVE_EARNS = 200
WRONG_PASSWORDS = 10
SECONDS_A_WRONG_PASSWORD = 6
RULE_SET_BYTES = 4096
SECONDS_A_NUDGE = 10
LOGGED_MOVES = 1000
LISTED_RECORDS = 20
RECORD_PAGE_CHARACTERS = 1_000_000
REPLAY_PAGE_MOMENTS = 1000
REVIEW_SECONDS = 10  # less than a client waits for a reply
WAITING_REVIEW_PAGES = 32
KEPT_REVIEW_PAGES = 500
# How long an unfinished table stays listed with nobody there. It returns with its first player.
EMPTY_TABLE_SECONDS = 600
