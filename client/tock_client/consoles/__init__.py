"""The kinds of console: each draws what the flows and the tables give it, in its own way."""
